#include "labs/fitting/overfitting/scan.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/random/generator.h"

namespace converge::overfitting {
namespace {

constexpr int kPathPlaces = 50;
// Descent is drawn on a logarithmic axis, so each step makes a share more iterations than the last.
constexpr double kIterationGrowth = 0.15;
constexpr double kMultiplicationsPerStep = 1e7;
constexpr double kTolerance = 1e-9;
// Early stopping waits until the run is this many times as long as it was at its best.
constexpr double kPatience = 10;

Knob knobOf(const std::string& experiment) {
  if (experiment == "path") return Knob::Lambda;
  if (experiment == "double-descent") return Knob::Features;
  return experiment == "descent" ? Knob::Iterations : Knob::Degree;
}

// Close together where d is small, and where it is near the number of rows.
Numbers featureCounts(Index size, Index rows) {
  Numbers counts;
  for (Index d = 0; d < size; d += 1 + std::min(d, std::abs(d - rows)) / 5) counts.push_back(d);
  counts.push_back(size);
  return counts;
}

// A path that rounding sends round in circles gives no weights.
Vector lassoWeights(least_squares::LassoPath& path, double lambda) {
  constexpr int kMostKnots = 5000;
  for (int knots = 0; path.nextKnot() > lambda; ++knots) {
    if (knots == kMostKnots) return path.weights(lambda) * NAN;
    path.passKnot();
  }
  return path.weights(lambda);
}

}  // namespace

Scan::Scan(SharedDesign design, const Settings& settings, std::uint32_t seed)
    : design_(std::move(design)),
      knob_(knobOf(settings.text("experiment"))),
      lambda_(settings.number("lambda")),
      lasso_(settings.isShown("penalty") && settings.text("penalty") == "lasso"),
      stopsEarly_(settings.flag("early_stopping")),
      mostIterations_(settings.number("max_iterations")) {
  if (knob_ == Knob::Degree) {
    for (int degree = 0; degree <= design_->degree; ++degree) plan_.push_back(degree);
  } else if (knob_ == Knob::Features) {
    plan_ = featureCounts(design_->size(), std::ssize(design_->rows[Training]) - 1);
  } else {
    ridge_ = std::make_shared<const least_squares::Ridge>(
        design_->ridgeOf(design_->trainingFeatures(design_->size())));
    knob_ == Knob::Lambda ? planPath() : beginDescent(settings, seed);
  }
  record();
}

// From a λ that holds every weight at or near 0, down to the λ of the settings.
void Scan::planPath() {
  const auto& values = ridge_->singularValues();
  double top = values.size() > 0 ? 100 * values[0] * values[0] : 1;
  double floor = values.size() > 0 ? std::pow(values[values.size() - 1], 2) / 100 : 0;
  if (lasso_) {
    path_.emplace(design_->trainingFeatures(design_->size()), design_->trainingTarget(),
                  design_->noise(design_->size()));
    if (path_->nextKnot() > 0) top = 1.2 * path_->nextKnot();
    floor = top / (design_->degree > 1 ? 1e6 : 1e3);
  }
  top = std::max(top, 10 * lambda_);
  const double bottom = lambda_ > 0 ? lambda_ : std::max(floor, 1e-14 * top);
  for (int i = 0; i < kPathPlaces; ++i) {
    plan_.push_back(top * std::pow(bottom / top, static_cast<double>(i) / kPathPlaces));
  }
  plan_.push_back(lambda_);
}

void Scan::beginDescent(const Settings& settings, std::uint32_t seed) {
  const Index size = design_->size();
  const double spread =
      settings.number("start_size") * std::sqrt(design_->error(Training, {}) / size);
  Random random(seed, 1);
  Vector start(size);
  for (double& weight : start) weight = spread * random.normal();
  descent_.emplace(design_->trainingFeatures(size), design_->trainingTarget(), *ridge_, lambda_,
                   settings.number("learning_rate"), start);
  const double last = descent_->predictedDistance(mostIterations_);
  while (descent_->predictedDistance(expectedIterations_) - last >
         kTolerance * descent_->target().norm()) {
    expectedIterations_ *= 2;
  }
}

void Scan::descend() {
  const auto done = static_cast<double>(descent_->steps());
  const auto cells = static_cast<double>(design_->trainingTarget().size() * design_->size());
  const double count = std::ceil(std::min(
      {kIterationGrowth * (done + 1), kMultiplicationsPerStep / cells, mostIterations_ - done}));
  for (int i = 0; i < count; ++i) descent_->step();
}

Vector Scan::fit(Index features) const {
  if (features == 0) return {};
  const Matrix x = design_->trainingFeatures(features);
  if (!lasso_ || lambda_ == 0) return design_->ridgeOf(x).solve(design_->trainingTarget(), lambda_);
  least_squares::LassoPath path(x, design_->trainingTarget(), design_->noise(features));
  return lassoWeights(path, lambda_);
}

Vector Scan::nextWeights(double setting) {
  if (descent_) return descent_->weights();
  if (path_ && setting > 0) return lassoWeights(*path_, setting);
  if (ridge_) return ridge_->solve(design_->trainingTarget(), setting);
  return fit(static_cast<Index>(setting) * (knob_ == Knob::Degree ? design_->width() : 1));
}

void Scan::record() {
  Model model{descent_ ? static_cast<double>(descent_->steps()) : plan_[steps_]};
  model.weights = nextWeights(model.setting);
  for (const auto part : kParts) model.errors[part] = design_->error(part, model.weights);
  // A gain that is only rounding does not justify a more flexible model.
  const double margin = 1e-20 * design_->error(Training, {});
  if (steps_ == 0 || model.errors[Validation] < (1 - 1e-9) * best_.errors[Validation] - margin) {
    best_ = model;
  }
  models_.add(steps_, std::move(model));
}

void Scan::step() {
  if (descent_) descend();
  ++steps_;
  record();
}

bool Scan::stoppedEarly() const {
  return descent_ && stopsEarly_ && present().setting >= kPatience * std::max(best_.setting, 3.0);
}

Status Scan::status() const {
  if (!descent_) return steps_ + 1 == std::ssize(plan_) ? Status::Converged : Status::Running;
  if (descent_->remainingDistance() <= kTolerance * descent_->target().norm()) {
    return Status::Converged;
  }
  const bool ended = stoppedEarly() || present().setting >= mostIterations_;
  return ended ? Status::Finished : Status::Running;
}

double Scan::expectedSteps() const {
  if (!descent_) return static_cast<double>(plan_.size());
  const double steps = std::log1p(kIterationGrowth * expectedIterations_) / kIterationGrowth;
  return stopsEarly_ ? std::min(steps, 35.0) : steps;
}

bool Scan::isQuick() const {
  const auto size = static_cast<double>(design_->size());
  const auto cells = size * static_cast<double>(design_->trainingTarget().size());
  if (descent_) return cells * expectedIterations_ <= 1e8;
  return cells * size <= 2e6;
}

std::string Scan::targetName() const {
  if (lambda_ > 0) return "the ridge solution";
  return ridge_->singularValues().size() < design_->size() ? "the minimum-norm solution"
                                                           : "the least-squares solution";
}

double Scan::distanceOf(const Model& model) const {
  return descent_ ? (model.weights - descent_->target()).norm() / descent_->target().norm() : NAN;
}

double Scan::expectedError(double features) const {
  const auto& simulation = design_->simulation;
  if (knob_ != Knob::Features || lambda_ > 0 || !simulation || design_->isWave()) return NAN;
  const auto columns = static_cast<int>(features);
  const auto rows = static_cast<double>(design_->rows[Training].size());
  return expectedTestError(*simulation, columns, rows);
}

}  // namespace converge::overfitting
