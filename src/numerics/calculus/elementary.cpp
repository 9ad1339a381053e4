#include "numerics/calculus/elementary.h"

#include <algorithm>
#include <numbers>

namespace converge::calculus {
namespace {

// Adds terms until they no longer count. By then each must be less than half the one before, so
// that the last bounds all the rest.
template <class Next>
Precise sumFrom(Precise term, Next next) {
  const double least = term.logBound() - term.bits();
  Precise sum = term;
  for (int k = 1; term.logBound() > least; ++k) {
    term = next(term, k);
    sum = sum + term;
  }
  return sum.withMoreError(term.logBound());
}

// How often x must be halved for its series to be short.
int halvingsOf(const Precise& x) {
  if (!(x.logError() < -2)) throw TooFewBits();
  if (x.logSize() > 1100) throw TooLarge();
  return static_cast<int>(std::max(0.0, x.logBound() + 6));
}

// z + factor·z³/3 + z⁵/5 + …, which is atanh z for the factor 1 and atan z for −1.
Precise oddSeries(const Precise& z, double factor) {
  if (!(z.logBound() < -2)) throw TooFewBits();
  const Precise square = z * z * factor;
  return sumFrom(
      z, [&](const Precise& term, int k) { return term * square * (2.0 * k - 1) / (2.0 * k + 1); });
}

}  // namespace

Precise exponential(const Precise& x) {
  constexpr double kMostExponent = 1e9;
  if (!x.mayBeZero() && x.value() > kMostExponent) throw TooLarge();
  if (!x.mayBeZero() && x.value() < -kMostExponent) {
    return Precise(0, x.bits()).withMoreError(-kMostExponent / 2);
  }
  const int halvings = halvingsOf(x);
  const Precise small = x.timesPowerOfTwo(-halvings);
  Precise power =
      sumFrom({1, x.bits()}, [&](const Precise& term, int k) { return term * small / k; });
  for (int i = 0; i < halvings; ++i) power = power * power;
  return power;
}

// A double gives the first digits, and a short series corrects them.
Precise logarithm(const Precise& x) {
  const Precise guess(x.logSize() * std::numbers::ln2, x.bits());
  const Precise ratio = x * exponential(-guess);
  return guess + 2 * oddSeries((ratio - 1) / (ratio + 1), 1);
}

SineAndCosine<Precise> sineAndCosine(const Precise& x) {
  const int halvings = halvingsOf(x);
  const Precise small = x.timesPowerOfTwo(-halvings);
  const Precise square = -(small * small);
  const auto from = [&](const Precise& first, double offset) {
    return sumFrom(first, [&](const Precise& term, int k) {
      return term * square / (2.0 * k * (2.0 * k + offset));
    });
  };
  SineAndCosine<Precise> turn{from(small, 1), from({1, x.bits()}, -1)};
  for (int i = 0; i < halvings; ++i) {
    const Precise twice = turn.sine.timesPowerOfTwo(1);
    turn = {twice * turn.cosine, 1 - twice * turn.sine};
  }
  return turn;
}

Precise angleOf(const Precise& y, const Precise& x) {
  const auto scale = -static_cast<std::int64_t>(std::max(x.logSize(), y.logSize()));
  const double rise = y.sign() == 0 ? 0 : y.timesPowerOfTwo(scale).value();
  const Precise guess(std::atan2(rise, x.timesPowerOfTwo(scale).value()),
                      std::max(x.bits(), y.bits()));
  const auto [sine, cosine] = sineAndCosine(guess);
  return guess + oddSeries((y * cosine - x * sine) / (x * cosine + y * sine), -1);
}

// erf x = (2/√π) exp(−x²) Σ 2ᵏ x²ᵏ⁺¹/(2k + 1)!!, whose terms do not cancel.
Precise errorFunction(const Precise& x) {
  if (!(x.logError() < -2)) throw TooFewBits();
  const double square = std::min(x.value() * x.value(), 1e9);
  if (square > x.bits()) return Precise(x.sign(), x.bits()).withMoreError(-square);
  const Precise sum =
      sumFrom(x, [&](const Precise& term, int k) { return term * x * x / (k + 0.5); });
  return 2 * sum * exponential(-(x * x) - logarithm(pi(x.bits())) / 2);
}

Precise pi(int bits) { return angleOf({0, bits}, {-1, bits}); }

}  // namespace converge::calculus
