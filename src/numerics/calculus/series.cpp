#include "numerics/calculus/series.h"

#include <algorithm>

namespace converge::calculus {
namespace {

std::size_t leadingZeros(const Series& u) {
  return std::ranges::find_if(u, [](const Precise& term) { return term.sign() != 0; }) - u.begin();
}

Series withoutFirst(const Series& u, std::size_t count) {
  return {u.begin() + static_cast<std::ptrdiff_t>(count), u.end()};
}

// Σ uⱼ vₖ₋ⱼ, over the coefficients that there are.
Precise convolution(const Series& u, const Series& v, std::size_t k) {
  Precise sum;
  for (std::size_t j = k < v.size() ? 0 : k + 1 - v.size(); j <= k && j < u.size(); ++j) {
    if (!u[j].isExactlyZero() && !v[k - j].isExactlyZero()) sum = sum + u[j] * v[k - j];
  }
  return sum;
}

Series derivative(const Series& u) {
  Series slope;
  for (std::size_t k = 1; k < u.size(); ++k) slope.push_back(u[k] * static_cast<double>(k));
  return slope;
}

Series integral(const Precise& start, const Series& slope) {
  Series w = {start};
  for (const auto& term : slope) w.push_back(term / static_cast<double>(w.size()));
  return w;
}

// The next coefficient of w, where w′ = u′v.
Precise nextTerm(const Series& w, const Series& slopeOfU, const Series& v) {
  return convolution(slopeOfU, v, w.size() - 1) / static_cast<double>(w.size());
}

// s′ = u′c and c′ = ±u′s.
SineAndCosine<Series> coupled(const Series& u, const SineAndCosine<Precise>& start, double sign) {
  const Series slope = derivative(u);
  Series sine = {start.sine};
  Series cosine = {start.cosine};
  while (sine.size() < u.size()) {
    sine.push_back(nextTerm(sine, slope, cosine));
    cosine.push_back(sign * nextTerm(cosine, slope, sine));
  }
  return {sine, cosine};
}

// (tᵐv)ᵖ = tᵐᵖvᵖ. Unless mp is whole, it has only the derivatives of order below mp, all zero.
Series powerOfVanishing(const Series& u, std::size_t zeros, const Precise& exponent) {
  if (exponent.sign() <= 0) return {};
  const Precise order = exponent * static_cast<double>(std::min(zeros, u.size() - 1));
  const double most = std::min(order.value(), static_cast<double>(u.size()));
  const double nearest = std::round(most);
  const bool isWhole = (order - nearest).mayBeZero();
  Series w(static_cast<std::size_t>(isWhole ? nearest : most) + 1, Precise(0, u[0].bits()));
  if (isWhole && zeros < u.size()) {
    w.pop_back();
    for (auto& term : realPower(withoutFirst(u, zeros), exponent)) w.push_back(std::move(term));
  }
  w.resize(std::min(w.size(), u.size()));
  return w;
}

}  // namespace

Series constantSeries(const Precise& value, std::size_t length) {
  return value + Series(length, Precise(0, value.bits()));
}

int signOf(const Series& u) {
  const auto first = leadingZeros(u);
  return first < u.size() ? u[first].sign() : 0;
}

Series operator-(Series u) {
  for (auto& term : u) term = -term;
  return u;
}

Series operator+(const Series& u, const Series& v) {
  Series sum(std::min(u.size(), v.size()));
  for (std::size_t k = 0; k < sum.size(); ++k) sum[k] = u[k] + v[k];
  return sum;
}

Series operator-(const Series& u, const Series& v) { return u + -v; }

Series operator+(const Precise& number, Series u) {
  if (!u.empty()) u[0] = u[0] + number;
  return u;
}

Series operator*(const Precise& factor, Series u) {
  for (auto& term : u) term = factor * term;
  return u;
}

Series operator*(const Series& u, const Series& v) {
  if (u.size() < v.size()) return v * u;
  if (v.empty()) return {};
  // Where u vanishes, less need be known of v: t·√t has a slope, though √t has none.
  const auto length = u.size() == v.size() ? u.size() : v.size() + leadingZeros(u);
  Series product(std::min(length, u.size()), Precise(0, u[0].bits()));
  for (std::size_t k = 0; k < product.size(); ++k) product[k] = product[k] + convolution(u, v, k);
  return product;
}

// From u = vw.
Series operator/(const Series& u, const Series& v) {
  const auto zeros = leadingZeros(v);
  const auto length = std::min(u.size(), v.size());
  if (zeros >= length || (zeros > 0 && leadingZeros(u) < zeros)) return {};
  const Series divisor = withoutFirst(v, zeros);
  Series w;
  for (std::size_t k = 0; k + zeros < length; ++k) {
    w.push_back((u[k + zeros] - convolution(divisor, w, k)) / divisor[0]);
  }
  return w;
}

Series wholePower(const Series& u, unsigned exponent) {
  if (u.empty() || exponent == 1) return u;
  if (exponent == 0) return constantSeries({1, u[0].bits()}, u.size());
  const Series half = wholePower(u, exponent / 2);
  return exponent % 2 == 0 ? half * half : half * half * u;
}

// From uw′ = pu′w.
Series realPower(const Series& u, const Precise& exponent) {
  if (u.empty() || signOf(u) < 0) return {};
  if (const auto zeros = leadingZeros(u); zeros > 0) return powerOfVanishing(u, zeros, exponent);
  const Series pull = exponent * derivative(u);
  Series w = {exponential(exponent * logarithm(u[0]))};
  Series slope;
  for (std::size_t k = 0; k + 1 < u.size(); ++k) {
    slope.push_back((convolution(pull, w, k) - convolution(u, slope, k)) / u[0]);
    w.push_back(slope.back() / static_cast<double>(k + 1));
  }
  return w;
}

Series exponential(const Series& u) {
  if (u.empty()) return {};
  const Series slope = derivative(u);
  Series w = {exponential(u[0])};
  while (w.size() < u.size()) w.push_back(nextTerm(w, slope, w));
  return w;
}

Series logarithm(const Series& u) {
  if (u.empty() || u[0].sign() <= 0) return {};
  return integral(logarithm(u[0]), derivative(u) / u);
}

SineAndCosine<Series> sineAndCosine(const Series& u) {
  if (u.empty()) return {};
  return coupled(u, sineAndCosine(u[0]), -1);
}

SineAndCosine<Series> hyperbolicSineAndCosine(const Series& u) {
  if (u.empty()) return {};
  const Precise rising = exponential(u[0]);
  const Precise falling = exponential(-u[0]);
  return coupled(u, {(rising - falling) / 2, (rising + falling) / 2}, 1);
}

Series angleOf(const Series& y, const Series& x) {
  if (y.empty() || x.empty() || (y[0].sign() == 0 && x[0].sign() == 0)) return {};
  const Precise start = signOf(y) < 0 ? -angleOf(-y[0], x[0]) : angleOf(y[0], x[0]);
  return integral(start, (x * derivative(y) - y * derivative(x)) / (x * x + y * y));
}

Series errorFunction(const Series& u) {
  if (u.empty()) return {};
  const Series bell = exponential(-(logarithm(pi(u[0].bits())) / 2) + -(u * u));
  Series w = integral(errorFunction(u[0]), 2 * (derivative(u) * bell));
  w.resize(std::min(w.size(), u.size()));
  return w;
}

}  // namespace converge::calculus
