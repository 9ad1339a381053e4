#include "numerics/optimization/descent.h"

#include <algorithm>
#include <utility>

#include "numerics/optimization/rates.h"
#include "numerics/optimization/survey.h"

namespace converge::optimization {
namespace {

// A fit has converged when its weights, too, are within so many ε of the optimum's.
constexpr double kMissPerTolerance = 100;
// Or within this, once rounding lets them come no closer.
constexpr double kMissAtRounding = 1e-6;
// Long enough to see the weights grow.
constexpr std::int64_t kStepsWithoutMinimum = 1000;
constexpr double kRunawayGrowth = 1e8;

}  // namespace

void ProgressWatch::add(double loss, double slope, int stretchLength) {
  present_ = {std::max(present_.loss, loss), std::max(present_.slope, slope)};
  if (++steps_ < stretchLength) return;
  const bool gained = present_.loss + 1e-12 * std::abs(present_.loss) < record_.loss ||
                      present_.slope * (1 + 1e-9) < record_.slope;
  idleStretches_ = gained ? 0 : idleStretches_ + 1;
  record_ = {std::min(record_.loss, present_.loss), std::min(record_.slope, present_.slope)};
  present_ = {-INFINITY, 0};
  steps_ = 0;
}

Descent::Descent(SharedObjective objective, const Vector& start, const Tuning& tuning,
                 const Stopping& stopping, const Random& random)
    : tuning_(tuning), stopping_(stopping), memory_{random}, at_{start, start, start} {
  moveTo(std::move(objective), start, start);
}

void Descent::step() {
  ++steps_;
  if (!arriveAt(nextPoint(*objective_, at_, tuning_, memory_), at_.w)) return;
  // Momentum remembers some 1/(1 − s) steps, and its swings are as slow.
  const double memory = usesMomentum(tuning_.method) ? 1 / (1 - tuning_.momentum) : 1;
  const int stretch = tuning_.method == Method::Newton ? 10 : std::clamp(20 * memory, 100.0, 1e6);
  progress_.add(loss_, slope_, stretch);
  judge();
}

void Descent::retune(const Tuning& tuning, const Stopping& stopping) {
  if (tuning != tuning_) progress_ = {};
  tuning_ = tuning;
  stopping_ = stopping;
  stepsAtChange_ = steps_;
  judge();
}

void Descent::moveTo(SharedObjective objective, const Vector& w, const Vector& previous) {
  objective_ = std::move(objective);
  memory_ = {memory_.random};
  progress_ = {};
  stepsAtChange_ = steps_;
  if (!arriveAt(w, previous)) return;
  firstLoss_ = loss_;
  judge();
}

// An overflow ends the run at its last finite point.
bool Descent::arriveAt(const Vector& w, const Vector& previous) {
  Iterate next{w, previous, objective_->gradient(w)};
  const double loss = objective_->value(w);
  const double slope = objective_->slope(next.gradient);
  if (!std::isfinite(loss + slope)) {
    outcome_ = Outcome::Diverged;
    refused_ = w;
    return false;
  }
  at_ = std::move(next);
  loss_ = loss;
  slope_ = slope;
  return true;
}

void Descent::judge() {
  if (outcome_ != Outcome::Diverged) outcome_ = verdict();
}

Outcome Descent::verdict() const {
  if (hasRunAway()) return Outcome::Diverged;
  const bool flat = slope_ < stopping_.tolerance;
  const bool outOfSteps = steps_ >= stopping_.maxSteps;
  if (flat && objective_->facts().surveyed) return surveyedVerdict();
  if (!objective_->hasMinimum()) {
    const bool shown = flat || outOfSteps || steps_ - stepsAtChange_ >= kStepsWithoutMinimum;
    return shown ? Outcome::NoMinimum : Outcome::Running;
  }
  if (const auto found = flat ? flatVerdict() : Outcome::Running; found != Outcome::Running) {
    return found;
  }
  if (progress_.hasStopped()) return idleVerdict();
  return outOfSteps ? Outcome::StepLimit : Outcome::Running;
}

// A small gradient alone proves little: the point may be a saddle, or far along a flat valley.
Outcome Descent::flatVerdict() const {
  const Objective& f = *objective_;
  if (f.facts().rows > 0) {
    const double allowed = std::max(kMissPerTolerance * stopping_.tolerance,
                                    progress_.hasStopped() ? kMissAtRounding : 0);
    if (!(f.miss(at_.w) <= allowed)) return Outcome::Running;
  }
  if (f.facts().convex) return Outcome::Minimum;

  const Matrix hessian = f.hessian(at_.w);
  const Vector curvatures = eigenvalues(hessian);
  if (curvatures.minCoeff() < 0) {
    const bool nearCriticalPoint = solveSymmetric(hessian, at_.gradient).norm() < 0.1;
    if (!nearCriticalPoint) return Outcome::Running;
    return curvatures.maxCoeff() < 0 ? Outcome::Maximum : Outcome::Saddle;
  }
  return f.gap(f.nearestMinimum(at_.w)) > 0 ? Outcome::LocalMinimum : Outcome::Minimum;
}

// No list of minima can be trusted, so the place itself is examined.
Outcome Descent::surveyedVerdict() const {
  const Objective& f = *objective_;
  const double near = 1e-3 * std::max(1.0, at_.w.norm());
  const Rest rest = settle(f, at_.w);
  const Matrix hessian = f.hessian(at_.w);
  const Vector curvatures = eigenvalues(hessian);
  if (curvatures.minCoeff() < -1e-6 * curvatures.maxCoeff() &&
      solveSymmetric(hessian, at_.gradient).norm() < near) {
    return curvatures.maxCoeff() < 0 ? Outcome::Maximum : Outcome::Saddle;
  }
  if (rest.kind != Rest::Kind::Minimum || (rest.w - at_.w).norm() > near) return Outcome::Flat;
  return isLowest(f.facts(), rest.value) ? Outcome::Minimum : Outcome::LocalMinimum;
}

Outcome Descent::idleVerdict() const {
  if (objective_->facts().quadratic && isAboveLimit()) return Outcome::Diverged;
  if ((at_.w - at_.previous).norm() <= 1e-11 * at_.w.norm() || !usesRate(tuning_.method)) {
    return Outcome::Stalled;
  }
  if (isNoisy(*objective_, tuning_)) return Outcome::Noise;
  // At so short a step, what looks like no progress is progress too slow to measure.
  const Curvature& curvature = objective_->facts().curvature;
  const bool creeping = tuning_.method != Method::Adam && tuning_.rate * curvature.L < 1 &&
                        curvature.holds != Curvature::Holds::Locally;
  return creeping ? Outcome::Stalled : Outcome::Oscillating;
}

bool Descent::hasRunAway() const {
  const Facts& facts = objective_->facts();
  // The other methods come back from an excursion, as does any stable run on a quadratic.
  if (!rateLimit(tuning_, facts.curvature.L)) return false;
  if (facts.quadratic && !isAboveLimit() && !isNoisy(*objective_, tuning_)) return false;
  return loss_ > kRunawayGrowth * (std::abs(firstLoss_) + facts.lossScale);
}

bool Descent::isAboveLimit() const {
  const auto limit = rateLimit(tuning_, objective_->facts().curvature.L);
  return limit && tuning_.rate > *limit * (1 + 1e-12);
}

}  // namespace converge::optimization
