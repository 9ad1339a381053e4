#pragma once

#include "numerics/linear_algebra/matrix.h"

namespace converge::least_squares {

// Minimises ‖y − Xw‖² + λ‖w‖² for one X and any y and λ. The answer is sought among the
// combinations of the rows of X, so at λ = 0 it is the least-squares fit of minimum norm.
class Ridge {
 public:
  // A column is a combination of others once they explain it to within its noise, a length.
  Ridge(const Matrix& x, const Vector& noise, Index greatestRank);

  Vector solve(const Vector& y, double lambda) const;

  // One for each unit of rank, largest first, and their right singular vectors.
  const Vector& singularValues() const { return values_; }
  const Matrix& directions() const { return directions_; }

 private:
  Vector values_;
  Matrix directions_;
  // X V
  Matrix rotated_;
};

}  // namespace converge::least_squares
