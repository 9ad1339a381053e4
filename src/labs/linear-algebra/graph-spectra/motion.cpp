#include "labs/linear-algebra/graph-spectra/motion.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "labs/linear-algebra/graph-spectra/presentation.h"

namespace converge::spectra {
namespace {

constexpr std::size_t kTraceLength = 1300;
constexpr double kLongestStep = 0.05;
// In radians of the fastest motion that is present: for the eye, and for the integrator, whose
// frequencies are then too high by ω²Δt²/24, about a millionth.
constexpr double kTurnPerStep = 0.3;
constexpr double kTurnPerSubstep = 0.005;
// Rounding stirs every mode a little, and none may be near the limit of stability, which is 2.
constexpr double kMostTurnOfAnyMode = 0.5;

Vector wallSpringsOf(const Graph& graph, bool walls) {
  Vector springs = Vector::Zero(graph.size());
  for (Node node = 0; walls && node < graph.size(); ++node) {
    springs[node] = std::max(0.0, 2.0 - graph.out.degree(node));
  }
  return springs;
}

Matrix stiffnessMatrix(const Graph& graph, const Vector& wallSprings) {
  Matrix stiffness = laplacianMatrix(graph);
  stiffness.diagonal() += wallSprings;
  return stiffness;
}

// The largest is 1.
Vector firstDisplacements(const SpringSystem& system, const Settings& settings) {
  const Subject& subject = *system.subject;
  if (settings.text("start") == "pluck") {
    return Vector::Unit(subject.size(), subject.nodeNamedBy(settings, "plucked", 0));
  }
  const Vector mode = system.modes.vectors().col(chosenMode(subject, settings));
  return mode / mode.lpNorm<Eigen::Infinity>();
}

}  // namespace

SpringSystem::SpringSystem(const SharedSubject& graph, bool walls)
    : subject(graph),
      wallSprings(wallSpringsOf(graph->graph, walls)),
      modes(stiffnessMatrix(graph->graph, wallSprings), Spectrum::Order::Rising) {}

Motion::Motion(std::shared_ptr<const SpringSystem> system, const Settings& settings)
    : system_(std::move(system)),
      mass_(settings.number("mass")),
      stiffnessPerMass_(settings.number("stiffness") / mass_),
      vibration_(system_->subject->graph, system_->wallSprings, stiffnessPerMass_,
                 firstDisplacements(*system_, settings)),
      amplitudes_(displacements().size()) {
  const auto& eigenvalues = system_->modes.values();
  double fastest = 0;
  for (Index mode = 0; mode < amplitudes_.size(); ++mode) {
    amplitudes_[mode] = system_->modes.vectors().col(mode).dot(displacements());
    if (std::abs(amplitudes_[mode]) < 1e-9) continue;
    fastest = frequencyOf(eigenvalues[mode]);
    firstEnergy_ += mass_ * std::pow(fastest * amplitudes_[mode], 2) / 2;
  }
  while (std::abs(displacements()[watched_]) < 1 - 1e-9) ++watched_;
  timeStep_ = std::min(kLongestStep, kTurnPerStep / fastest);
  const double perSecond =
      std::max(fastest / kTurnPerSubstep, frequencyOf(eigenvalues.back()) / kMostTurnOfAnyMode);
  substeps_ = std::max(1, static_cast<int>(std::ceil(timeStep_ * perSecond)));
  record();
}

void Motion::step() {
  const double substep = timeStep_ / substeps_;
  for (int taken = 0; taken < substeps_; ++taken) {
    const double before = displacements()[watched_];
    vibration_.advance(substep);
    const double after = displacements()[watched_];
    if ((before < 0) == (after < 0)) continue;
    ++passages_;
    lastPassage_ = time() + substep * (taken + before / (before - after));
  }
  ++steps_;
  record();
}

// A cosine first passes 0 after a quarter of a turn, and then after every half.
double Motion::measuredFrequency() const {
  return std::numbers::pi * (passages_ - 0.5) / lastPassage_;
}

Vector Motion::modesNow() const {
  Vector now = amplitudes_;
  for (Index mode = 0; mode < now.size(); ++mode) {
    now[mode] *= std::cos(frequencyOf(system_->modes.values()[mode]) * time());
  }
  return now;
}

Vector Motion::exactDisplacements() const {
  const Vector now = modesNow();
  Vector sum = Vector::Zero(now.size());
  for (Index mode = 0; mode < now.size(); ++mode)
    sum += now[mode] * system_->modes.vectors().col(mode);
  return sum;
}

void Motion::record() {
  if (trace_.size() == kTraceLength) trace_.pop_front();
  trace_.push_back(
      {time(), displacements()[watched_], system_->modes.vectors().row(watched_).dot(modesNow())});
}

}  // namespace converge::spectra
