#pragma once

#include "numerics/linear_algebra/matrix.h"

// The dense factorisations that the optimisers need, instantiated once.

namespace converge::optimization {

// Of a symmetric matrix, rising.
Vector eigenvalues(const Matrix& symmetric);

// Solves Hx = b for a symmetric H of any sign, leaving out directions in which H vanishes.
Vector solveSymmetric(const Matrix& symmetric, const Vector& b);

// The square R of A = QR. A has at least as many rows as columns.
Matrix triangularFactor(const Matrix& tall);

// The X that minimises ‖AX − B‖, for an A of full column rank.
Matrix leastSquares(const Matrix& tall, const Matrix& b);

struct SingularSystem {
  Vector values;  // falling
  Matrix rightVectors;
};

SingularSystem singularSystem(const Matrix& square);

}  // namespace converge::optimization
