#pragma once

#include "numerics/linear_algebra/matrix.h"

// The two loops in which a large eigenproblem spends its time, written for SIMD registers.

namespace converge {

// G ← G + AᵀA in the lower triangle. Entries above the diagonal are left undefined.
void addGram(Matrix& gram, const Matrix& a);

// A ← A − v wᵀ − w vᵀ, and then A u, in one pass over the lower triangle of a symmetric A.
// Only the rows and columns from `first` on take part, and their number must be even.
Vector updateAndMultiply(Matrix& a, Index first, const Vector& v, const Vector& w, const Vector& u);

}  // namespace converge
