#pragma once

#include <memory>
#include <vector>

#include "numerics/linear_algebra/matrix.h"

namespace converge {

// The dimension of the span of the first 1, 2, 3 … rows of a matrix. A row adds a dimension if
// more than 10⁻¹⁰ of it lies outside the span so far, with every column scaled to length 1.
class DimensionStaircase {
 public:
  // It stops at the rank, which is known. With `transposed`, the stored columns are the rows.
  DimensionStaircase(std::shared_ptr<const Matrix> stored, bool transposed, Index rank);

  // A few milliseconds of the work. Returns the share that is done.
  double advance();

  // The rows, from 0, that each add a dimension.
  const std::vector<Index>& rises() const { return rises_; }
  // Some row lay outside the span by less than the limit, but by more than rounding explains.
  bool hadCloseCall() const { return closeCall_; }

 private:
  Vector row(Index i) const;
  bool mayRise(const Vector& row) const;
  void tryToRise(Vector row);

  std::shared_ptr<const Matrix> stored_;
  bool transposed_;
  Index rank_;
  Vector scales_;
  Matrix basis_;
  // Random vectors, kept perpendicular to the span: a row inside it is perpendicular to them all.
  Matrix probes_;
  std::vector<Index> rises_;
  Index next_ = 0;
  bool closeCall_ = false;
};

}  // namespace converge
