#pragma once

#include <vector>

#include "numerics/linear_algebra/matrix.h"

namespace converge::least_squares {

// Follows the minimum of ‖y − Xw‖² + λ‖w‖₁ as λ falls. It is linear in λ between the knots at which
// a weight leaves 0 or returns to it, so the path is exact (Osborne, Presnell and Turlach).
class LassoPath {
 public:
  // A column is never added once those in use explain it to within its noise, a length.
  LassoPath(const Matrix& x, const Vector& y, Vector noise);

  // The λ of the next knot, or 0 if there is none. At first it is the least λ that gives w = 0.
  double nextKnot() const { return 2 * knot_.level; }
  void passKnot();
  // For a λ between the last knot and the next.
  Vector weights(double lambda) const;

 private:
  struct Knot {
    double level = 0;  // λ/2
    Index column = 0;
    double sign = 0;  // of a weight that leaves 0; 0 for one that returns
  };

  void rotate(Index row, Index column);
  void findKnot();

  // (X y), rotated so that the columns in use form a triangle in their order.
  Matrix rotated_;
  Vector noise_;
  std::vector<Index> used_;
  Vector signs_;  // of every column
  // The weights in use are free − (λ/2) · pull.
  Vector free_, pull_;
  Knot knot_;
};

}  // namespace converge::least_squares
