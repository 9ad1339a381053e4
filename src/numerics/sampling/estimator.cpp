#include "numerics/sampling/estimator.h"

namespace converge::sampling {
namespace {

constexpr std::size_t kQuickDraws = 2048;
constexpr std::size_t kThoroughDraws = 80'000;
constexpr std::size_t kBins = 60;
constexpr std::size_t kMaxLag = 100;
constexpr double kMilestoneRatio = 1.05;
constexpr std::size_t kMostMilestones = 500;

Estimate estimateFrom(const RunningMoments& draws, double mcse) {
  return {.mean = draws.mean(),
          .deviation = draws.deviation(),
          .mcse = mcse,
          .naiveError = draws.deviation() / std::sqrt(static_cast<double>(draws.count()))};
}

}  // namespace

Estimator::Estimator(std::size_t chains, const Grid& window)
    : ofChain_(chains),
      quick_(chains, kQuickDraws),
      thorough_(chains, kThoroughDraws),
      histogram_(window.low, window.high, kBins),
      autocorrelation_(chains, kMaxLag) {
  milestones_.reserve(kMostMilestones);
}

void Estimator::add(std::span<const double> draws) {
  for (std::size_t chain = 0; chain < draws.size(); ++chain) {
    all_.add(draws[chain]);
    ofChain_[chain].add(draws[chain]);
    histogram_.add(draws[chain]);
  }
  quick_.add(draws);
  thorough_.add(draws);
  autocorrelation_.add(draws);
  const auto count = static_cast<double>(all_.count());
  if (milestones_.empty() || count >= kMilestoneRatio * milestones_.back().draws) {
    milestones_.push_back({count, all_.mean()});
  }
}

Estimate Estimator::estimate(Effort effort) const {
  const auto& draws = effort == Effort::Quick ? quick_ : thorough_;
  auto result = estimateFrom(all_, draws.mcse());
  result.diagnostics = draws.diagnostics();
  return result;
}

Estimate Estimator::estimateOfChain(std::size_t chain) const {
  return estimateFrom(ofChain_[chain], quick_.mcseOfChain(chain));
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
