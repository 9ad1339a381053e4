#pragma once

#include <deque>

#include "labs/linear-algebra/graph-spectra/subject.h"
#include "numerics/graphs/spectrum.h"
#include "numerics/graphs/vibration.h"

namespace converge::spectra {

// The springs on a graph, and their modes, which are still to be worked out.
struct SpringSystem {
  SpringSystem(const SharedSubject& graph, bool walls);

  SharedSubject subject;
  // Of each node. With walls, every mass is held by at least two springs.
  Vector wallSprings;
  Spectrum modes;
};

// The masses, let go from one mode or with one of them pulled aside, beside the exact solution.
class Motion {
 public:
  struct Sample {
    double time, displacement, exact;
  };

  Motion(std::shared_ptr<const SpringSystem> system, const Settings& settings);

  void step();

  double time() const { return timeStep_ * static_cast<double>(steps_); }
  const Vector& displacements() const { return vibration_.displacements(); }
  // The sum of the modes, each swinging at its own frequency.
  Vector exactDisplacements() const;
  // ω = √(λk/m), in radians a second.
  double frequencyOf(double eigenvalue) const { return std::sqrt(eigenvalue * stiffnessPerMass_); }
  // From the times at which the watched mass passed 0. NaN until it has.
  double measuredFrequency() const;
  double energy() const { return mass_ * vibration_.energyPerMass(); }
  double firstEnergy() const { return firstEnergy_; }

  // The one that starts furthest out.
  Node watched() const { return watched_; }
  // Its latest displacements.
  const std::deque<Sample>& trace() const { return trace_; }

 private:
  Vector modesNow() const;
  void record();

  std::shared_ptr<const SpringSystem> system_;
  double mass_, stiffnessPerMass_;
  Vibration vibration_;
  // How much of each mode the start holds.
  Vector amplitudes_;
  double firstEnergy_ = 0;
  Node watched_ = 0;
  double timeStep_;
  int substeps_;
  std::int64_t steps_ = 0;
  int passages_ = 0;
  double lastPassage_ = NAN;
  std::deque<Sample> trace_;
};

}  // namespace converge::spectra
