#pragma once

#include <cstdint>

#include "numerics/least_squares/ridge.h"

namespace converge::least_squares {

// Gradient descent on ‖y − Xw‖² + λ‖w‖² at a share of the rate 1/L, where L is the greatest
// curvature.
class RidgeDescent {
 public:
  // `ridge` belongs to the same X.
  RidgeDescent(Matrix x, Vector y, const Ridge& ridge, double lambda, double share, Vector start);

  void step();
  std::int64_t steps() const { return steps_; }
  const Vector& weights() const { return w_; }

  // The minimum; at λ = 0, that of least norm.
  const Vector& target() const { return target_; }
  // ‖w − target‖ after so many steps, from the rate at which each singular direction shrinks.
  double predictedDistance(double steps) const;
  // How far w still has to go. At λ = 0 that leaves out the part of the start that X cannot see.
  double remainingDistance() const;

 private:
  Matrix x_;
  Vector y_;
  double lambda_;
  Vector curvatures_;
  double rate_;
  Vector target_;
  // The start's offset from the target: along the singular directions, and the rest.
  Vector seen_, unseen_;
  Vector w_, residuals_;
  std::int64_t steps_ = 0;
};

}  // namespace converge::least_squares
