#include "numerics/classification/separability.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace converge::classification {
namespace {

constexpr double kOnBoundary = 1e-11;

// Whether some class lies wholly to one side of the rest in some feature that varies.
bool oneFeatureSeparates(const Matrix& x, const Labels& labels, Index classes) {
  for (const auto feature : x.colwise()) {
    Vector lows = Vector::Constant(classes, INFINITY);
    Vector highs = -lows;
    for (Index i = 0; i < x.rows(); ++i) {
      lows[labels[i]] = std::min(lows[labels[i]], feature[i]);
      highs[labels[i]] = std::max(highs[labels[i]], feature[i]);
    }
    if (lows.minCoeff() == highs.maxCoeff()) continue;
    for (Index k = 0; k < classes; ++k) {
      bool below = true;
      bool above = true;
      for (Index other = 0; other < classes; ++other) {
        below = below && (other == k || highs[k] <= lows[other]);
        above = above && (other == k || lows[k] >= highs[other]);
      }
      if (below || above) return true;
    }
  }
  return false;
}

}  // namespace

Separability::Separability(const Matrix& x, const Basis& basis, Labels labels, Index classes)
    : labels_(std::move(labels)), classes_(classes) {
  const Index width = std::ssize(basis.independent()) + 1;
  const Index size = width * (classes - 1);
  if (width >= x.rows() || oneFeatureSeparates(x, labels_, classes)) {
    conclude(Overlap::Separable);
  } else if (size > kMostWeights) {
    conclude(Overlap::Unknown);
  } else {
    scaleRows(x, basis);
    Matrix counts = Matrix::Constant(x.rows(), classes - 1, -1);
    for (Index i = 0; i < x.rows(); ++i) {
      if (labels_[i] > 0) counts(i, labels_[i] - 1) = classes - 1;
    }
    const Matrix total = rows_.transpose() * counts;
    sum_ = total.reshaped();
    q_ = r_ = Matrix::Zero(size, size);
  }
}

void Separability::conclude(Overlap verdict) {
  done_ = true;
  verdict_ = verdict;
  rows_ = q_ = r_ = Matrix();
}

void Separability::scaleRows(const Matrix& x, const Basis& basis) {
  rows_ = Matrix::Ones(x.rows(), std::ssize(basis.independent()) + 1);
  doubts_ = Vector::Zero(rows_.cols());
  Index next = 1;
  for (const Index j : basis.independent()) {
    const double spread = basis.spreads()[j];
    rows_.col(next) = (x.col(j).array() - basis.origin()[j]) / spread;
    doubts_[next++] = std::min(1e-15 * std::abs(basis.origin()[j]) / spread, 1e-6);
  }
  const Vector lengths = rows_.rowwise().norm();
  rows_.array().colwise() /= lengths.array();
}

Vector Separability::pairVector(Index row, Index rival) const {
  const Index width = rows_.cols();
  const Index label = labels_[row];
  Vector pair = Vector::Zero(sum_.size());
  if (label > 0) pair.segment((label - 1) * width, width) = rows_.row(row);
  if (rival > 0) pair.segment((rival - 1) * width, width) = -rows_.row(row);
  return pair;
}

Matrix Separability::leads() const {
  const Matrix weights = sum_.reshaped(rows_.cols(), classes_ - 1);
  const Matrix scores = rows_ * weights;
  Matrix leads(rows_.rows(), classes_);
  for (Index i = 0; i < leads.rows(); ++i) {
    const double own = labels_[i] > 0 ? scores(i, labels_[i] - 1) : 0;
    for (Index k = 0; k < classes_; ++k) leads(i, k) = own - (k > 0 ? scores(i, k - 1) : 0);
  }
  return leads;
}

void Separability::step() {
  const double length = sum_.norm();
  const double rounding = 1e-14 * rows_.rows() * (classes_ - 1);
  if (length <= rounding || std::ssize(extra_) == sum_.size()) {
    return conclude(Overlap::Overlapping);
  }
  double tolerance = kOnBoundary * length;
  for (Index j = 0; j < sum_.size(); ++j) {
    tolerance += std::abs(sum_[j]) * doubts_[j % doubts_.size()];
  }
  Index row = 0;
  Index rival = 0;
  const Matrix found = leads();
  if (found.minCoeff(&row, &rival) >= -tolerance) {
    return conclude(found.maxCoeff() > tolerance ? Overlap::Separable : Overlap::Overlapping);
  }
  raise(pairVector(row, rival));
  for (bool settled = false; !settled;) settled = settle();
  // Exact arithmetic never returns to a set of pairs; rounding might.
  if (++steps_ > 100 * sum_.size()) conclude(Overlap::Unknown);
}

// Gram–Schmidt, twice over, since most of the pair may cancel.
void Separability::raise(const Vector& pair) {
  const Index count = std::ssize(extra_);
  Vector rest = pair;
  r_.col(count).setZero();
  for (int pass = 0; pass < 2; ++pass) {
    const Vector along = q_.leftCols(count).transpose() * rest;
    rest.noalias() -= q_.leftCols(count) * along;
    r_.col(count).head(count) += along;
  }
  r_(count, count) = rest.norm();
  q_.col(count) = rest / r_(count, count);
  extra_.push_back(0);
}

// Rotations make R triangular again without that column.
void Separability::release(Index place) {
  extra_.erase(extra_.begin() + place);
  const Index count = std::ssize(extra_);
  for (Index j = place; j < count; ++j) r_.col(j) = r_.col(j + 1);
  for (Index j = place; j < count; ++j) {
    const double length = std::hypot(r_(j, j), r_(j + 1, j));
    const double cosine = r_(j, j) / length;
    const double sine = r_(j + 1, j) / length;
    const auto rotate = [&](double& a, double& b) {
      const double turned = cosine * a + sine * b;
      b = cosine * b - sine * a;
      a = turned;
    };
    for (Index k = j; k < count; ++k) rotate(r_(j, k), r_(j + 1, k));
    for (Index i = 0; i < q_.rows(); ++i) rotate(q_(i, j), q_(i, j + 1));
  }
}

// Moves towards the best α for the raised pairs. False if one fell back to 1 on the way.
bool Separability::settle() {
  const Index count = std::ssize(extra_);
  Vector along = q_.leftCols(count).transpose() * sum_;
  Vector fall = along;
  double share = 1;
  Index blocking = -1;
  for (Index j = count - 1; j >= 0; --j) {
    fall[j] /= r_(j, j);
    fall.head(j) -= fall[j] * r_.col(j).head(j);
    if (fall[j] > 0 && extra_[j] < share * fall[j]) {
      share = extra_[j] / fall[j];
      blocking = j;
    }
  }
  for (Index j = 0; j < count; ++j) extra_[j] = std::max(extra_[j] - share * fall[j], 0.0);
  along *= share;
  sum_.noalias() -= q_.leftCols(count) * along;
  if (blocking >= 0) {
    release(blocking);
    return false;
  }
  // What is left may be far shorter than the rounding of what was taken away.
  along = q_.leftCols(count).transpose() * sum_;
  sum_.noalias() -= q_.leftCols(count) * along;
  return true;
}

}  // namespace converge::classification
