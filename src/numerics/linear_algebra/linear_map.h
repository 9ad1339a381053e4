#pragma once

#include "numerics/linear_algebra/elimination.h"

namespace converge {

// A = U diag(σ) Vᵀ, with a column of U and of V for each unit of rank.
struct SingularTriples {
  Matrix left;
  Vector values;  // falling
  Matrix right;   // the largest entry of each column is positive
};

// The subspaces, the pseudo-inverse and the SVD of a small matrix. All come from one elimination,
// so they agree on the rank. An entry of a result that is no more than rounding is returned as 0.
class LinearMap {
 public:
  explicit LinearMap(Matrix a);

  const Matrix& matrix() const { return a_; }
  // Nothing below may be used unless it is in range.
  const Elimination& elimination() const { return elimination_; }
  Index rank() const { return elimination_.rank(); }

  // Orthonormal bases, as columns.
  Matrix columnSpace() const { return tidyBasis(columnBasis_, a_.rows()); }
  Matrix rowSpace() const { return tidyBasis(rowBasis_, a_.cols()); }
  Matrix nullSpace() const;
  Matrix leftNullSpace() const;

  Vector times(const Vector& x) const;

  // b = inside + outside, in the column space and perpendicular to it.
  struct Split {
    Vector inside, outside;
  };
  Split split(const Vector& b) const;
  // AA⁺, and I − AA⁺.
  Matrix projector() const;
  Matrix complementProjector() const;

  // A⁺b: of the x that bring Ax nearest to b, the shortest.
  Vector shortestSolution(const Vector& b) const;
  // It is the inverse where there is one.
  Matrix pseudoInverse() const;

  // Each singular value is accurate for its own size.
  SingularTriples svd() const;

 private:
  static Matrix tidyBasis(const WideMatrix& basis, Index size);
  Vector applyPseudoInverse(const Vector& b) const;
  Matrix projectorOn(bool inside) const;

  Matrix a_;
  double rounding_;
  Elimination elimination_;
  WideMatrix columnBasis_, rowBasis_;
};

// Entries of at most this size become 0.
Matrix withoutNoise(Matrix values, double noise);

}  // namespace converge
