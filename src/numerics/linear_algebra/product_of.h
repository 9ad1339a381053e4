#pragma once

#include "numerics/kernels/product.h"
#include "numerics/linear_algebra/matrix.h"

namespace converge {

// A B by our own kernel. By columns it lies in memory as BᵀAᵀ does by rows.
inline Matrix productOf(const Matrix& a, const Matrix& b) {
  const auto transposed = [](const Matrix& m) {
    return kernels::View<double>{m.data(), static_cast<int>(m.cols()), static_cast<int>(m.rows())};
  };
  Matrix product = Matrix::Zero(a.rows(), b.cols());
  kernels::addProduct(product.data(), transposed(b), transposed(a));
  return product;
}

}  // namespace converge
