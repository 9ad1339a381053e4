#pragma once

#include "numerics/inference/significance.h"
#include "numerics/random/generator.h"

namespace converge::inference {

// An experiment like one that was made: the same test, sizes and deviations, on normal values or
// independent counts. Its `truth` is the real value of what H₀ is about. For counts it is Cohen's
// w = √(χ²/n), of a departure from H₀ in the direction that was observed.
class Design {
 public:
  // The test must be defined on the evidence.
  Design(const Hypothesis& hypothesis, const Evidence& evidence);

  double leastTruth() const;
  double greatestTruth() const;
  // The truth that lies this far from H₀, in deviations of one value or the like.
  double truthAtEffect(double effect) const;
  // What the interval of such an experiment should cover.
  double estimand(double truth) const;
  // Of the first sample, or of all counts.
  double size() const;

  // The chance of rejecting H₀, by the test's own assumptions. A second sample keeps its ratio.
  double power(double truth, double size) const;
  // The least size with this power; NaN if a thousand million is not enough.
  double sizeFor(double truth, double wantedPower) const;

  Evidence simulate(double truth, Random& random) const;

 private:
  CountTable probabilities(double truth) const;

  Hypothesis hypothesis_;
  Evidence evidence_;
  CountTable nullShares_;
  CountTable departure_;  // with w = 1
};

}  // namespace converge::inference
