#pragma once

#include "numerics/linear_algebra/tridiagonal.h"

// Single eigenvalues of a tridiagonal matrix of order one, at a few operations a row.

namespace converge::random_matrices {

// The number of eigenvalues above x, by Sturm's count of positive pivots in T − xI.
Index countAbove(const Tridiagonal& matrix, double x);

// The largest eigenvalue for place 0, the next for 1, and so on.
double eigenvalueAt(const Tridiagonal& matrix, Index place);

struct Eigenpair {
  double value = 0;
  Vector vector;  // of length 1
};

// The entries beside the diagonal must not be negative.
Eigenpair topPair(const Tridiagonal& matrix);

}  // namespace converge::random_matrices
