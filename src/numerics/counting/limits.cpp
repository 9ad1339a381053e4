#include "numerics/counting/limits.h"

namespace converge::counting {
namespace {

constexpr int kTerms = 24;

// log(1 + u) − u, by its series where the two nearly cancel.
double logShortfall(double u) {
  if (std::abs(u) > 0.1) return std::log1p(u) - u;
  double sum = 0;
  for (int k = kTerms; k >= 2; --k) sum = 1.0 / k - u * sum;
  return -u * u * sum;
}

}  // namespace

// From n to n + 1 the ratio is multiplied by e/(1 + 1/n)^(n + ½). With u = 1/(2n + 1), the
// logarithm of that is −(u²/3 + u⁴/5 + …).
void StirlingSequence::advance() {
  const double squared = std::pow(2 * n_ + 1, -2);
  double sum = 0;
  for (int k = kTerms; k >= 1; --k) sum = squared * (1.0 / (2 * k + 1) + sum);
  logRatio_ -= sum;
  factorial_ *= ++n_;
}

double StirlingSequence::log10OfFormula() const {
  return std::log10(2 * std::numbers::pi * n_) / 2 + n_ * std::log10(n_ / std::numbers::e);
}

double compounded(double x, double n) {
  return x / n > -0.5 ? std::exp(n * std::log1p(x / n)) : std::pow((n + x) / n, n);
}

double compoundingError(double x, double n) {
  if (x / n <= -0.5) return compounded(x, n) - std::exp(x);
  return std::exp(x) * std::expm1(n * logShortfall(x / n));
}

double compoundedAsWritten(double x, double n) { return std::pow(1 + x / n, n); }

}  // namespace converge::counting
