#pragma once

#include "numerics/imaging/penalised_system.h"

namespace converge::imaging {

// Conjugate gradients for least squares (CGLS). A step multiplies once by X and once by Xᵀ, and
// XᵀX is never formed. From zero and with λ = 0, it tends to the solution of least norm.
class SparseLeastSquares {
 public:
  // Without conjugate directions it is steepest descent, with an exact line search.
  SparseLeastSquares(PenalisedSystem system, Vector start, bool conjugate);

  void step();

  const PenalisedSystem& system() const { return system_; }
  const Vector& w() const { return w_; }
  // y − Xw
  const Vector& residual() const { return residual_; }
  double loss() const;
  // The length of the gradient, as a share of its length at w = 0.
  double gradientLeft() const;

 private:
  Vector downhill() const;

  PenalisedSystem system_;
  bool conjugate_;
  Vector w_, residual_, direction_;
  double squaredSlope_, squaredSlopeAtZero_;
};

}  // namespace converge::imaging
