#include "numerics/least_squares/lasso_path.h"

#include <Eigen/Jacobi>
#include <algorithm>
#include <cmath>
#include <utility>

namespace converge::least_squares {

LassoPath::LassoPath(const Matrix& x, const Vector& y, Vector noise)
    : rotated_(x.rows(), x.cols() + 1), noise_(std::move(noise)), signs_(Vector::Zero(x.cols())) {
  rotated_.leftCols(x.cols()) = x;
  rotated_.col(x.cols()) = y;
  knot_.level = INFINITY;
  findKnot();
}

// Clears the entry below (row, column).
void LassoPath::rotate(Index row, Index column) {
  Eigen::JacobiRotation<double> rotation;
  rotation.makeGivens(rotated_(row, column), rotated_(row + 1, column));
  rotated_.applyOnTheLeft(row, row + 1, rotation.adjoint());
}

void LassoPath::passKnot() {
  signs_[knot_.column] = knot_.sign;
  if (knot_.sign != 0) {
    for (Index row = rotated_.rows() - 2; row >= std::ssize(used_); --row)
      rotate(row, knot_.column);
    used_.push_back(knot_.column);
  } else {
    const auto after = used_.erase(std::ranges::find(used_, knot_.column));
    for (Index row = after - used_.begin(); row < std::ssize(used_); ++row) rotate(row, used_[row]);
  }
  findKnot();
}

// At the minimum, xⱼ · r is ±λ/2 for each column in use, and lies between those for the others.
void LassoPath::findKnot() {
  const auto count = std::ssize(used_);
  const Index rest = rotated_.rows() - count;
  const Vector y = rotated_.col(signs_.size());
  Matrix triangle(count, count);
  Vector tilt(count);
  for (Index k = 0; k < count; ++k) {
    triangle.col(k) = rotated_.col(used_[k]).head(count);
    tilt[k] = (signs_[used_[k]] - triangle.col(k).head(k).dot(tilt.head(k))) / triangle(k, k);
  }
  free_ = y.head(count);
  pull_ = tilt;
  for (auto* vector : {&free_, &pull_})
    triangle.triangularView<Eigen::Upper>().solveInPlace(*vector);

  const double last = std::exchange(knot_, {}).level;
  const auto consider = [&](Knot knot) {
    if (knot.level > knot_.level) knot_ = knot;
  };
  for (Index k = 0; k < count; ++k) {
    if (free_[k] * signs_[used_[k]] < 0) consider({free_[k] / pull_[k], used_[k], 0});
  }
  for (Index j = 0; j < signs_.size(); ++j) {
    const auto column = rotated_.col(j);
    if (signs_[j] != 0 || column.tail(rest).norm() <= noise_[j]) continue;
    const double match = column.tail(rest).dot(y.tail(rest));
    if (std::abs(match) <= 1e-15 * column.tail(rest).norm() * y.norm()) continue;
    const double sign = std::copysign(1, match);
    consider({std::abs(match) / (1 - sign * column.head(count).dot(tilt)), j, sign});
  }
  knot_.level = std::min(knot_.level, last);
}

Vector LassoPath::weights(double lambda) const {
  Vector w = Vector::Zero(signs_.size());
  for (Index k = 0; k < std::ssize(used_); ++k) w[used_[k]] = free_[k] - lambda / 2 * pull_[k];
  return w;
}

}  // namespace converge::least_squares
