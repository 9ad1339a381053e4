#include "numerics/counting/big_integer.h"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <utility>

namespace converge {

struct BigInteger::Held {
  boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                boost::multiprecision::et_off>
      value;
};

BigInteger::BigInteger(std::int64_t value) : held_(std::make_unique<Held>(Held{value})) {}

BigInteger BigInteger::ofDigits(const std::string& digits) {
  BigInteger number;
  for (const char digit : digits) number.held_->value = number.held_->value * 10 + (digit - '0');
  return number;
}

BigInteger::BigInteger(const BigInteger& other) : held_(std::make_unique<Held>(*other.held_)) {}
BigInteger::BigInteger(BigInteger&& other) noexcept = default;
BigInteger::~BigInteger() = default;

BigInteger& BigInteger::operator=(BigInteger other) noexcept {
  std::swap(held_, other.held_);
  return *this;
}

BigInteger& BigInteger::operator+=(const BigInteger& other) {
  held_->value += other.held_->value;
  return *this;
}

BigInteger& BigInteger::operator*=(const BigInteger& other) {
  held_->value *= other.held_->value;
  return *this;
}

BigInteger& BigInteger::operator/=(const BigInteger& other) {
  held_->value /= other.held_->value;
  return *this;
}

BigInteger BigInteger::power(int exponent) const {
  BigInteger result;
  result.held_->value = pow(held_->value, static_cast<unsigned>(exponent));
  return result;
}

std::string BigInteger::text() const { return held_->value.str(); }

double BigInteger::rounded() const { return held_->value.convert_to<double>(); }

bool BigInteger::fitsDouble() const { return abs(held_->value) <= std::int64_t{1} << 53; }

double BigInteger::log10() const {
  if (held_->value.is_zero()) return -INFINITY;
  const auto size = abs(held_->value);
  const auto dropped = std::max<std::size_t>(msb(size), 900) - 900;
  return std::log10((size >> dropped).convert_to<double>()) +
         static_cast<double>(dropped) * std::log10(2.0);
}

}  // namespace converge
