#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

namespace converge {

// Judges how far PageRank's scores are from their limit, over steps with one value of ε.
// All distances are sums of absolute differences.
class PageRankMonitor {
 public:
  enum class Verdict {
    Moving,
    Proven,       // the error bound is within the tolerance
    Settled,      // only rounding is left and, at the observed rate, the error is within it too
    Rounding,     // only rounding is left, and that may exceed the tolerance
    Oscillating,  // the scores repeat for ever, which takes ε = 0
  };

  // Without jumps, the scores end up repeating after `period` steps (see Traps).
  PageRankMonitor(double epsilon, std::uint32_t period);

  void observe(double residual, const std::vector<double>& scores);

  Verdict verdict(double tolerance) const;
  // From 0 after the first step to 1 at a verdict, evenly in the digits gained.
  double progress(double tolerance) const;

  std::int64_t steps() const { return steps_; }
  // The numbers below are NaN until there are steps enough.
  double residual() const { return residual_; }
  // Each step shrinks the residual by 1 − ε or more, so it is at most the first one × (1 − ε)ᵗ.
  double residualBound() const;
  // All later steps add up to at most residual × (1 − ε)/ε. NaN at ε = 0.
  double errorBound() const;
  // The factor per step during the latest hundredfold fall of the residual. It tends to |λ₂|.
  double rate() const { return rate_; }

 private:
  struct Mark {
    std::int64_t step = 0;
    double value = INFINITY;
  };

  void measureRate();
  void watchForRest(double change);

  double epsilon_;
  std::uint32_t period_;
  std::int64_t steps_ = 0;
  double firstResidual_ = NAN;
  double residual_ = NAN;
  double rate_ = NAN;
  bool rateIsProvisional_ = true;
  Mark rateSince_;
  std::vector<double> periodAgo_;
  Mark leastChange_;  // over one period
  bool atRest_ = false;
};

// The residual at which the error bound meets the tolerance.
inline double residualToStopAt(double epsilon, double tolerance) {
  return tolerance * epsilon / (1 - epsilon);
}

}  // namespace converge
