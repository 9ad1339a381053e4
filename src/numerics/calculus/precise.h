#pragma once

#include <cmath>
#include <cstdint>
#include <exception>
#include <limits>
#include <memory>

namespace converge::calculus {

// Rounding has hidden something that the calculation must know. More bits may show it.
struct TooFewBits : std::exception {};
// A number's exponent has outgrown even this arithmetic.
struct TooLarge : std::exception {};

// A number of many digits, with a bound on its error (ball arithmetic). A result keeps as many bits
// as the better of its operands. Sizes and errors are given as logarithms to base 2.
class Precise {
 public:
  Precise() = default;
  // Exactly that double, which must be finite.
  Precise(double value, int bits = 64);
  // The short decimal that was typed, if there is one: 0.1 is a tenth.
  static Precise typed(double value, int bits);

  int bits() const { return bits_; }
  double value() const;
  // The value, or 0 where the error could account for all of it.
  double resolved() const { return mayBeZero() ? 0 : value(); }
  double logSize() const { return logSize_; }
  double logError() const { return logError_; }
  // The true number is no larger.
  double logBound() const;

  bool isExactlyZero() const { return !digits_ && std::isinf(logError_) && logError_ < 0; }
  bool mayBeZero() const { return !(logSize_ > logError_ + 1); }
  // It may be zero, and is certainly too small for a double.
  bool isNegligible() const { return mayBeZero() && logBound() < -1100; }
  // 0 if negligible. Throws TooFewBits if the error leaves it open.
  int sign() const;

  Precise timesPowerOfTwo(std::int64_t exponent) const;
  Precise withMoreError(double logError) const;

  Precise operator-() const;
  friend Precise operator+(const Precise& a, const Precise& b);
  friend Precise operator-(const Precise& a, const Precise& b) { return a + -b; }
  friend Precise operator*(const Precise& a, const Precise& b);
  // Throws TooFewBits if b may be zero.
  friend Precise operator/(const Precise& a, const Precise& b);

 private:
  struct Digits;
  Precise(Digits digits, bool negative, std::int64_t exponent, double logError, int bits);

  // The number is ± digits × 2^exponent. Null stands for no digits.
  std::shared_ptr<const Digits> digits_;
  std::int64_t exponent_ = 0;
  double logSize_ = -std::numeric_limits<double>::infinity();
  double logError_ = -std::numeric_limits<double>::infinity();
  int bits_ = 64;
  bool negative_ = false;
};

// The double nearest to the shortest decimal within `slack` of x.
double shortestDecimal(double x, double slack);

}  // namespace converge::calculus
