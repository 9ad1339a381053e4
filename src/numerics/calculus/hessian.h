#pragma once

#include <vector>

#include "numerics/calculus/plane_function.h"

namespace converge::calculus {

// The eigenvalues of a Hessian. One that rounding cannot tell from zero is zero.
struct PrincipalCurvatures {
  explicit PrincipalCurvatures(const Eigen::Matrix2d& hessian);

  double least, greatest;
  // A unit eigenvector of the greatest.
  Place direction;
};

// The places where ∇f = 0 and the Hessian is invertible, as far as Newton's method finds them from
// a grid of starts. From left to right.
std::vector<Place> criticalPoints(const PlaneFunction& f, const Rectangle& region);

}  // namespace converge::calculus
