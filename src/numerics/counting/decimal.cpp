#include "numerics/counting/decimal.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace converge::counting {
namespace {

BigInteger tenTo(int exponent) { return BigInteger(10).power(exponent); }

}  // namespace

std::optional<Decimal> Decimal::typed(double value) {
  std::array<char, 400> buffer{};
  for (int places = 0; places <= kMostTypedPlaces; ++places) {
    std::snprintf(buffer.data(), buffer.size(), "%.*f", places, std::abs(value));
    if (std::strtod(buffer.data(), nullptr) != std::abs(value)) continue;
    std::string digits = buffer.data();
    std::erase(digits, '.');
    return Decimal{BigInteger::ofDigits(digits) * (value < 0 ? -1 : 1), places};
  }
  return std::nullopt;
}

std::string Decimal::text() const {
  auto text = digits.text();
  if (places == 0) return text;
  const int sign = text.starts_with('-') ? 1 : 0;
  text.insert(sign, std::max<std::ptrdiff_t>(0, sign + places + 1 - std::ssize(text)), '0');
  text.insert(text.size() - places, ".");
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

double Decimal::rounded() const {
  const auto written = text();
  const double nearest = std::strtod(written.c_str(), nullptr);
  return std::isnormal(nearest) || written == "0" ? nearest : NAN;
}

std::optional<BigInteger> Decimal::whole() const {
  if (text().find('.') != std::string::npos) return std::nullopt;
  return digits / tenTo(places);
}

Decimal operator+(const Decimal& a, const Decimal& b) {
  const int places = std::max(a.places, b.places);
  return {a.digits * tenTo(places - a.places) + b.digits * tenTo(places - b.places), places};
}

Decimal operator*(const Decimal& a, const Decimal& b) {
  return {a.digits * b.digits, a.places + b.places};
}

}  // namespace converge::counting
