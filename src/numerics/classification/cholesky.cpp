#include "numerics/classification/cholesky.h"

#include <cmath>

namespace converge::classification {
namespace {

constexpr double kLeastPivot = 1e-15;
constexpr double kResolvedPivot = 1e-13;

}  // namespace

Cholesky::Cholesky(Matrix symmetric) : scales_(symmetric.rows()), resolved_(true) {
  lower_.swap(symmetric);
  const Index size = lower_.rows();
  for (Index j = 0; j < size; ++j) scales_[j] = lower_(j, j) > 0 ? 1 / std::sqrt(lower_(j, j)) : 1;
  for (Index j = 0; j < size; ++j) {
    auto column = lower_.col(j).tail(size - j);
    column = column.cwiseProduct(scales_.tail(size - j)) * scales_[j];
    const Vector row = lower_.row(j).head(j);
    column.noalias() -= lower_.bottomLeftCorner(size - j, j) * row;
    resolved_ = resolved_ && column[0] > kResolvedPivot;
    if (column[0] > kLeastPivot) {
      column /= std::sqrt(column[0]);
    } else {
      column.setZero();
      column[0] = 1;
    }
  }
}

Matrix Cholesky::solve(Matrix b) const {
  const Index size = lower_.rows();
  for (auto x : b.colwise()) {
    x = x.cwiseProduct(scales_);
    for (Index j = 0; j < size; ++j) {
      x[j] /= lower_(j, j);
      x.tail(size - j - 1) -= x[j] * lower_.col(j).tail(size - j - 1);
    }
    for (Index j = size - 1; j >= 0; --j) {
      x[j] = (x[j] - lower_.col(j).tail(size - j - 1).dot(x.tail(size - j - 1))) / lower_(j, j);
    }
    x = x.cwiseProduct(scales_);
  }
  return b;
}

}  // namespace converge::classification
