#include "labs/linear-algebra/power-method/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/random/generator.h"

namespace converge::power {
namespace {

using Mode = Eigensystem::Mode;

// How long a stage that cannot succeed is watched.
constexpr std::int64_t kStepsInVain = 48;
constexpr std::int64_t kStepsOfCreeping = 400;
// A start that is only nearly orthogonal lingers at the wrong vector, and must be let pass.
constexpr double kMisledTolerance = 1e-9;

Outlook outlookOf(const Stage& stage) {
  if (stage.target().imag() != 0) return Outlook::ComplexPair;
  if (stage.rate > 1 - 1e-12) return Outlook::EqualModuli;
  const bool repeated = stage.left.size() > 1 && stage.left[1] != stage.rival;
  return stage.left.front()->defective && repeated ? Outlook::Defective : Outlook::Converges;
}

}  // namespace

double Stage::error() const {
  return iteration.isAnnihilated() ? 0 : iteration.residual() / iteration.product().norm();
}

const Mode* Stage::nearest() const {
  return std::ranges::min(
      left, {}, [&](const Mode* mode) { return std::abs(mode->value - iteration.estimate()); });
}

Search::Search(std::shared_ptr<const Problem> problem, const Settings& settings, std::uint32_t seed)
    : problem_(std::move(problem)),
      seed_(seed),
      shift_(settings.number("relative_shift") * std::abs(problem_->exact.modes().front().value)) {
  const auto& given = settings.numbers("start");
  givenStart_ = std::ssize(given) == problem_->size() &&
                std::ranges::any_of(given, [](double entry) { return entry != 0; });
  start_ = randomVector();
  if (givenStart_) std::ranges::copy(given, start_.begin());

  std::vector<const Mode*> left;
  for (const auto& mode : problem_->exact.modes()) {
    const auto nearer = [&](const Mode* other) { return reach(other) < reach(&mode); };
    left.insert(std::ranges::find_if(left, nearer), &mode);
  }
  begin({problem_->matrix, shift_, start_}, std::move(left));
  configure(settings);
}

void Search::configure(const Settings& settings) {
  wanted_ = std::min<Index>(settings.integer("count"), problem_->size());
  tolerance_ = settings.number("tolerance");
  mostSteps_ = settings.number("max_steps");
  // A stage that no longer counts as done is taken up again.
  Index kept = 1;
  while (kept < std::min(wanted_, std::ssize(stages_)) && hasFound(stages_[kept - 1])) ++kept;
  stages_.erase(stages_.begin() + kept, stages_.end());
}

void Search::step() {
  ++steps_;
  auto& stage = stages_.back();
  if (hasFound(stage)) {
    auto left = stage.left;
    std::erase(left, stage.nearest());
    return begin(stage.iteration.deflated(randomVector()), std::move(left));
  }
  stage.errorBefore = stage.error();
  stage.iteration.step();
  ++stage.steps;
  record();
}

Status Search::status() const {
  const auto& stage = present();
  if (hasFound(stage)) {
    if (std::ssize(stages_) == wanted_) return Status::Converged;
  } else if (isMisled(stage) ||
             (stage.outlook != Outlook::Converges &&
              stage.steps >=
                  (stage.outlook == Outlook::Defective ? kStepsOfCreeping : kStepsInVain))) {
    return Status::Finished;
  }
  return static_cast<double>(steps_) < mostSteps_ ? Status::Running : Status::Finished;
}

// Later stages inherit a stage's error, so it is held to the smallest eigenvalue that is wanted.
bool Search::hasFound(const Stage& stage) const {
  const Index later = std::max<Index>(wanted_ - 1 - (problem_->size() - std::ssize(stage.left)), 0);
  const double largest = reach(stage.left.front());
  const double share = largest > 0 ? reach(stage.left[later]) / largest : 1;
  return isAtRest(stage, tolerance_ * share) && isDominant(stage);
}

bool Search::isMisled(const Stage& stage) const {
  return isAtRest(stage, std::min(tolerance_, kMisledTolerance)) && !isDominant(stage);
}

// Far from symmetry a small residual does not make μ right, so that is checked too.
bool Search::isAtRest(const Stage& stage, double tolerance) const {
  const auto& iteration = stage.iteration;
  if (iteration.isAnnihilated()) return true;
  if (stage.error() > tolerance && iteration.residual() > iteration.rounding()) return false;
  const auto value = stage.nearest()->value;
  return std::abs(value - iteration.estimate()) <= tolerance * std::abs(value) ||
         iteration.change() <= iteration.rounding();
}

bool Search::isDominant(const Stage& stage) const {
  return reach(stage.nearest()) >=
         reach(stage.left.front()) * (1 - tolerance_) - problem_->exact.resolution();
}

Vector Search::randomVector() const {
  Random random(seed_, stages_.size());
  Vector vector(problem_->size());
  for (double& entry : vector) entry = random.normal();
  return vector / vector.norm();
}

void Search::begin(PowerIteration iteration, std::vector<const Mode*> left) {
  Stage stage{std::move(iteration), std::move(left)};
  const auto rival = std::ranges::find_if(stage.left, [&](const Mode* mode) {
    return std::abs(mode->value - stage.target()) > problem_->exact.resolution();
  });
  if (rival != stage.left.end()) {
    stage.rival = *rival;
    stage.rate = reach(stage.rival) / reach(stage.left.front());
  }
  stage.outlook = outlookOf(stage);
  stages_.push_back(std::move(stage));
  record();
}

void Search::record() {
  auto& stage = stages_.back();
  stage.history.add(steps_, {stage.error(), stage.iteration.estimate(),
                             problem_->size() <= 3 ? Vector(stage.iteration.vector()) : Vector()});
}

}  // namespace converge::power
