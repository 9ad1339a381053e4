#include "numerics/imaging/sparse_least_squares.h"

#include <cmath>
#include <utility>

namespace converge::imaging {
namespace {

Vector times(const SparseMatrix* matrix, const Vector& v) { return *matrix * v; }
Vector transposeTimes(const SparseMatrix* matrix, const Vector& v) {
  return matrix->transpose() * v;
}

}  // namespace

SparseLeastSquares::SparseLeastSquares(PenalisedSystem system, Vector start, bool conjugate)
    : system_(std::move(system)),
      conjugate_(conjugate),
      w_(std::move(start)),
      residual_(system_.y - times(system_.x, w_)),
      direction_(downhill()),
      squaredSlope_(direction_.squaredNorm()),
      squaredSlopeAtZero_(transposeTimes(system_.x, system_.y).squaredNorm()) {}

// Xᵀ(y − Xw) − λPᵀPw
Vector SparseLeastSquares::downhill() const {
  const auto& [x, penalty, y, lambda] = system_;
  return transposeTimes(x, residual_) - lambda * transposeTimes(penalty, times(penalty, w_));
}

void SparseLeastSquares::step() {
  if (squaredSlope_ == 0) return;
  const auto& [x, penalty, y, lambda] = system_;
  const Vector change = times(x, direction_);
  const double curvature = change.squaredNorm() + lambda * times(penalty, direction_).squaredNorm();
  const double length = squaredSlope_ / curvature;
  w_ += length * direction_;
  residual_ -= length * change;

  const Vector slope = downhill();
  const double before = std::exchange(squaredSlope_, slope.squaredNorm());
  direction_ = slope + (conjugate_ ? squaredSlope_ / before : 0) * direction_;
}

double SparseLeastSquares::loss() const {
  return residual_.squaredNorm() + system_.lambda * times(system_.penalty, w_).squaredNorm();
}

double SparseLeastSquares::gradientLeft() const {
  return squaredSlope_ == 0 ? 0 : std::sqrt(squaredSlope_ / squaredSlopeAtZero_);
}

}  // namespace converge::imaging
