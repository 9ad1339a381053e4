#pragma once

#include <array>
#include <string>

#include "numerics/linear_algebra/matrix.h"

namespace converge {

// The plane in which rows spread most, for drawing them. Of large data it is found from a sample,
// in about a tenth of a second.
class PrincipalPlane {
 public:
  // Needs a row and a column. With a single column, the second axis is zero.
  explicit PrincipalPlane(const Matrix& rows);

  // The two scores of each row.
  Matrix project(const Matrix& rows) const;
  // The point of the plane with these scores is mean + axes · scores.
  const Vector& mean() const { return mean_; }
  const Matrix& axes() const { return axes_; }
  // Of the variance, along axis 0 or 1.
  double share(Index axis) const { return shares_[axis]; }
  // "PC1 (92 %)"
  std::string axisLabel(Index axis) const;

 private:
  Vector mean_;
  Matrix axes_;
  std::array<double, 2> shares_{};
};

}  // namespace converge
