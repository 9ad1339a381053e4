#pragma once

#include "numerics/linear_algebra/linear_map.h"

namespace converge {

// The SVD of a map of the plane or of space, as three motions. U and V are made true rotations; if
// A mirrors, the last stretch is negative.
class TurnStretchTurn {
 public:
  // The matrix is 2 × 2 or 3 × 3.
  explicit TurnStretchTurn(const LinearMap& map);

  // The map part of the way: I at 0, Vᵀ at 1, ΣVᵀ at 2, and A = UΣVᵀ at 3.
  Matrix at(double stage) const;

  const Matrix& right() const { return right_; }
  bool mirrors() const { return stretches_.minCoeff() < 0; }
  // In radians: anticlockwise in the plane, and about the rotation's own axis in space.
  double firstTurn() const;
  double secondTurn() const;

 private:
  Matrix left_;
  Vector stretches_;
  Matrix right_;
};

}  // namespace converge
