#include "numerics/linear_algebra/turn_stretch_turn.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>

namespace converge {
namespace {

Matrix sideBySide(const Matrix& first, const Matrix& second) {
  Matrix both(first.rows(), first.cols() + second.cols());
  both.leftCols(first.cols()) = first;
  both.rightCols(second.cols()) = second;
  return both;
}

Eigen::Matrix3d inSpace(const Matrix& rotation) {
  Eigen::Matrix3d whole = Eigen::Matrix3d::Identity();
  whole.topLeftCorner(rotation.rows(), rotation.cols()) = rotation;
  return whole;
}

Matrix partOf(const Matrix& rotation, double share) {
  Eigen::AngleAxisd turn(inSpace(rotation));
  turn.angle() *= std::clamp(share, 0.0, 1.0);
  return turn.toRotationMatrix().topLeftCorner(rotation.rows(), rotation.cols());
}

double angleOf(const Matrix& rotation) {
  // Adding 0 turns −0 into 0, so that half a turn is always +π.
  if (rotation.rows() == 2) return std::atan2(rotation(1, 0) + 0.0, rotation(0, 0));
  return Eigen::AngleAxisd(inSpace(rotation)).angle();
}

}  // namespace

TurnStretchTurn::TurnStretchTurn(const LinearMap& map) {
  const auto svd = map.svd();
  left_ = sideBySide(svd.left, map.leftNullSpace());
  right_ = sideBySide(svd.right, map.nullSpace());
  stretches_.setZero(left_.cols());
  stretches_.head(map.rank()) = svd.values;

  const Index last = left_.cols() - 1;
  for (Matrix* side : {&right_, &left_}) {
    if (inSpace(*side).determinant() > 0) continue;
    side->col(last) *= -1;
    stretches_[last] *= -1;
  }
}

Matrix TurnStretchTurn::at(double stage) const {
  Matrix map = partOf(right_.transpose(), stage);
  for (Index i = 0; i < map.rows(); ++i) {
    map.row(i) *= std::lerp(1.0, stretches_[i], std::clamp(stage - 1, 0.0, 1.0));
  }
  return partOf(left_, stage - 2) * map;
}

double TurnStretchTurn::firstTurn() const { return angleOf(right_.transpose()); }
double TurnStretchTurn::secondTurn() const { return angleOf(left_); }

}  // namespace converge
