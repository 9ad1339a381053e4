#pragma once

#include <memory>

#include "numerics/probability/law.h"

// Ways of turning uniform numbers into samples of another law. The inverse transform is
// Law::quantile.

namespace converge::probability {

struct Pair {
  double x = 0;
  double y = 0;
};

// Two independent standard normals from two uniform numbers in (0, 1).
Pair boxMuller(double u, double v);

// Proposes points evenly under the envelope M g(x), and keeps those under the density.
// g is uniform where a continuous law is bounded, and otherwise Cauchy, which cuts off no tail.
class RejectionSampler {
 public:
  struct Trial {
    Pair point;
    bool accepted = false;
    double sample = 0;
  };

  // M is `height` times what just covers the density.
  RejectionSampler(std::shared_ptr<const Law> target, double height);

  // False where no multiple of g covers the density.
  bool canCover() const;
  double envelope(double x) const { return multiple_ * proposal_->density(x); }
  // A discrete law's probabilities are spread over unit steps.
  double density(double x) const { return target_->density(sampleAt(x)); }
  // The expected share of accepted trials.
  double acceptance() const { return acceptance_; }
  Trial trial(Random& random) const;

 private:
  double sampleAt(double x) const;
  double ratio(double x) const;

  std::shared_ptr<const Law> target_;
  SharedLaw proposal_;
  double multiple_ = 0;
  double acceptance_ = 0;
};

}  // namespace converge::probability
