#pragma once

#include "numerics/linear_algebra/matrix.h"

namespace converge::classification {

// Solves HX = B for a positive semi-definite H, of which it reads the lower triangle. Where
// rounding has made H singular, the directions that are lost get next to no share of X.
class Cholesky {
 public:
  explicit Cholesky(Matrix symmetric);

  Matrix solve(Matrix b) const;
  // False if the curvature in some direction is lost in the rounding of the others.
  bool isResolved() const { return resolved_; }

 private:
  // Gives H a unit diagonal.
  Vector scales_;
  Matrix lower_;
  bool resolved_ = false;
};

}  // namespace converge::classification
