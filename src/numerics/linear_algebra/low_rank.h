#pragma once

#include <memory>
#include <optional>

#include "numerics/linear_algebra/graded_svd.h"

namespace converge {

// The singular values and right singular vectors of an A with at least as many rows as columns,
// and with entries of order one. AᵀA is never formed, so small values keep their digits.
class TallSvd {
 public:
  explicit TallSvd(std::shared_ptr<const Matrix> tall);

  // A few milliseconds of the work. Returns the share that is done.
  double advance();

  // One for each unit of rank, largest first.
  const Vector& values() const { return svd_->values(); }
  const Matrix& vectors() const { return svd_->vectors(); }
  // The square R of A = QR. Q keeps lengths, so any error of A can be measured on R.
  const Matrix& factor() const { return factor_; }

 private:
  std::shared_ptr<const Matrix> tall_;
  Matrix factor_;
  Index read_ = 0;
  std::optional<GradedSvd> svd_;
};

// What is left of A when its first k singular triples are taken away: A − Σ σⱼuⱼvⱼᵀ, where
// σⱼuⱼ = Avⱼ. The same vectors serve for any of its rows alone, and for its factor R.
class Remainder {
 public:
  // Both must outlive this.
  Remainder(const Matrix& a, const Matrix& rightVectors);

  // Takes triples away, or puts them back.
  void moveTo(Index k);

  Index taken() const { return taken_; }
  const Matrix& matrix() const { return remainder_; }
  // The term σⱼuⱼvⱼᵀ.
  Matrix term(Index j) const;

 private:
  void addTerm(Matrix& sum, Index j, double sign) const;

  const Matrix* a_;
  const Matrix* vectors_;
  Matrix remainder_;
  Index taken_ = 0;
};

// Σ σⱼ² over j > k, for each k from 0 to the rank: the least ‖A − B‖² of any B of rank k.
Vector discardedSquares(const Vector& singularValues);

// Under independent noise of deviation s, only the singular values above this are worth keeping
// (Gavish and Donoho). It is 4/√3 · s√n for a square matrix.
double denoisingThreshold(Index rows, Index columns, double deviation);

}  // namespace converge
