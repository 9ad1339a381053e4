#include "labs/fitting/curve-fit/fit.h"

#include <algorithm>
#include <utility>

namespace converge::curve_fit {
namespace {

constexpr std::size_t kMostPointsContoured = 800;

Indexes pairToShow(const Scene& scene, const Settings& settings) {
  Indexes wanted;
  for (const auto& name : settings.names("pair")) {
    if (const auto k = scene.model->find(name); k && scene.isFree(*k)) wanted.push_back(*k);
  }
  for (const Index k : scene.byInterest()) wanted.push_back(k);
  Indexes pair;
  for (const Index k : wanted) {
    if (pair.size() < 2 && std::ranges::count(pair, k) == 0) pair.push_back(k);
  }
  return pair;
}

}  // namespace

Fit::Fit(std::shared_ptr<const Scene> scene, const Inputs& inputs, Vector start,
         fitting::Point lowest)
    : scene_(std::move(scene)),
      settings_(inputs.settings),
      shownPair_(pairToShow(*scene_, settings_)),
      seed_(inputs.seed),
      start_(std::move(start)),
      lowest_(std::move(lowest)),
      minimiser_(scene_->problem, start_, scene_->freedom) {
  history_.add(0, {start_, minimiser_.point().cost, minimiser_.damping()});
  settle();
}

void Fit::step() {
  if (stage() == Stage::Tracing) {
    trace();
  } else if (stage() == Stage::Sampling) {
    sample();
  } else {
    if (usesDescent()) {
      minimiser_.descentStep(settings_.number("learning_rate"));
    } else {
      minimiser_.marquardtStep();
    }
    history_.add(minimiser_.steps(),
                 {at(), minimiser_.point().cost, usesDescent() ? NAN : minimiser_.damping()});
  }
  settle();
}

void Fit::update(const Settings& settings) {
  settings_ = settings;
  shownPair_ = pairToShow(*scene_, settings_);
  settle();
}

// Brings what follows from the fit into line with where the fit stands.
void Fit::settle() {
  const bool stalled = minimiser_.hasStalled() && !usesDescent();
  const bool stopped = !hasBlownUp() && (hasConverged() || stalled ||
                                         minimiser_.steps() >= settings_.integer("max_steps"));
  if (!stopped || (outcome_ && outcome_->converged != hasConverged())) {
    outcome_.reset();
    sampler_.reset();
  }
  if (stopped && !outcome_) outcome_ = outcomeOf(*scene_, minimiser_, hasConverged(), lowest_);
  if (stage() != Stage::Ended || sampler() == nullptr) return marginals_.clear();
  if (!marginals_.empty()) return;
  for (const Index k : scene_->freedom.free) {
    const auto& moments = sampler_->moments(k);
    const auto& draws = sampler_->draws(k);
    marginals_.push_back({moments.mean(), moments.deviation(), draws.mcse(), draws.diagnostics()});
  }
}

// One parameter's limits at a time, and the contours with the last.
void Fit::trace() {
  const fitting::Minimum minimum{scene_->problem, scene_->freedom, minimiser_.point(),
                                 outcome_->unit};
  const auto& free = scene_->freedom.free;
  auto& limits = outcome_->limits;
  if (limits.size() < free.size()) {
    limits.push_back(fitting::profileLimits(minimum, free[limits.size()]));
  }
  if (limits.size() < free.size()) return;
  outcome_->contouredPair = shownPair_;
  outcome_->contours.clear();
  if (shownPair_.size() < 2 || scene_->problem.effort() > kMostPointsContoured) return;
  for (const double rise : kRises) {
    outcome_->contours.push_back(
        fitting::profileContour(minimum, shownPair_[0], shownPair_[1], rise));
  }
}

void Fit::sample() {
  if (!sampler_) {
    sampler_.emplace(scene_->problem, at(), outcome_->uncertainty, scene_->data.knownNoise(),
                     seed_);
  }
  const int length = settings_.integer("draws");
  for (int i = drawsPerStep(); i > 0 && sampler_->length() < length; --i) sampler_->step();
}

int Fit::drawsPerStep() const {
  return std::clamp(4000 / static_cast<int>(scene_->problem.rows()), 1, 40);
}

bool Fit::hasBlownUp() const {
  return !(minimiser_.point().cost <= 1e12 * (history_.entries().front().record.cost + 1));
}

bool Fit::wantsPosterior() const {
  return settings_.flag("posterior") && outcome_ && outcome_->hasErrors() && outcome_->unit > 0 &&
         outcome_->uncertainty.undetermined.empty() && !scene_->freedom.free.empty();
}

const fitting::PosteriorSampler* Fit::sampler() const {
  return sampler_ && wantsPosterior() ? &*sampler_ : nullptr;
}

std::vector<Estimate> Fit::estimates() const {
  if (hasBlownUp()) return std::vector<Estimate>(at().size());
  return estimatesOf(*scene_, at(), outcome_.value_or(Outcome{}));
}

bool Fit::posteriorHasSettled() const {
  return std::ranges::all_of(marginals_, [](const Marginal& marginal) {
    return marginal.diagnostics.rHat < 1.01 && marginal.diagnostics.bulkEss > 400;
  });
}

Fit::Stage Fit::stage() const {
  if (!outcome_) return hasBlownUp() ? Stage::Diverged : Stage::Fitting;
  if (outcome_->traceable && outcome_->contouredPair != shownPair_) return Stage::Tracing;
  const bool drawn = sampler_ && sampler_->length() >= settings_.integer("draws");
  return wantsPosterior() && !drawn ? Stage::Sampling : Stage::Ended;
}

Status Fit::status() const {
  if (stage() == Stage::Diverged) return Status::Diverged;
  if (stage() != Stage::Ended) return Status::Running;
  return outcome_->isSound() && posteriorHasSettled() ? Status::Converged : Status::Finished;
}

// The first steps move the curve, and the later ones only its last digits.
double Fit::pace() const {
  if (stage() == Stage::Sampling) return settings_.number("draws") / drawsPerStep() / 7;
  if (stage() == Stage::Tracing) return 10;
  return usesDescent() ? 4 + 0.6 * minimiser_.steps() : std::max(1.3, 0.35 * minimiser_.steps());
}

}  // namespace converge::curve_fit
