#pragma once

#include <optional>
#include <string>

#include "numerics/counting/big_integer.h"

namespace converge::counting {

// A terminating decimal, digits × 10^−places. Sums and products of these are exact.
struct Decimal {
  static constexpr int kMostTypedPlaces = 24;

  BigInteger digits;
  int places = 0;

  // The number as it was typed: one tenth for the double nearest 0.1. Absent if that takes more
  // than kMostTypedPlaces.
  static std::optional<Decimal> typed(double value);

  Decimal power(int exponent) const { return {digits.power(exponent), places * exponent}; }
  // Every digit, and no zeros at the end of a fraction.
  std::string text() const;
  // The nearest double, or NaN if it is too small for one.
  double rounded() const;
  // Absent if it has a fraction.
  std::optional<BigInteger> whole() const;
};

Decimal operator+(const Decimal& a, const Decimal& b);
Decimal operator*(const Decimal& a, const Decimal& b);

}  // namespace converge::counting
