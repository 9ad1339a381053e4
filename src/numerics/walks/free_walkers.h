#pragma once

#include <vector>

#include "numerics/walks/estimate.h"
#include "numerics/walks/step_law.h"

namespace converge::walks {

struct WalkRules {
  StepLaw law = StepLaw::Gaussian;
  int dimensions = 1;
  double stepSize = 1;
  double timeStep = 1;

  // Var(Δ)/2τ, where the steps have a variance.
  double diffusion() const { return stepSize * stepSize / (2 * timeStep); }
};

// Independent walkers that start at the origin: x(t + τ) = x(t) + Δ along each axis.
class FreeWalkers {
 public:
  FreeWalkers(const WalkRules& rules, std::size_t count, const Random& random);

  void step();

  int steps() const { return steps_; }
  double time() const { return steps_ * rules_.timeStep; }
  const std::vector<double>& x() const { return x_; }
  // Zero in one dimension.
  const std::vector<double>& y() const { return y_; }

  Estimate meanSquare() const;
  // The least-squares D in ⟨r²⟩ = 2dDt. The points of that curve are correlated, so the line is
  // fitted to each walker, and the error comes from the scatter between walkers.
  Estimate fittedDiffusion() const;
  // The median of |x|, which exists for every law.
  Estimate medianDistance() const;

 private:
  double square(std::size_t walker) const {
    return x_[walker] * x_[walker] + y_[walker] * y_[walker];
  }
  double squareSkewness() const;

  WalkRules rules_;
  Random random_;
  int steps_ = 0;
  std::vector<double> x_, y_;
  // Σ t r² for each walker, and Σ t².
  std::vector<double> timesSquares_;
  double squaredTimes_ = 0;
};

}  // namespace converge::walks
