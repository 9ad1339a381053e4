#pragma once

#include <memory>

#include "numerics/linear_algebra/matrix.h"

namespace converge {

// The power method, w ← Bw/‖Bw‖, for B = (I − QQᵀ)(A − σI). The columns of Q are the vectors that
// were found before. Taking them out sets their eigenvalues to 0 and leaves the others alone,
// whether A is symmetric or not.
class PowerIteration {
 public:
  // The start is not zero.
  PowerIteration(std::shared_ptr<const Matrix> a, double shift, Vector start);

  void step();
  // The iteration that looks for the next eigenvalue, with the present w added to Q.
  PowerIteration deflated(const Vector& start) const;

  Vector vector() const { return basis_.rightCols<1>(); }
  // Bw
  const Vector& product() const { return product_; }
  // The Rayleigh quotient μ = wᵀAw.
  double estimate() const { return estimate_; }
  // How far the last step moved μ; infinite at the start.
  double change() const { return change_; }
  // The length of the part of Bw that is perpendicular to w.
  double residual() const { return residual_; }
  // A length that cannot be told from 0 in Bw.
  double rounding() const { return rounding_; }
  bool isAnnihilated() const { return product_.norm() <= rounding_; }

  // Unless A is symmetric, its eigenvector has parts along Q, which this puts back. It has length 1
  // and a positive largest entry, or is all NaN if a repeated eigenvalue has no further vector.
  Vector eigenvector() const;

 private:
  void multiply();

  std::shared_ptr<const Matrix> a_;
  double shift_;
  Vector columnLengths_;
  // Q and then w.
  Matrix basis_;
  // [Q w]ᵀA[Q w], without the part below the diagonal that the iteration has driven to 0.
  Matrix triangle_;
  Vector product_;
  double estimate_ = 0;
  double change_ = 0;
  double residual_ = 0;
  double rounding_ = 0;
};

// Of the two signs, the one that makes the first of the largest entries positive.
double leadingSign(const Vector& vector);

}  // namespace converge
