#include "numerics/graphs/pagerank_monitor.h"

#include <algorithm>
#include <utility>

#include "numerics/graphs/pagerank.h"

namespace converge {
namespace {

// What one step's rounding does to scores that add up to 1.
constexpr double kRounding = 5e-16;
// Slowly fading modes amplify it. A change below this that has stopped falling is rounding too.
constexpr double kAmplifiedRounding = 1e-13;
constexpr std::int64_t kPatience = 30;

}  // namespace

PageRankMonitor::PageRankMonitor(double epsilon, std::uint32_t period)
    : epsilon_(epsilon), period_(epsilon == 0 ? period : 1) {}

void PageRankMonitor::observe(double residual, const std::vector<double>& scores) {
  const double previous = std::exchange(residual_, residual);
  if (++steps_ == 1) {
    firstResidual_ = residual;
    rateSince_ = {steps_, residual};
  } else if (previous > kAmplifiedRounding) {
    measureRate();
  }

  if (period_ == 1 || residual <= kRounding) {
    watchForRest(residual);
  } else if ((steps_ - 1) % period_ == 0) {
    if (!periodAgo_.empty()) watchForRest(totalDifference(scores, periodAgo_));
    periodAgo_ = scores;
  }
}

void PageRankMonitor::measureRate() {
  const double fall = std::max(residual_, kRounding) / rateSince_.value;
  const double latest = std::pow(fall, 1.0 / static_cast<double>(steps_ - rateSince_.step));
  const bool hundredfold = fall <= 0.01;
  // A fall that has slowed may never be hundredfold.
  const bool overdue = latest > rate_ && steps_ > 2 * rateSince_.step;
  if (hundredfold || overdue || rateIsProvisional_) rate_ = latest;
  if (hundredfold || overdue) rateSince_ = {steps_, residual_};
  rateIsProvisional_ = rateIsProvisional_ && !hundredfold;
}

void PageRankMonitor::watchForRest(double change) {
  if (change < leastChange_.value) leastChange_ = {steps_, change};
  const bool stuck = steps_ - leastChange_.step >= kPatience * period_;
  atRest_ = atRest_ || change <= kRounding || (change <= kAmplifiedRounding && stuck);
}

double PageRankMonitor::residualBound() const {
  return firstResidual_ * std::pow(1 - epsilon_, static_cast<double>(steps_ - 1));
}

double PageRankMonitor::errorBound() const {
  if (epsilon_ == 0 || steps_ == 0) return NAN;
  return std::min(2.0, ((1 - epsilon_) * residual_ + kRounding) / epsilon_);
}

PageRankMonitor::Verdict PageRankMonitor::verdict(double tolerance) const {
  if (errorBound() <= tolerance) return Verdict::Proven;
  if (!atRest_) return Verdict::Moving;
  if (period_ > 1 && residual_ > std::max(tolerance, kAmplifiedRounding)) {
    return Verdict::Oscillating;
  }
  const double gap = std::isnan(rate_) || period_ > 1 ? 1 : 1 - rate_;
  return std::max(residual_, kRounding) <= tolerance * gap ? Verdict::Settled : Verdict::Rounding;
}

double PageRankMonitor::progress(double tolerance) const {
  if (verdict(tolerance) != Verdict::Moving) return 1;
  const double goal = std::max(residualToStopAt(epsilon_, tolerance), kRounding);
  if (!(leastChange_.value < firstResidual_ && goal < firstResidual_)) return 0;
  return std::min(1.0,
                  std::log(firstResidual_ / leastChange_.value) / std::log(firstResidual_ / goal));
}

}  // namespace converge
