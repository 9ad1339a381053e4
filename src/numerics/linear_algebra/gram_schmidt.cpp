#include "numerics/linear_algebra/gram_schmidt.h"

#include <cmath>
#include <utility>

namespace converge {

using least_squares::addMultiple;
using least_squares::dot;

void GramSchmidt::take(WideVector vector) {
  remainder_ = std::move(vector);
  parts_.clear();
}

void GramSchmidt::subtractProjection() {
  const auto& q = basis_[parts_.size()];
  const Wide part = dot(q, remainder_);
  for (std::size_t i = 0; i < q.size(); ++i) {
    const Wide left = remainder_[i] - part * q[i];
    // Rounding in large entries must not outweigh what is truly left in small ones.
    const bool cancels = std::abs(left.high) < kWideRounding * std::abs(remainder_[i].high);
    remainder_[i] = cancels ? 0 : left;
  }
  parts_.push_back(part);
}

void GramSchmidt::normalise() {
  // Dividing by a rough length first keeps the squares in range.
  const double rough = least_squares::length(remainder_);
  WideVector q = remainder_;
  for (Wide& entry : q) entry = entry / rough;
  const Wide fine = squareRoot(dot(q, q));
  for (Wide& entry : q) entry = entry / fine;
  parts_.push_back(fine * rough);
  basis_.push_back(std::move(q));
}

WideMatrix orthonormalBasis(const WideMatrix& vectors) {
  GramSchmidt process;
  for (const auto& vector : vectors) {
    process.take(vector);
    while (process.hasProjectionLeft()) process.subtractProjection();
    process.normalise();
  }
  return process.basis();
}

WideVector projectOnto(const WideMatrix& basis, const WideVector& v) {
  if (basis.size() == v.size()) return v;
  WideVector projection(v.size());
  for (const auto& q : basis) addMultiple(projection, dot(q, v), q);
  return projection;
}

}  // namespace converge
