#include "numerics/optimization/separation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace converge::optimization {
namespace {

// A point this close to the plane, in standard deviations, is on it.
constexpr double kOnPlane = 1e-9;

}  // namespace

SeparationTest::SeparationTest(const Design& design) {
  const auto count = design.columns.cols();
  const Matrix round = design.columns * whiten(design, Vector::Zero(count)).fromRound;
  points_ = Matrix::Ones(count + 1, round.rows());
  points_.bottomRows(count) = round.transpose();
  for (Index i = 0; i < points_.cols(); ++i) {
    points_.col(i) *= design.target[i] / points_.col(i).norm();
  }
  sum_ = total_ = points_.rowwise().sum();
}

void SeparationTest::step() {
  const double length = sum_.norm();
  const double weight = std::accumulate(extra_.begin(), extra_.end(), 1.0 * points_.cols());
  const double rounding = 1e-14 * weight;
  done_ = true;
  if (length <= std::max(1e-6, rounding) || std::ssize(raised_) == points_.rows()) return;

  Index worst = 0;
  const Vector margins = points_.transpose() * sum_;
  separable_ = margins.minCoeff(&worst) >= -kOnPlane * length - rounding;
  if (separable_) return;

  raised_.push_back(worst);
  extra_.push_back(0);
  settleWeights();
  // Each step shortens the sum, unless it was only rounding that kept the point off its side.
  done_ = !(sum_.norm() < length);
  separable_ = done_ && margins[worst] > -1e-6 * length;
}

// Moves to the best weights for the raised points, dropping any whose weight falls back to 1.
void SeparationTest::settleWeights() {
  while (!raised_.empty()) {
    const Matrix active = points_(Eigen::placeholders::all, raised_);
    const Vector best = leastSquares(active, -total_);
    double share = 1;
    Index blocking = -1;
    for (Index k = 0; k < best.size(); ++k) {
      if (best[k] < 0 && extra_[k] / (extra_[k] - best[k]) <= share) {
        share = extra_[k] / (extra_[k] - best[k]);
        blocking = k;
      }
    }
    for (Index k = 0; k < best.size(); ++k) extra_[k] = std::lerp(extra_[k], best[k], share);
    if (blocking < 0) {
      sum_ = total_ + active * best;
      return;
    }
    raised_.erase(raised_.begin() + blocking);
    extra_.erase(extra_.begin() + blocking);
  }
}

}  // namespace converge::optimization
