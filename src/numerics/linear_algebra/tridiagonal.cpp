#include "numerics/linear_algebra/tridiagonal.h"

#include <Eigen/Householder>
#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <stdexcept>
#include <utility>

#include "numerics/linear_algebra/kernels.h"

namespace converge {
namespace {

// One shifted QL step on the rows first … last, in Pal, Walker and Kahan's form. It works on the
// squares of the entries beside the diagonal, and so needs no root for each rotation.
void qlStep(double* diagonal, double* squares, Index first, Index last) {
  const double beside = std::sqrt(squares[first]);
  const double half = (diagonal[first + 1] - diagonal[first]) / (2 * beside);
  const double shift = diagonal[first] - beside / (half + std::copysign(std::hypot(half, 1), half));
  double cosine = 1;  // these two are squares too
  double sine = 0;
  double gamma = diagonal[last] - shift;
  double pivot = gamma * gamma;
  for (Index i = last - 1; i >= first; --i) {
    const double square = squares[i];
    const double sum = pivot + square;
    if (i + 1 < last) squares[i + 1] = sine * sum;
    const double earlierCosine = cosine;
    const double earlierGamma = gamma;
    cosine = pivot / sum;
    sine = square / sum;
    gamma = cosine * (diagonal[i] - shift) - sine * earlierGamma;
    diagonal[i + 1] = earlierGamma + (diagonal[i] - gamma);
    pivot = pivot > 1e-200 ? gamma * gamma * (sum / pivot) : earlierCosine * square;
  }
  squares[first] = sine * pivot;
  diagonal[first] = shift + gamma;
}

}  // namespace

EigenvalueSearch::EigenvalueSearch(const Tridiagonal& matrix)
    : scale_(std::max({matrix.diagonal.lpNorm<Eigen::Infinity>(), matrix.beside.norm(),
                       std::numeric_limits<double>::min()})),
      diagonal_(matrix.diagonal / scale_),
      squares_((matrix.beside / scale_).cwiseAbs2()) {}

void EigenvalueSearch::step() {
  constexpr int kMostSteps = 200;
  constexpr double kEpsilon = std::numeric_limits<double>::epsilon() / 2;
  for (int steps = 0; steps < kMostSteps; ++steps) {
    Index last = found_;
    for (; last < squares_.size(); ++last) {
      // Negligible beside its neighbours, or beside a hundredth of the whole matrix.
      const double size = std::abs(diagonal_[last] * diagonal_[last + 1]) + 1e-4;
      if (squares_[last] <= kEpsilon * kEpsilon * size) break;
    }
    if (last < squares_.size()) squares_[last] = 0;
    if (last == found_) {
      ++found_;
      return;
    }
    qlStep(diagonal_.data(), squares_.data(), found_, last);
  }
  throw std::runtime_error("The QL algorithm did not settle.");
}

Vector EigenvalueSearch::values() const {
  Vector values = scale_ * diagonal_;
  std::sort(values.begin(), values.end(), std::greater{});
  return values;
}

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
  EigenvalueSearch search(*this);
  while (!search.done()) search.step();
  return search.values();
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
  reflectBack(matrix_, taus_, vectors);
  return vectors;
}

}  // namespace converge
