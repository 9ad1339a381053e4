#pragma once

#include <complex>
#include <vector>

#include "numerics/linear_algebra/matrix.h"

namespace converge {

using Eigenvalues = std::vector<std::complex<double>>;

// The eigenvalues of any square matrix of finite numbers, by falling modulus; of a conjugate pair,
// the one above the real axis comes first. It takes about 10 n³ operations, in one call.
//
// A real eigenvalue has an imaginary part of exactly 0, unless it is repeated: rounding can split
// one that has m copies but a single eigenvector into a ring of radius (10⁻¹⁶)^(1/m).
Eigenvalues generalEigenvalues(const Matrix& square);

// Into the order above.
void sortByModulus(Eigenvalues& values);

}  // namespace converge
