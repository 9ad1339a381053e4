#include "numerics/linear_algebra/tridiagonal.h"

#include <Eigen/Eigenvalues>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "numerics/linear_algebra/kernels.h"

namespace converge {

Vector Tridiagonal::times(const Vector& x) const {
  const Index links = beside.size();
  Vector product = diagonal.cwiseProduct(x);
  product.head(links) += beside.cwiseProduct(x.tail(links));
  product.tail(links) += beside.cwiseProduct(x.head(links));
  return product;
}

// Gaussian elimination with row exchanges, which add a second band above the diagonal.
Vector Tridiagonal::solveShifted(double shift, Vector b) const {
  const Index n = size();
  const auto nonZero = [&](double pivot) {
    return pivot != 0 ? pivot : shift * std::numeric_limits<double>::epsilon();
  };
  Vector pivot = shift - diagonal.array();
  Vector above = Vector::Zero(n);
  Vector farAbove = Vector::Zero(n);
  above.head(n - 1) = -beside;
  for (Index i = 0; i + 1 < n; ++i) {
    double below = -beside[i];
    if (std::abs(below) > std::abs(pivot[i])) {
      std::swap(pivot[i], below);
      std::swap(above[i], pivot[i + 1]);
      std::swap(farAbove[i], above[i + 1]);
      std::swap(b[i], b[i + 1]);
    }
    const double factor = below / nonZero(pivot[i]);
    pivot[i + 1] -= factor * above[i];
    above[i + 1] -= factor * farAbove[i];
    b[i + 1] -= factor * b[i];
  }
  double next = 0;
  double afterNext = 0;
  for (Index i = n - 1; i >= 0; --i) {
    b[i] = (b[i] - above[i] * next - farAbove[i] * afterNext) / nonZero(pivot[i]);
    afterNext = std::exchange(next, b[i]);
  }
  return b;
}

Vector Tridiagonal::eigenvalues() const {
  // Eigen's test for a negligible entry expects entries of order one.
  const double scale = std::max(diagonal.lpNorm<Eigen::Infinity>(), beside.norm());
  if (scale == 0) return diagonal;
  Eigen::SelfAdjointEigenSolver<Matrix> solver;
  solver.computeFromTridiagonal(diagonal / scale, beside / scale, Eigen::EigenvaluesOnly);
  if (solver.info() != Eigen::Success) throw std::runtime_error("The QR algorithm did not settle.");
  return scale * solver.eigenvalues().reverse();
}

TridiagonalReduction::TridiagonalReduction(Matrix symmetric)
    : matrix_(std::move(symmetric)),
      taus_(matrix_.rows() - 1),
      result_{Vector(matrix_.rows()), Vector(matrix_.rows() - 1)},
      v_(Vector::Zero(matrix_.rows())),
      w_(Vector::Zero(matrix_.rows())) {}

void TridiagonalReduction::step() {
  const Index n = matrix_.rows();
  const Index k = next_++;
  const Index rest = n - next_;
  auto column = matrix_.col(k).tail(rest + 1);
  column -= w_[k] * v_.tail(rest + 1) + v_[k] * w_.tail(rest + 1);
  result_.diagonal[k] = column[0];
  if (rest == 0) return;

  // H = I − τ u uᵀ clears the column below its first neighbour.
  Vector u = Vector::Zero(n);
  u.tail(rest) = column.tail(rest);
  u.tail(rest).makeHouseholderInPlace(taus_[k], result_.beside[k]);
  u[next_] = 1;

  // The kernel takes columns in pairs. Column k can make up the number, since u is 0 there.
  const Index first = next_ - rest % 2;
  const Vector p = taus_[k] * updateAndMultiply(matrix_, first, v_, w_, u);
  matrix_.col(k).tail(rest) = u.tail(rest);
  w_ = p - (taus_[k] / 2 * u.dot(p)) * u;
  v_ = std::move(u);
}

double TridiagonalReduction::progress() const {
  return 1 - std::pow(1 - static_cast<double>(next_) / static_cast<double>(matrix_.rows()), 3);
}

Matrix TridiagonalReduction::rotate(Matrix vectors) const {
  for (Index k = taus_.size() - 1; k >= 0; --k) {
    const auto u = matrix_.col(k).tail(taus_.size() - k);
    for (auto vector : vectors.colwise()) {
      auto part = vector.tail(u.size());
      part -= (taus_[k] * u.dot(part)) * u;
    }
  }
  return vectors;
}

}  // namespace converge
