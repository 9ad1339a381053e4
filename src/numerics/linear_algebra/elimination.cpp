#include "numerics/linear_algebra/elimination.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace converge {
namespace {

using least_squares::addMultiple;
using least_squares::dot;

// Of the largest entry. Its square, and its products with any entry, must not underflow.
constexpr double kLeastPivot = 1e-140;

WideMatrix identity(Index size) {
  auto columns = least_squares::zeros(size, size);
  for (Index i = 0; i < size; ++i) columns[i][i] = 1;
  return columns;
}

Matrix sizesOf(const WideMatrix& square) { return rounded(square, std::ssize(square)).cwiseAbs(); }

}  // namespace

Elimination::Elimination(const Matrix& a)
    : rowOperations_(identity(a.rows())), columnOperations_(identity(a.cols())) {
  if (a.size() == 0) return;
  if (const double largest = a.cwiseAbs().maxCoeff(); largest > 0) {
    unit_ = std::exp2(std::logb(largest));
  }
  for (const auto column : a.colwise()) rest_.push_back(widened(column / unit_));
  doubt_ = a.unaryExpr([&](double entry) { return roundingOf(entry) * std::abs(entry / unit_); });

  while (inRange_ && rank() < std::min(a.rows(), a.cols())) {
    const Matrix noise = dropRounding();
    Index row = 0;
    Index column = 0;
    const double size = rounded(rest_, a.rows()).cwiseAbs().maxCoeff(&row, &column);
    if (size == 0) break;
    inRange_ = size > kLeastPivot;
    pivotDoubt_ = std::max(pivotDoubt_, noise(row, column) / size);
    eliminate(row, column);
  }
}

// Returns how far each entry of the rest may be wrong: |zᵢ|ᵀ doubt |wⱼ|.
Matrix Elimination::dropRounding() {
  const Matrix byRows = sizesOf(rowOperations_).transpose();
  const Matrix ofRows = byRows * doubt_;
  Matrix noise = ofRows * sizesOf(columnOperations_);
  for (Index j = 0; j < noise.cols(); ++j) {
    for (Index i = 0; i < noise.rows(); ++i) {
      const double size = std::abs(rest_[j][i].high);
      if (size == 0 || size > noise(i, j)) continue;
      rest_[j][i] = 0;
      doubt_(i, j) += 2 * size;
      hasRounded_ = true;
    }
  }
  return noise;
}

void Elimination::eliminate(Index row, Index column) {
  const Wide pivot = rest_[column][row];
  WideVector l = rest_[column];
  WideVector u;
  for (Wide& entry : l) entry = entry / pivot;
  for (const auto& each : rest_) u.push_back(each[row]);

  for (Index j = 0; j < std::ssize(u); ++j) {
    if (u[j].high == 0) continue;
    for (Index i = 0; i < std::ssize(l); ++i) {
      if (l[i].high == 0) continue;
      const Wide taken = l[i] * u[j];
      rest_[j][i] = i == row || j == column ? 0 : rest_[j][i] - taken;
      doubt_(i, j) += kWideRounding * std::abs(taken.high);
      if (taken.high == 0 && rest_[j][i].high == 0) inRange_ = false;
    }
    if (j != column) addMultiple(columnOperations_[j], -u[j] / pivot, columnOperations_[column]);
  }
  for (Index i = 0; i < std::ssize(l); ++i) {
    if (i != row) addMultiple(rowOperations_[i], -l[i], rowOperations_[row]);
  }
  pivots_.push_back({row, column, pivot});
  columnFactors_.push_back(std::move(l));
  rowFactors_.push_back(std::move(u));
}

WideMatrix Elimination::nullVectors() const {
  WideMatrix vectors;
  for (Index j = 0; j < std::ssize(columnOperations_); ++j) {
    if (std::ranges::count(pivots_, j, &Pivot::column) == 0) {
      vectors.push_back(columnOperations_[j]);
    }
  }
  return vectors;
}

WideMatrix Elimination::leftNullVectors() const {
  WideMatrix vectors;
  for (Index i = 0; i < std::ssize(rowOperations_); ++i) {
    if (std::ranges::count(pivots_, i, &Pivot::row) == 0) vectors.push_back(rowOperations_[i]);
  }
  return vectors;
}

// Each combination of equations that has 0 on its left must have 0 on its right.
bool Elimination::spans(const Vector& b) const {
  if (rank() == 0) return b.isZero(0);
  const auto wide = widened(b);
  const Vector sizes = rounded(solve(wide)).cwiseAbs();
  Vector doubt = doubt_ * sizes;
  for (Index i = 0; i < b.size(); ++i) doubt[i] += roundingOf(b[i]) * std::abs(b[i]);
  return std::ranges::all_of(leftNullVectors(), [&](const WideVector& z) {
    return std::abs(dot(z, wide).high) <= rounded(z).cwiseAbs().dot(doubt);
  });
}

// x = Σ wₖ (zₖ·b)/pivotₖ
WideVector Elimination::solve(const WideVector& b) const {
  WideVector x(columnOperations_.size());
  for (const auto& [row, column, value] : pivots_) {
    addMultiple(x, dot(rowOperations_[row], b) / value, columnOperations_[column]);
  }
  return x;
}

std::pair<double, int> Elimination::productOfPivots() const {
  Wide product = 1;
  int exponent = 0;
  for (const auto& pivot : pivots_) {
    // Each pair of pivots that is out of order stands for a swap of two rows.
    for (const auto& other : pivots_) {
      if (other.row < pivot.row && other.column > pivot.column) product = -product;
    }
    const int power = std::ilogb(pivot.value.high);
    product = product * pivot.value * std::ldexp(1.0, -power);
    exponent += power + std::ilogb(unit_);
  }
  return {product.high, exponent};
}

double Elimination::determinant() const {
  if (rank() < std::ssize(rest_)) return 0;
  const auto [product, exponent] = productOfPivots();
  const double value = std::ldexp(product, exponent);
  return std::isnormal(value) ? value : NAN;
}

double Elimination::log10OfDeterminant() const {
  if (rank() < std::ssize(rest_)) return NAN;
  const auto [product, exponent] = productOfPivots();
  return std::log10(std::abs(product)) + exponent * std::numbers::ln2 / std::numbers::ln10;
}

}  // namespace converge
