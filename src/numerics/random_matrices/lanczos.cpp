#include "numerics/random_matrices/lanczos.h"

#include <cmath>

namespace converge::random_matrices {

// βₖ qₖ₊₁ = A qₖ − αₖ qₖ − βₖ₋₁ qₖ₋₁
void Lanczos::step(Vector product) {
  const Index k = steps();
  const double alpha = next_.dot(product);
  reduced_.diagonal.conservativeResize(k + 1);
  reduced_.diagonal[k] = alpha;
  product -= alpha * next_;
  if (k > 0) {
    reduced_.beside.conservativeResize(k);
    reduced_.beside[k - 1] = beta_;
    product -= beta_ * basis_.back();
  }
  basis_.push_back(next_);
  // Rounding would bring back the directions that have converged, and count them twice.
  for (const Vector& q : basis_) product -= q.dot(product) * q;
  beta_ = product.norm();
  next_ = product.normalized();
}

Vector Lanczos::expand(const Vector& s) const {
  Vector sum = Vector::Zero(next_.size());
  for (Index k = 0; k < s.size(); ++k) sum += s[k] * basis_[k];
  return sum;
}

double Lanczos::residual(const Vector& s) const { return beta_ * std::abs(s[s.size() - 1]); }

}  // namespace converge::random_matrices
