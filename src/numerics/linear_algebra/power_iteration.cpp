#include "numerics/linear_algebra/power_iteration.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "numerics/linear_algebra/eigen_iteration.h"

namespace converge {

PowerIteration::PowerIteration(std::shared_ptr<const Matrix> a, double shift, Vector start)
    : a_(std::move(a)), shift_(shift), columnLengths_(a_->cols()), triangle_(1, 1) {
  for (Index j = 0; j < a_->cols(); ++j) columnLengths_[j] = a_->col(j).norm() + std::abs(shift);
  start /= start.cwiseAbs().maxCoeff();
  basis_ = start / start.norm();
  multiply();
  change_ = INFINITY;
}

void PowerIteration::step() {
  if (isAnnihilated()) return;
  basis_.rightCols<1>() = product_;
  orthonormalise(basis_, basis_.cols() - 1);
  multiply();
}

PowerIteration PowerIteration::deflated(const Vector& start) const {
  PowerIteration next = *this;
  const Index found = basis_.cols();
  next.basis_.conservativeResize(Eigen::NoChange, found + 1);
  next.triangle_.conservativeResize(found + 1, found + 1);
  next.triangle_.row(found).setZero();
  next.basis_.col(found) = start;
  orthonormalise(next.basis_, found);
  next.multiply();
  next.change_ = INFINITY;
  return next;
}

void PowerIteration::multiply() {
  const Index last = basis_.cols() - 1;
  const Vector w = vector();
  product_.noalias() = *a_ * w;
  for (Index j = 0; j <= last; ++j) {
    triangle_(j, last) = basis_.col(j).dot(product_);
    if (j < last) product_ -= triangle_(j, last) * basis_.col(j);
  }
  change_ = std::abs(triangle_(last, last) - estimate_);
  estimate_ = triangle_(last, last);
  residual_ = (product_ - estimate_ * w).norm();
  product_ -= shift_ * w;
  rounding_ = 8 * std::numeric_limits<double>::epsilon() * columnLengths_.dot(w.cwiseAbs());
}

// Solves (μI − R)y = 0 upwards from y = 1 in the last place, and gives [Q w] y.
Vector PowerIteration::eigenvector() const {
  constexpr double kSameEigenvalue = 1e-8;
  constexpr double kNegligibleCoupling = 1e-5;
  const Index last = basis_.cols() - 1;
  Vector y = Vector::Unit(last + 1, last);
  for (Index i = last - 1; i >= 0; --i) {
    double coupling = 0;
    for (Index j = i + 1; j <= last; ++j) coupling += triangle_(i, j) * y[j];
    const double gap = estimate_ - triangle_(i, i);
    if (std::abs(gap) > kSameEigenvalue * std::abs(estimate_) + rounding_) {
      y[i] = coupling / gap;
    } else if (std::abs(coupling) > kNegligibleCoupling * columnLengths_.maxCoeff()) {
      return Vector::Constant(basis_.rows(), NAN);
    }
  }
  const Vector v = basis_ * y;
  return v * (leadingSign(v) / v.norm());
}

double leadingSign(const Vector& vector) {
  const double size = vector.cwiseAbs().maxCoeff() * (1 - 1e-6);
  const auto leading =
      std::find_if(vector.begin(), vector.end(), [&](double x) { return std::abs(x) >= size; });
  return leading != vector.end() && *leading < 0 ? -1 : 1;
}

}  // namespace converge
