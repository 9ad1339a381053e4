#pragma once

#include <cmath>
#include <cstdint>

#include "numerics/optimization/update_rules.h"

namespace converge::optimization {

struct Stopping {
  double tolerance = 0;  // ε
  std::int64_t maxSteps = 0;
  bool operator==(const Stopping&) const = default;
};

enum class Outcome {
  Running,
  Minimum,
  LocalMinimum,  // there is a lower one
  Saddle,
  Maximum,
  Flat,  // the gradient is below ε, away from any minimum
  NoMinimum,
  Diverged,
  Oscillating,  // it moves, but gets no closer
  Noise,        // the same, because the gradients are random
  Stalled,      // its steps are lost in rounding
  StepLimit,
};

// Tells when a run has stopped gaining. It compares the worst of each stretch of steps, so that
// neither a swing nor a lucky step misleads it.
class ProgressWatch {
 public:
  void add(double loss, double slope, int stretchLength);
  bool hasStopped() const { return idleStretches_ >= 3; }

 private:
  struct Worst {
    double loss, slope;
  };
  Worst present_{-INFINITY, 0};
  Worst record_{INFINITY, INFINITY};
  int steps_ = 0;
  int idleStretches_ = 0;
};

// One optimiser on one objective: it takes steps, and judges where they have led.
class Descent {
 public:
  Descent(SharedObjective objective, const Vector& start, const Tuning& tuning,
          const Stopping& stopping, const Random& random);

  void step();
  // After either change a run that had stopped may go on, unless it has diverged.
  void retune(const Tuning& tuning, const Stopping& stopping);
  // Goes on from the same place and speed, given in the new objective's coordinates.
  void moveTo(SharedObjective objective, const Vector& w, const Vector& previous);

  const Objective& objective() const { return *objective_; }
  const Tuning& tuning() const { return tuning_; }
  const Stopping& stopping() const { return stopping_; }
  const Iterate& iterate() const { return at_; }
  std::int64_t steps() const { return steps_; }
  Outcome outcome() const { return outcome_; }
  double loss() const { return loss_; }
  double slope() const { return slope_; }
  // The point without a finite loss or gradient that ended the run; empty if there is none.
  const Vector& refused() const { return refused_; }
  double searchedRate() const { return memory_.searchedRate; }

 private:
  bool arriveAt(const Vector& w, const Vector& previous);
  void judge();
  Outcome verdict() const;
  Outcome flatVerdict() const;
  Outcome surveyedVerdict() const;
  Outcome idleVerdict() const;
  bool hasRunAway() const;
  bool isAboveLimit() const;

  SharedObjective objective_;
  Tuning tuning_;
  Stopping stopping_;
  RuleMemory memory_;
  Iterate at_;
  Vector refused_;
  double loss_ = 0;
  double slope_ = 0;
  double firstLoss_ = 0;
  std::int64_t steps_ = 0;
  std::int64_t stepsAtChange_ = 0;
  ProgressWatch progress_;
  Outcome outcome_ = Outcome::Running;
};

}  // namespace converge::optimization
