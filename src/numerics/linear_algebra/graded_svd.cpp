#include "numerics/linear_algebra/graded_svd.h"

#include <Eigen/Householder>
#include <Eigen/Jacobi>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

namespace converge {
namespace {

constexpr int kUsualSweeps = 8;
constexpr int kMostSweeps = 60;

}  // namespace

void absorbRows(Matrix& triangle, Matrix rows) {
  for (Index k = 0; k < rows.cols(); ++k) {
    const double below = rows.col(k).squaredNorm();
    if (below < std::numeric_limits<double>::min()) continue;
    // The reflection I − τ (1, u)(1, u)ᵀ moves the new rows' column into the diagonal entry.
    const double top = triangle(k, k);
    const double length = -std::copysign(std::sqrt(top * top + below), top);
    const double tau = (length - top) / length;
    const Vector u = rows.col(k) / (top - length);
    triangle(k, k) = length;
    for (Index j = k + 1; j < rows.cols(); ++j) {
      const double along = tau * (triangle(k, j) + u.dot(rows.col(j)));
      triangle(k, j) -= along;
      rows.col(j) -= along * u;
    }
  }
}

GradedSvd::GradedSvd(Matrix a, Vector noise, Index greatestRank)
    : matrix_(std::move(a)),
      noise_(std::move(noise)),
      rank_(std::min({greatestRank, matrix_.rows(), matrix_.cols()})) {}

void GradedSvd::step() {
  if (stage_ == Stage::Rotate) {
    rotateColumn();
  } else if (!eliminateColumn()) {
    rank_ = std::exchange(next_, 0);
    matrix_.conservativeResize(rank_, Eigen::NoChange);
    if (stage_ == Stage::Sort) matrix_.transposeInPlace();
    stage_ = stage_ == Stage::FindRank ? Stage::Sort : Stage::Rotate;
  }
}

double GradedSvd::progress() const {
  if (done()) return 1;
  const double passes = static_cast<int>(stage_) + sweeps_ +
                        static_cast<double>(next_) / static_cast<double>(rank_ + 1);
  return std::min(passes / (2 + kUsualSweeps), 0.99);
}

// Reflects the column of which most is unexplained into the next row. Columns keep their places,
// so the factor is triangular only up to their order.
bool GradedSvd::eliminateColumn() {
  if (next_ == rank_) return false;
  auto rest = matrix_.bottomRows(matrix_.rows() - next_);
  Vector unexplained = rest.colwise().norm();
  for (Index j = 0; j < rest.cols(); ++j) {
    if (unexplained[j] > noise_[j]) continue;
    // A large column's noise must not pass for a part of the small columns that come after it.
    rest.col(j).setZero();
    unexplained[j] = 0;
  }
  if (stage_ == Stage::FindRank) unexplained.array() /= noise_.array();
  Index pivot = 0;
  if (unexplained.maxCoeff(&pivot) == 0) return false;

  Vector u = rest.col(pivot);
  double tau = 0;
  double length = 0;
  u.makeHouseholderInPlace(tau, length);
  u[0] = 1;
  for (auto column : rest.colwise()) column -= (tau * u.dot(column)) * u;
  rest.col(pivot).setZero();
  rest(0, pivot) = length;
  ++next_;
  return true;
}

// Makes the next column orthogonal to each later one in turn.
void GradedSvd::rotateColumn() {
  if (next_ == rank_) {
    if (++sweeps_ > kMostSweeps) throw std::runtime_error("Jacobi's method did not settle.");
    if (!std::exchange(skewed_, false)) finish();
    next_ = 0;
    return;
  }
  const double tolerance =
      4 * std::sqrt(static_cast<double>(matrix_.rows())) * std::numeric_limits<double>::epsilon();
  const Index p = next_++;
  for (Index q = next_; q < rank_; ++q) {
    const double pp = matrix_.col(p).squaredNorm();
    const double qq = matrix_.col(q).squaredNorm();
    const double pq = matrix_.col(p).dot(matrix_.col(q));
    if (std::abs(pq) > tolerance * std::sqrt(pp) * std::sqrt(qq)) skewed_ = true;
    // Even a negligible angle is turned: it sets the tiny entries that multiply huge columns.
    Eigen::JacobiRotation<double> rotation;
    rotation.makeJacobi(pp, pq, qq);
    matrix_.applyOnTheRight(p, q, rotation);
  }
}

// Each column is now a singular value times its vector.
void GradedSvd::finish() {
  const Vector lengths = matrix_.colwise().norm();
  std::vector<Index> order(rank_);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](Index a, Index b) { return lengths[a] > lengths[b]; });
  values_ = lengths(order);
  matrix_ = (matrix_(Eigen::placeholders::all, order) * values_.cwiseInverse().asDiagonal()).eval();
  stage_ = Stage::Done;
}

}  // namespace converge
