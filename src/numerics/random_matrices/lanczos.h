#pragma once

#include <vector>

#include "numerics/linear_algebra/tridiagonal.h"

namespace converge::random_matrices {

// Builds an orthonormal basis Q of q, Aq, A²q …, in which a symmetric A is tridiagonal. The
// extreme eigenvalues of that small matrix soon become those of A.
class Lanczos {
 public:
  explicit Lanczos(const Vector& start) : next_(start.normalized()) {}

  // The vector to multiply by A.
  const Vector& next() const { return next_; }
  // Takes in that product: at most once for each row of A.
  void step(Vector product);

  Index steps() const { return reduced_.size(); }
  // QᵀAQ
  const Tridiagonal& reduced() const { return reduced_; }
  // Qs
  Vector expand(const Vector& s) const;
  // ‖Av − θv‖ for v = Qs, where θ and s are an eigenpair of the reduced matrix.
  double residual(const Vector& s) const;

 private:
  std::vector<Vector> basis_;
  Vector next_;
  Tridiagonal reduced_;
  double beta_ = 0;
};

}  // namespace converge::random_matrices
