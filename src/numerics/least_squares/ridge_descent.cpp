#include "numerics/least_squares/ridge_descent.h"

#include <cmath>
#include <utility>

namespace converge::least_squares {

RidgeDescent::RidgeDescent(Matrix x, Vector y, const Ridge& ridge, double lambda, double share,
                           Vector start)
    : x_(std::move(x)),
      y_(std::move(y)),
      lambda_(lambda),
      curvatures_(ridge.singularValues().array().square() + lambda),
      rate_(share / (curvatures_.size() > 0 ? curvatures_[0] : 1 + lambda)),
      target_(ridge.solve(y_, lambda)),
      seen_(curvatures_.size()),
      unseen_(start),
      w_(std::move(start)) {
  for (Index k = 0; k < seen_.size(); ++k) {
    const auto direction = ridge.directions().col(k);
    seen_[k] = direction.dot(w_) - direction.dot(target_);
    unseen_ -= direction.dot(w_) * direction;
  }
}

// w ← w − η (Xᵀ(Xw − y) + λw)
void RidgeDescent::step() {
  residuals_.noalias() = x_ * w_;
  residuals_ -= y_;
  for (Index j = 0; j < w_.size(); ++j) {
    w_[j] -= rate_ * (x_.col(j).dot(residuals_) + lambda_ * w_[j]);
  }
  ++steps_;
}

double RidgeDescent::predictedDistance(double steps) const {
  const auto shrunk = [&](double curvature) { return std::pow(1 - rate_ * curvature, 2 * steps); };
  double squares = unseen_.squaredNorm() * shrunk(lambda_);
  for (Index k = 0; k < seen_.size(); ++k) squares += seen_[k] * seen_[k] * shrunk(curvatures_[k]);
  return std::sqrt(squares);
}

double RidgeDescent::remainingDistance() const {
  Vector offset = w_ - target_;
  if (lambda_ == 0) offset -= unseen_;
  return offset.norm();
}

}  // namespace converge::least_squares
