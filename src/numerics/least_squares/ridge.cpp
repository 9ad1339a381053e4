#include "numerics/least_squares/ridge.h"

#include <cmath>
#include <utility>

#include "numerics/linear_algebra/graded_svd.h"

namespace converge::least_squares {

Ridge::Ridge(const Matrix& x, const Vector& noise, Index greatestRank) {
  GradedSvd svd(x, noise, greatestRank);
  while (!svd.done()) svd.step();
  values_ = svd.values();
  directions_ = svd.vectors();
  rotated_.resize(x.rows(), values_.size());
  for (Index k = 0; k < values_.size(); ++k) rotated_.col(k).noalias() = x * directions_.col(k);
}

// The penalty is more rows, √λ I against zeros. They are a triangle already, which takes the rest.
Vector Ridge::solve(const Vector& y, double lambda) const {
  const Index rank = values_.size();
  Matrix triangle = Matrix::Zero(rank + 1, rank + 1);
  triangle.diagonal().head(rank).setConstant(std::sqrt(lambda));
  Matrix rows(y.size(), rank + 1);
  rows.leftCols(rank) = rotated_;
  rows.col(rank) = y;
  absorbRows(triangle, std::move(rows));
  Vector along = triangle.col(rank).head(rank);
  triangle.topLeftCorner(rank, rank).triangularView<Eigen::Upper>().solveInPlace(along);
  return directions_ * along;
}

}  // namespace converge::least_squares
