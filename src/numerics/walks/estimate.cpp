#include "numerics/walks/estimate.h"

#include <numeric>

namespace converge::walks {
namespace {

Estimate withError(double value, double error) {
  constexpr double kRounding = 1e-13;
  return {value, error > kRounding * std::abs(value) ? error : NAN};
}

}  // namespace

double studentFactor(double degrees) { return degrees >= 2 ? degrees / (degrees - 1.2) : NAN; }

// A sample that lacks the rare large values has both its mean and its scatter too small.
// Edgeworth's expansion asks for the factor 1 + γ²/n, and fails where that is far from 1.
Estimate meanOf(const RunningMoments& values, double skewness) {
  const auto n = static_cast<double>(values.count());
  const double skew = std::isnan(skewness) ? 0 : skewness * skewness / n;
  const double widening = skew < 0.5 ? studentFactor(n - 1) * (1 + skew) : NAN;
  return withError(values.mean(), widening * values.deviation() / std::sqrt(n));
}

// With two hits and two misses added (Agresti and Coull), so that no hit so far is not certainty.
Estimate shareOf(double hits, double trials) {
  if (!(trials > 0)) return {};
  const double cautious = (hits + 2) / (trials + 4);
  return {hits / trials, std::sqrt(cautious * (1 - cautious) / trials)};
}

double GroupAverages::weight() const {
  return std::accumulate(weights_.begin(), weights_.end(), 0.0);
}

Estimate GroupAverages::estimate(std::size_t quantity) const {
  const std::size_t groups = weights_.size();
  const double* sums = &sums_[quantity * groups];
  const double total = weight();
  const double mean = std::accumulate(sums, sums + groups, 0.0) / total;
  double squares = 0;
  for (std::size_t group = 0; group < groups; ++group) {
    const double residual = sums[group] - mean * weights_[group];
    squares += residual * residual;
  }
  const auto count = static_cast<double>(groups);
  return withError(mean, std::sqrt(squares * count / (count - 1)) / total);
}

Estimate GroupAverages::quoted() const {
  const auto [value, error] = estimate();
  return {value, error * studentFactor(static_cast<double>(weights_.size()) - 1)};
}

}  // namespace converge::walks
