#include "numerics/probability/samplers.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

namespace converge::probability {
namespace {

SharedLaw proposalFor(const Law& target) {
  const double low = target.quantile(0);
  const double high = target.quantile(1);
  if (!target.isDiscrete() && std::isfinite(high - low)) return uniformLaw(low, high);
  const double scale = 0.7 * target.interquartileRange();
  return cauchyLaw(target.quantile(0.5), target.isDiscrete() ? std::max(scale, 0.7) : scale);
}

}  // namespace

Pair boxMuller(double u, double v) {
  const double radius = std::sqrt(-2 * std::log(u));
  const double angle = 2 * std::numbers::pi * v;
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

RejectionSampler::RejectionSampler(std::shared_ptr<const Law> target, double height)
    : target_(std::move(target)), proposal_(proposalFor(*target_)) {
  constexpr int kProbes = 16384;
  // Leaves room for a peak between two probes.
  constexpr double kMargin = 1.01;
  std::vector<double> ratios(kProbes);
  for (int i = 0; i < kProbes; ++i) ratios[i] = ratio(proposal_->quantile((i + 0.5) / kProbes));
  multiple_ = height * kMargin * std::ranges::max(ratios);

  double uncovered = 0;
  for (const double value : ratios) uncovered += std::max(0.0, value - multiple_) / kProbes;
  acceptance_ = (1 - uncovered) / multiple_;
}

bool RejectionSampler::canCover() const {
  const double low = target_->quantile(0);
  if (std::isfinite(low) && !std::isfinite(target_->density(low))) return false;
  if (std::isfinite(target_->quantile(1))) return true;
  return ratio(proposal_->upperQuantile(1e-8)) <= 2 * ratio(proposal_->upperQuantile(1e-6));
}

RejectionSampler::Trial RejectionSampler::trial(Random& random) const {
  const double x = proposal_->draw(random);
  const double y = Law::openUniform(random) * envelope(x);
  return {{x, y}, y < density(x), sampleAt(x)};
}

double RejectionSampler::sampleAt(double x) const {
  return target_->isDiscrete() ? std::floor(x + 0.5) : x;
}

double RejectionSampler::ratio(double x) const { return density(x) / proposal_->density(x); }

}  // namespace converge::probability
