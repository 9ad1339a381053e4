#pragma once

#include "numerics/linear_algebra/tridiagonal.h"

namespace converge {

// Writes a symmetric A as V Λ Vᵀ, in steps of some n² operations: reflections make it tridiagonal,
// and the QR algorithm then turns it until it is diagonal. Eigen's solver could not pause.
class Diagonalisation {
 public:
  explicit Diagonalisation(const Matrix& symmetric);

  void step();
  bool done() const { return unsettled_ == 0; }
  // Roughly the share of the arithmetic that is done.
  double progress() const;

  // Once done, in no order. Each value is within a few roundings of the largest.
  const Vector& values() const { return rest_.diagonal; }
  const Matrix& vectors() const { return vectors_; }

 private:
  void reflectColumns();
  // Whether the link from this row of T to the one above is mere rounding.
  bool splitsAbove(Index row) const;
  void sweep(Index first, Index last);

  TridiagonalReduction reduction_;
  // A = V T Vᵀ, once all the columns of V have been reflected.
  Tridiagonal rest_;
  Matrix vectors_;
  Index reflected_ = 0;
  // The rows of T from this one on hold eigenvalues.
  Index unsettled_;
  double largest_;
};

}  // namespace converge
