#include "numerics/probability/bootstrap.h"

#include <cmath>

#include "numerics/statistics/moments.h"

namespace converge::probability {
namespace {

// The miss of a resample without spread. It stands for infinity, which cannot be interpolated.
constexpr double kBoundless = 1e300;

}  // namespace

std::vector<double> resample(std::span<const double> values, Random& random) {
  std::vector<double> drawn(values.size());
  for (double& value : drawn) value = values[random.below(values.size())];
  return drawn;
}

StudentisedInterval::StudentisedInterval(Statistic statistic, std::span<const double> sample)
    : statistic_(statistic), sample_(estimateOf(sample)) {}

StudentisedInterval::Estimate StudentisedInterval::estimateOf(
    std::span<const double> values) const {
  const auto summary = moments(values);
  const auto n = static_cast<double>(values.size());
  if (statistic_ == Statistic::Mean) return {summary.mean, summary.deviation / std::sqrt(n)};
  double fourth = 0;
  for (const double value : values) {
    const double z = (value - summary.mean) / summary.deviation;
    fourth += z * z * z * z;
  }
  const double kurtosis = fourth * n / ((n - 1) * (n - 1));
  return {std::log(summary.deviation), std::sqrt((kurtosis - (n - 3) / (n - 1)) / (4 * n))};
}

void StudentisedInterval::add(std::span<const double> resampled) {
  const auto [value, error] = estimateOf(resampled);
  const double gap = value - sample_.value;
  misses_.add(error > 0 ? gap / error : gap > 0 ? kBoundless : gap < 0 ? -kBoundless : 0);
}

double StudentisedInterval::limit(double probability) const {
  const double miss = misses_.quantile(1 - probability);
  if (!(std::abs(miss) < 1e-20 * kBoundless && sample_.error > 0)) return NAN;
  const double value = sample_.value - miss * sample_.error;
  return statistic_ == Statistic::Mean ? value : std::exp(value);
}

}  // namespace converge::probability
