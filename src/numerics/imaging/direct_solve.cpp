#include "numerics/imaging/direct_solve.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace converge::imaging {
namespace {

constexpr Index kColumnsAtOnce = 64;

// Adds weight × AᵀA to the lower triangle.
void addGram(Matrix& lower, const SparseMatrix& a, double weight) {
  for (Index row = 0; row < a.rows(); ++row) {
    for (SparseMatrix::InnerIterator first(a, row); first; ++first) {
      for (auto second = first; second; ++second) {
        lower(second.col(), first.col()) += weight * first.value() * second.value();
      }
    }
  }
}

}  // namespace

DirectSolve::DirectSolve(PenalisedSystem system) : system_(std::move(system)) {}

Index DirectSolve::steps() const {
  return (system_.x->cols() + kColumnsAtOnce - 1) / kColumnsAtOnce;
}

void DirectSolve::step() {
  if (done_) return;
  const Index size = system_.x->cols();
  if (next_ == 0) {
    factor_.setZero(size, size);
    addGram(factor_, *system_.x, 1);
    addGram(factor_, *system_.penalty, system_.lambda);
    diagonal_ = factor_.diagonal();
  }
  const bool regular = factorColumns(std::min(kColumnsAtOnce, size - next_));
  if (regular && next_ < size) return;
  if (regular) solution_ = substitute();
  factor_.resize(0, 0);
  done_ = true;
}

bool DirectSolve::factorColumns(Index count) {
  // Below this share of its diagonal entry, a pivot has too few right digits to check anything.
  constexpr double kSmallestPivot = 1e-9;
  const Index first = next_;
  const Index height = factor_.rows() - first;
  factor_.block(first, first, height, count).noalias() -=
      factor_.block(first, 0, height, first) * factor_.block(first, 0, count, first).transpose();
  for (; next_ < first + count; ++next_) {
    const Index below = factor_.rows() - next_;
    auto column = factor_.col(next_).tail(below);
    for (Index k = first; k < next_; ++k) column -= factor_(next_, k) * factor_.col(k).tail(below);
    if (!(column[0] > kSmallestPivot * diagonal_[next_])) return false;
    column /= std::sqrt(column[0]);
  }
  return true;
}

// Lz = Xᵀy, and then Lᵀw = z.
Vector DirectSolve::substitute() const {
  Vector w = system_.x->transpose() * system_.y;
  const Index size = w.size();
  for (Index j = 0; j < size; ++j) {
    w[j] /= factor_(j, j);
    w.tail(size - j - 1) -= w[j] * factor_.col(j).tail(size - j - 1);
  }
  for (Index j = size; j-- > 0;) {
    w[j] = (w[j] - factor_.col(j).tail(size - j - 1).dot(w.tail(size - j - 1))) / factor_(j, j);
  }
  return w;
}

}  // namespace converge::imaging
