#pragma once

#include "numerics/linear_algebra/wide_vectors.h"

namespace converge {

// Builds orthonormal vectors q₁, q₂ … from given ones, a subtraction at a time. It works to 32
// digits, so they come out perpendicular even where the given ones are nearly parallel.
class GramSchmidt {
 public:
  void take(WideVector vector);
  bool hasProjectionLeft() const { return parts_.size() < basis_.size(); }
  // v ← v − (q·v) q, for the next q.
  void subtractProjection();
  // Adds v/|v| to the basis. The vector is not 0.
  void normalise();

  const WideMatrix& basis() const { return basis_; }
  // What is left of the vector that was taken last.
  const WideVector& remainder() const { return remainder_; }
  // Its coordinates along the q so far: a column of R in A = QR.
  const WideVector& parts() const { return parts_; }

 private:
  WideMatrix basis_;
  WideVector remainder_;
  WideVector parts_;
};

// The vectors are independent.
WideMatrix orthonormalBasis(const WideMatrix& vectors);

// Σ (q·v) q over an orthonormal basis.
WideVector projectOnto(const WideMatrix& basis, const WideVector& v);

}  // namespace converge
