#include "numerics/linear_algebra/general_spectrum.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "numerics/linear_algebra/balance.h"

namespace converge {
namespace {

constexpr Index kMostRowsAtOnce = 100;
constexpr int kMostSweeps = 1000;
constexpr const char* kUnsettled = "The QR algorithm did not settle.";

// A ← HAH, where the reflection H takes x, in the rows from `first` on, onto its first entry. It
// passes over the zeros that a Hessenberg matrix with one bulge has.
void reflect(Eigen::Ref<Matrix> a, Index first, Vector x) {
  const Index count = x.size();
  const double size = x.lpNorm<Eigen::Infinity>();
  if (size < std::numeric_limits<double>::min()) return;
  x /= size;
  x[0] += std::copysign(x.norm(), x[0]);
  x *= std::sqrt(2 / x.squaredNorm());
  for (Index j = std::max<Index>(first - 1, 0); j < a.cols(); ++j) {
    double* const column = &a(first, j);
    double along = 0;
    for (Index i = 0; i < count; ++i) along += x[i] * column[i];
    for (Index i = 0; i < count; ++i) column[i] -= along * x[i];
  }
  if (first > 0) a.col(first - 1).segment(first + 1, count - 1).setZero();
  auto columns = a.block(0, first, std::min(first + count + 1, a.rows()), count);
  Vector along = Vector::Zero(columns.rows());
  for (Index j = 0; j < count; ++j) along += x[j] * columns.col(j);
  for (Index j = 0; j < count; ++j) columns.col(j) -= x[j] * along;
}

// Francis's step: two QR steps at once, shifted by the eigenvalues of the last 2 × 2 corner. Where
// those lead nowhere, as on a cycle, arbitrary shifts break the symmetry.
void sweep(Eigen::Ref<Matrix> h, bool arbitrary) {
  const Index n = h.rows();
  Eigen::Matrix2d corner = h.bottomRightCorner<2, 2>();
  if (arbitrary) {
    const double size = std::abs(h(n - 1, n - 2)) + std::abs(h(n - 2, n - 3));
    const double centre = h(n - 1, n - 1) + 0.75 * size;
    corner << centre, -0.4375 * size, size, centre;
  }
  const double fromFirst = h(0, 0) - corner(0, 0);
  Vector start(3);
  start << fromFirst * (h(0, 0) - corner(1, 1)) - corner(0, 1) * corner(1, 0) + h(0, 1) * h(1, 0),
      h(1, 0) * (fromFirst + (h(1, 1) - corner(1, 1))), h(1, 0) * h(2, 1);
  reflect(h, 0, std::move(start));
  for (Index k = 1; k + 1 < n; ++k)
    reflect(h, k, h.col(k - 1).segment(k, std::min<Index>(3, n - k)));
}

}  // namespace

GeneralEigenvalueSearch::GeneralEigenvalueSearch(Matrix square) : matrix_(std::move(square)) {
  balance(matrix_);
  if (matrix_.size() > 0) largest_ = matrix_.lpNorm<Eigen::Infinity>();
}

void GeneralEigenvalueSearch::step() {
  const Index n = matrix_.rows();
  if (n > kMostRowsAtOnce && cleared_ + 2 < n) {
    ++cleared_;
    return reflect(matrix_, cleared_, matrix_.col(cleared_ - 1).tail(n - cleared_));
  }
  const Index first = n > kMostRowsAtOnce ? startOfLastBlock() : 0;
  auto block = matrix_.block(first, first, unsettled() - first, unsettled() - first);
  if (block.rows() > kMostRowsAtOnce) {
    if (++sweepsInVain_ > kMostSweeps) throw std::runtime_error(kUnsettled);
    return sweep(block, sweepsInVain_ % 10 == 0);
  }
  const Eigen::EigenSolver<Matrix> solver(Matrix(block), false);
  if (solver.info() != Eigen::Success) throw std::runtime_error(kUnsettled);
  values_.insert(values_.end(), solver.eigenvalues().begin(), solver.eigenvalues().end());
  sweepsInVain_ = 0;
}

// An entry below the diagonal splits the matrix if it is negligible beside its neighbours, or
// beside a hundredth of the whole.
Index GeneralEigenvalueSearch::startOfLastBlock() const {
  Index row = unsettled() - 1;
  for (; row > 0; --row) {
    const double size =
        std::abs(matrix_(row, row)) + std::abs(matrix_(row - 1, row - 1)) + largest_ / 100;
    if (std::abs(matrix_(row, row - 1)) <= std::numeric_limits<double>::epsilon() * size) break;
  }
  return row;
}

double GeneralEigenvalueSearch::progress() const {
  return (0.3 * cleared_ + 0.7 * std::ssize(values_)) / matrix_.rows();
}

Eigenvalues GeneralEigenvalueSearch::values() const {
  Eigenvalues sorted = values_;
  sortByModulus(sorted);
  return sorted;
}

Eigenvalues generalEigenvalues(const Matrix& square) {
  GeneralEigenvalueSearch search(square);
  while (!search.done()) search.step();
  return search.values();
}

void sortByModulus(Eigenvalues& values) {
  const auto rank = [](const std::complex<double>& value) {
    return std::make_tuple(std::abs(value), value.real(), value.imag());
  };
  std::sort(values.begin(), values.end(),
            [&](const auto& a, const auto& b) { return rank(a) > rank(b); });
}

}  // namespace converge
