#include "numerics/walks/estimate.h"

#include <numeric>

namespace converge::walks {
namespace {

Estimate withError(double value, double error) {
  constexpr double kRounding = 1e-13;
  return {value, error > kRounding * std::abs(value) ? error : NAN};
}

}  // namespace

Estimate meanOf(const RunningMoments& values) {
  return withError(values.mean(),
                   values.deviation() / std::sqrt(static_cast<double>(values.count())));
}

Estimate shareOf(double hits, double trials) {
  const double share = hits / trials;
  return withError(share, std::sqrt(share * (1 - share) / trials));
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

}  // namespace converge::walks
