#pragma once

#include <cmath>
#include <numbers>

#include "numerics/counting/big_integer.h"

namespace converge::counting {

// n! beside Stirling's formula √(2πn) (n/e)ⁿ, from n = 1 upwards.
class StirlingSequence {
 public:
  void advance();

  int n() const { return n_; }
  const BigInteger& factorial() const { return factorial_; }
  double log10OfFormula() const;
  // n!/formula − 1
  double excess() const { return std::expm1(logRatio_); }

 private:
  int n_ = 1;
  BigInteger factorial_ = 1;
  // Carried along, since the difference of two large logarithms would lose its digits.
  double logRatio_ = 1 - std::log(2 * std::numbers::pi) / 2;
};

// (1 + x/n)ⁿ, to nearly all digits for any n.
double compounded(double x, double n);
// (1 + x/n)ⁿ − eˣ, likewise.
double compoundingError(double x, double n);
// Rounds 1 + x/n to a double first, as the formula does when typed into a program.
double compoundedAsWritten(double x, double n);

}  // namespace converge::counting
