#include "numerics/sampling/estimator.h"

#include "numerics/statistics/running_moments.h"

namespace converge::sampling {
namespace {

constexpr std::size_t kQuickDraws = 2048;
constexpr std::size_t kThoroughDraws = 80'000;
constexpr std::size_t kBins = 60;
constexpr std::size_t kMaxLag = 100;
constexpr double kMilestoneRatio = 1.05;
constexpr std::size_t kMostMilestones = 500;

Estimate estimateFrom(const ChainMoments::Summary& draws, double mcse) {
  return {draws.mean, draws.deviation, mcse, draws.deviation / std::sqrt(draws.count)};
}

}  // namespace

Estimator::Estimator(std::size_t chains, const Grid& window)
    : moments_(chains),
      quick_(chains, kQuickDraws),
      thorough_(chains, kThoroughDraws),
      histogram_(window.low, window.high, kBins),
      autocorrelation_(chains, kMaxLag) {
  milestones_.reserve(kMostMilestones);
}

void Estimator::add(std::span<const double> draws) {
  if (moments_.count() < kMostAutocorrelated) autocorrelation_.add(draws);
  moments_.add(draws);
  histogram_.addAll(draws);
  quick_.add(draws);
  thorough_.add(draws);
  const double count = moments_.count();
  if (milestones_.empty() || count >= kMilestoneRatio * milestones_.back().draws) {
    milestones_.push_back({count, moments_.ofAll().mean});
  }
}

Estimate Estimator::estimate(Effort effort) const {
  const auto& draws = effort == Effort::Quick ? quick_ : thorough_;
  auto result = estimateFrom(moments_.ofAll(), draws.mcse());
  result.diagnostics = draws.diagnostics();
  return result;
}

Estimate Estimator::estimateOfChain(std::size_t chain) const {
  return estimateFrom(moments_.of(chain), quick_.mcseOfChain(chain));
}

double Estimator::varianceMiss(const Marginal& exact) const {
  auto squares = thorough_.kept();
  RunningMoments ratio;
  for (auto& chain : squares) {
    for (double& draw : chain) {
      draw = std::pow((draw - exact.mean) / exact.deviation, 2);
      ratio.add(draw);
    }
  }
  return (ratio.mean() - 1) / mcseOfMean(squares);
}

}  // namespace converge::sampling
