#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace converge {

// A whole number of any size. Boost.Multiprecision does the arithmetic, and is compiled once.
class BigInteger {
 public:
  BigInteger(std::int64_t value = 0);
  // From decimal digits alone.
  static BigInteger ofDigits(const std::string& digits);

  BigInteger(const BigInteger& other);
  BigInteger(BigInteger&& other) noexcept;
  BigInteger& operator=(BigInteger other) noexcept;
  ~BigInteger();

  BigInteger& operator+=(const BigInteger& other);
  BigInteger& operator*=(const BigInteger& other);
  // Rounds towards zero.
  BigInteger& operator/=(const BigInteger& other);
  BigInteger power(int exponent) const;

  // Every digit, after a "-" if it is negative.
  std::string text() const;
  // Exact up to 2⁵³, and infinite past the largest double.
  double rounded() const;
  // Whether it lies within ±2⁵³, where every whole number is a double.
  bool fitsDouble() const;
  // Of the absolute value.
  double log10() const;

 private:
  struct Held;
  std::unique_ptr<Held> held_;
};

inline BigInteger operator+(BigInteger a, const BigInteger& b) { return std::move(a += b); }
inline BigInteger operator*(BigInteger a, const BigInteger& b) { return std::move(a *= b); }
inline BigInteger operator/(BigInteger a, const BigInteger& b) { return std::move(a /= b); }

}  // namespace converge
