#include "numerics/linear_algebra/low_rank.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace converge {
namespace {

constexpr Index kEntriesPerSlice = 2'000'000;

}  // namespace

TallSvd::TallSvd(std::shared_ptr<const Matrix> tall)
    : tall_(std::move(tall)), factor_(Matrix::Zero(tall_->cols(), tall_->cols())) {}

double TallSvd::advance() {
  const Index rows = tall_->rows();
  // What the decomposition of R costs, counted in rows read.
  const double decomposing = 25.0 * tall_->cols();
  if (read_ < rows) {
    const Index wanted = std::clamp<Index>(8 * kEntriesPerSlice / factor_.size(), 48, 4096);
    const Index count = std::min(wanted, rows - read_);
    absorbRows(factor_, tall_->middleRows(read_, count));
    read_ += count;
    return read_ / (rows + decomposing);
  }
  if (!svd_) {
    // A spreadsheet saves only 15 digits, and sums over a column round again.
    const double share = std::numeric_limits<double>::epsilon() * (20 + 4 * std::sqrt(rows));
    Vector noise(factor_.cols());
    for (Index j = 0; j < noise.size(); ++j) {
      noise[j] = std::max(share * factor_.col(j).norm(), 1e-70);
    }
    svd_.emplace(factor_, noise, factor_.cols());
  }
  for (Index i = 0; i <= kEntriesPerSlice / factor_.size() && !svd_->done(); ++i) svd_->step();
  return svd_->done() ? 1 : (rows + svd_->progress() * decomposing) / (rows + decomposing);
}

Remainder::Remainder(const Matrix& a, const Matrix& rightVectors)
    : a_(&a), vectors_(&rightVectors), remainder_(a) {}

void Remainder::moveTo(Index k) {
  if (2 * k < taken_) *this = Remainder(*a_, *vectors_);
  while (taken_ < k) addTerm(remainder_, taken_++, -1);
  while (taken_ > k) addTerm(remainder_, --taken_, 1);
}

Matrix Remainder::term(Index j) const {
  Matrix term = Matrix::Zero(a_->rows(), a_->cols());
  addTerm(term, j, 1);
  return term;
}

void Remainder::addTerm(Matrix& sum, Index j, double sign) const {
  const Vector v = vectors_->col(j);
  const Vector scaledU = *a_ * v;
  for (Index column = 0; column < sum.cols(); ++column) {
    sum.col(column) += sign * v[column] * scaledU;
  }
}

Vector discardedSquares(const Vector& singularValues) {
  Vector sums = Vector::Zero(singularValues.size() + 1);
  for (Index k = singularValues.size() - 1; k >= 0; --k) {
    sums[k] = sums[k + 1] + singularValues[k] * singularValues[k];
  }
  return sums;
}

double denoisingThreshold(Index rows, Index columns, double deviation) {
  const double longSide = std::max(rows, columns);
  const double beta = std::min(rows, columns) / longSide;
  const double squared =
      2 * (beta + 1) + 8 * beta / (beta + 1 + std::sqrt(beta * beta + 14 * beta + 1));
  return deviation * std::sqrt(squared * longSide);
}

}  // namespace converge
