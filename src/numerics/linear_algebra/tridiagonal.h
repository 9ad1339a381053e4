#pragma once

#include "numerics/linear_algebra/matrix.h"

namespace converge {

// A symmetric tridiagonal matrix T. A product or a solve costs a few operations a row.
struct Tridiagonal {
  Vector diagonal;
  Vector beside;  // one shorter

  Index size() const { return diagonal.size(); }
  Vector times(const Vector& x) const;
  // (σI − T)⁻¹b. The shift σ may be as near an eigenvalue as rounding allows, but not 0.
  Vector solveShifted(double shift, Vector b) const;
  // Largest first, each within a few roundings of the largest.
  Vector eigenvalues() const;
};

// Finds the eigenvalues of a tridiagonal matrix by the QL algorithm, one in each step.
class EigenvalueSearch {
 public:
  explicit EigenvalueSearch(const Tridiagonal& matrix);

  void step();
  bool done() const { return found_ == diagonal_.size(); }
  // As Tridiagonal::eigenvalues, once done.
  Vector values() const;

 private:
  double scale_;
  Vector diagonal_;
  Vector squares_;
  Index found_ = 0;
};

// Writes a symmetric A as Q T Qᵀ by Householder reflections, one in each step.
class TridiagonalReduction {
 public:
  // Reads the lower triangle.
  explicit TridiagonalReduction(Matrix symmetric);

  void step();
  bool done() const { return next_ == matrix_.rows(); }
  // The share of the arithmetic that is done.
  double progress() const;

  const Tridiagonal& tridiagonal() const { return result_; }
  // Q times the vectors: it turns eigenvectors of T into those of A.
  Matrix rotate(Matrix vectors) const;

 private:
  // Finished columns hold their reflection's vector below the diagonal.
  Matrix matrix_;
  Vector taus_;
  Tridiagonal result_;
  // The last reflection, as A ← A − v wᵀ − w vᵀ, is applied during the next pass over A.
  Vector v_, w_;
  Index next_ = 0;
};

}  // namespace converge
