#pragma once

#include <cmath>
#include <numbers>

#include "numerics/linear_algebra/matrix.h"
#include "numerics/random/generator.h"

namespace converge {

inline Matrix randomMatrix(Index rows, Index columns, std::uint32_t seed = 1) {
  Random random(seed, 0);
  Matrix matrix(rows, columns);
  for (double& entry : matrix.reshaped()) entry = random.normal();
  return matrix;
}

// Columns 1 … count of the discrete cosine transform: orthonormal, and each of mean 0.
inline Matrix cosineBasis(Index rows, Index count) {
  Matrix basis(rows, count);
  for (Index j = 0; j < count; ++j) {
    for (Index i = 0; i < rows; ++i) {
      basis(i, j) = std::sqrt(2.0 / rows) * std::cos(std::numbers::pi * (i + 0.5) * (j + 1) / rows);
    }
  }
  return basis;
}

// The plain product, which compiles much faster than Eigen's blocked one.
inline Matrix product(const Matrix& a, const Matrix& b) { return a.lazyProduct(b); }

inline double distance(const Matrix& a, const Matrix& b) { return (a - b).cwiseAbs().maxCoeff(); }

}  // namespace converge
