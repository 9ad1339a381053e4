#include "numerics/calculus/precise.h"

#include <algorithm>
#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace converge::calculus {
namespace {

namespace mp = boost::multiprecision;
using Whole = mp::number<mp::cpp_int_backend<512>, mp::et_off>;
using Decimal = std::array<char, 32>;

constexpr double kNone = -std::numeric_limits<double>::infinity();
constexpr int kDigitsOfDouble = 15;

double logOfSum(double a, double b) {
  const auto [low, high] = std::minmax(a, b);
  return low == kNone || high - low > 50 ? high : high + std::log2(1 + std::exp2(low - high));
}

int lengthOf(const Whole& whole) { return static_cast<int>(msb(whole)) + 1; }

Decimal decimalOf(double x, int digits) {
  Decimal text{};
  std::snprintf(text.data(), text.size(), "%.*e", digits - 1, x);
  return text;
}

}  // namespace

struct Precise::Digits {
  Whole whole;
  // Its first 64 bits, as a number from 1 to 2.
  double leading = 0;
};

Precise::Precise(Digits digits, bool negative, std::int64_t exponent, double logError, int bits)
    : exponent_(exponent), logError_(logError), bits_(bits), negative_(negative) {
  Whole& whole = digits.whole;
  if (whole.is_zero()) return;
  const int excess = lengthOf(whole) - bits;
  const int zeros = static_cast<int>(lsb(whole));
  if (excess > zeros) logError_ = logOfSum(logError_, static_cast<double>(exponent_ + excess));
  whole >>= std::max(excess, zeros);
  exponent_ += std::max(excess, zeros);

  const int length = lengthOf(whole);
  const int cut = std::max(length - 64, 0);
  const auto first = static_cast<std::uint64_t>(whole >> cut);
  digits.leading = std::ldexp(static_cast<double>(first), cut - length + 1);
  logSize_ = std::log2(digits.leading) + static_cast<double>(exponent_ + length - 1);
  if (std::abs(logSize_) > 1e12) throw TooLarge();
  digits_ = std::make_shared<const Digits>(std::move(digits));
}

Precise::Precise(double value, int bits) {
  if (!std::isfinite(value)) throw TooLarge();
  int exponent = 0;
  const auto whole = static_cast<std::uint64_t>(0x1p53 * std::frexp(std::abs(value), &exponent));
  *this = Precise({whole}, value < 0, exponent - 53, kNone, bits);
}

Precise Precise::typed(double value, int bits) {
  const Decimal text = decimalOf(value, kDigitsOfDouble);
  if (!std::isfinite(value) || std::strtod(text.data(), nullptr) != value) return {value, bits};
  const char* mark = std::strchr(text.data(), 'e');
  double whole = 0;
  for (const char* digit = text.data(); digit < mark; ++digit) {
    if (*digit >= '0') whole = 10 * whole + (*digit - '0');
  }
  const long tens = std::strtol(mark + 1, nullptr, 10) - (kDigitsOfDouble - 1);
  const Precise scale({pow(Whole(10), std::abs(tens))}, false, 0, kNone, bits);
  const Precise digits(std::copysign(whole, value), bits);
  return tens < 0 ? digits / scale : digits * scale;
}

double Precise::value() const {
  if (!digits_) return 0;
  const auto exponent = std::clamp<std::int64_t>(exponent_ + lengthOf(digits_->whole), -2000, 2000);
  return std::ldexp(negative_ ? -digits_->leading : digits_->leading,
                    static_cast<int>(exponent) - 1);
}

double Precise::logBound() const { return logOfSum(logSize_, logError_); }

int Precise::sign() const {
  if (isNegligible()) return 0;
  if (mayBeZero()) throw TooFewBits();
  return negative_ ? -1 : 1;
}

Precise Precise::timesPowerOfTwo(std::int64_t exponent) const {
  Precise scaled = *this;
  scaled.exponent_ += exponent;
  scaled.logSize_ += static_cast<double>(exponent);
  scaled.logError_ += static_cast<double>(exponent);
  return scaled;
}

Precise Precise::withMoreError(double logError) const {
  Precise vaguer = *this;
  vaguer.logError_ = logOfSum(logError_, logError);
  return vaguer;
}

Precise Precise::operator-() const {
  Precise opposite = *this;
  opposite.negative_ = !negative_;
  return opposite;
}

Precise operator+(const Precise& a, const Precise& b) {
  if (a.logSize_ < b.logSize_) return b + a;
  const int bits = std::max(a.bits_, b.bits_);
  if (!b.digits_ || a.logSize_ - b.logSize_ > bits) {
    Precise sum = a.withMoreError(b.logBound());
    sum.bits_ = bits;
    return sum;
  }
  const auto exponent = std::min(a.exponent_, b.exponent_);
  Whole sum = a.digits_->whole << static_cast<int>(a.exponent_ - exponent);
  const Whole other = b.digits_->whole << static_cast<int>(b.exponent_ - exponent);
  if (a.negative_ == b.negative_) {
    sum += other;
  } else {
    sum -= other;
  }
  return {{abs(sum)},
          a.negative_ != (sum.sign() < 0),
          exponent,
          logOfSum(a.logError_, b.logError_),
          bits};
}

Precise operator*(const Precise& a, const Precise& b) {
  const int bits = std::max(a.bits_, b.bits_);
  const double logError = logOfSum(a.logSize_ + b.logError_, b.logBound() + a.logError_);
  if (!a.digits_ || !b.digits_) return {{}, false, 0, logError, bits};
  return {{a.digits_->whole * b.digits_->whole},
          a.negative_ != b.negative_,
          a.exponent_ + b.exponent_,
          logError,
          bits};
}

Precise operator/(const Precise& a, const Precise& b) {
  if (b.mayBeZero()) throw TooFewBits();
  const int bits = std::max(a.bits_, b.bits_);
  const double leastDivisor = b.logSize_ + std::log2(1 - std::exp2(b.logError_ - b.logSize_));
  double logError = logOfSum(a.logError_, a.logSize_ - b.logSize_ + b.logError_) - leastDivisor;
  if (!a.digits_) return {{}, false, 0, logError, bits};

  const int shift = bits + lengthOf(b.digits_->whole) - lengthOf(a.digits_->whole) + 1;
  const auto exponent = a.exponent_ - b.exponent_ - shift;
  Whole quotient;
  Whole remainder;
  divide_qr(a.digits_->whole << shift, b.digits_->whole, quotient, remainder);
  if (!remainder.is_zero()) logError = logOfSum(logError, static_cast<double>(exponent));
  return {{std::move(quotient)}, a.negative_ != b.negative_, exponent, logError, bits};
}

double shortestDecimal(double x, double slack) {
  if (std::abs(x) <= slack) return 0;
  for (int digits = 1; digits <= kDigitsOfDouble; ++digits) {
    const double rounded = std::strtod(decimalOf(x, digits).data(), nullptr);
    if (std::abs(rounded - x) <= slack) return rounded;
  }
  return x;
}

}  // namespace converge::calculus
