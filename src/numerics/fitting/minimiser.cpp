#include "numerics/fitting/minimiser.h"

#include <algorithm>
#include <utility>

namespace converge::fitting {
namespace {

constexpr double kLeastDamping = 1e-28;
// A fall of the cost can be measured once it is so many times the rounding.
constexpr double kMeasurable = 30;

// A step that all but switches a parameter off, as a huge rate does in exp(−rate·x), leads onto a
// plateau from which there is no way back.
bool losesAParameter(const LocalModel& from, const LocalModel& to) {
  return (to.sensitivities().array() < 0.01 * from.sensitivities().array()).any();
}

}  // namespace

Minimiser::Minimiser(const FitProblem& problem, const Vector& start, Freedom freedom,
                     MarquardtOptions options)
    : problem_(&problem),
      freedom_(std::move(freedom)),
      model_(problem, start, freedom_.free),
      scales_(model_.sensitivities()),
      damping_(options.firstDamping),
      plainSteps_(options.plainSteps) {}

void Minimiser::marquardtStep() {
  // D is the length of each column of J, with a fading memory of longer ones.
  scales_ = model_.sensitivities().cwiseMax(scales_ / 2);
  const double damping = damping_;
  stalled_ = !searchDamping();
  if (stalled_ && steps_ < plainSteps_ && !freedom_.linear.empty()) {
    plainSteps_ = 0;
    damping_ = damping;
    stalled_ = !searchDamping();
  }
  if (stalled_) damping_ = damping;
  ++steps_;
}

bool Minimiser::searchDamping() {
  const double worthTrying = std::min(kMeasurable * model_.costRounding(), model_.promise() / 2);
  auto step = model_.dampedStep(damping_, scales_);
  while (step.predictedFall < worthTrying && damping_ > kLeastDamping) {
    step = model_.dampedStep(damping_ /= 10, scales_);
  }
  for (double growth = 2; !tryStep(step); growth = std::min(2 * growth, 8.0)) {
    if (!(step.predictedFall > worthTrying / kMeasurable) || damping_ > 1e60) return false;
    step = model_.dampedStep(damping_ *= growth, scales_);
  }
  return true;
}

bool Minimiser::tryStep(const LocalModel::Step& step) {
  const auto trial =
      refitted(*problem_, step.to, steps_ < plainSteps_ ? Indexes{} : freedom_.linear);
  const double fall = point().cost - trial.cost;
  // Near the end, rounding hides the fall of the cost, but not that of the promise.
  const bool hidden = model_.promise() < kMeasurable * model_.costRounding();
  const double gain = hidden ? 1 : fall / step.predictedFall;
  if (!(gain > 1e-3) || !(fall >= -model_.costRounding())) return false;
  LocalModel next(*problem_, trial.at, freedom_.free);
  if (!next.isValid() || losesAParameter(model_, next)) return false;
  if (hidden && next.promise() >= 0.99 * model_.promise()) return false;

  model_ = std::move(next);
  // Nielsen's rule: the better the parabola foretold the fall, the further λ drops.
  damping_ = std::max(kLeastDamping, damping_ * std::max(0.2, 1 - std::pow(2 * gain - 1, 3)));
  return true;
}

void Minimiser::descentStep(double rate) {
  const Vector next = model_.downhill(rate);
  resting_ = next == point().at;
  model_ = LocalModel(*problem_, next, freedom_.free);
  stalled_ = false;
  ++steps_;
}

void Minimiser::run(int mostSteps, double tolerance) {
  while (model_.isValid() && steps_ < mostSteps && !stalled_ && !hasConverged(tolerance)) {
    marquardtStep();
  }
}

bool Minimiser::hasConverged(double tolerance) const {
  if (!model_.isValid()) return false;
  const double spare = static_cast<double>(problem_->rows()) - freedom_.free.size();
  const double scatter = std::sqrt(std::abs(point().cost) / std::max(spare, 1.0));
  const double left = std::sqrt(model_.promise());
  const double rounding = (resting_ ? 100 : 1) * model_.residualRounding();
  if (left <= std::max(tolerance * scatter, rounding)) return true;
  return stalled_ &&
         (left <= 1e-4 * scatter || model_.promise() < kMeasurable * model_.costRounding());
}

}  // namespace converge::fitting
