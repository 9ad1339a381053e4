#pragma once

#include <vector>

#include "numerics/linear_algebra/centred_data.h"

namespace converge {

// How a table's rows spread about their mean, for a modest number of columns. It keeps a triangular
// F with FᵀF the correlation matrix. With S the diagonal matrix of standard deviations, the
// covariance is Q = (FS)ᵀ(FS). Working on F keeps the digits that forming Q would lose.
//
// Deviations are passed in, one for each column, so that one reading serves any divisor and the
// standardised data too. A column whose deviation is given as 0 is left out.
class Spread {
 public:
  // The data is standardised, and all its columns have been measured.
  explicit Spread(CentredData data);

  // A few milliseconds of the reading. Returns the share that is done.
  double advance();

  const CentredData& data() const { return data_; }
  // Dividing by n − 1.
  const Vector& deviations() const { return deviations_; }
  // NaN beside a constant column.
  Matrix correlation() const;
  Matrix covariance(const Vector& deviations) const;

  // u·Qu, for u given as Su. It is 0 where rounding explains it.
  double varianceAlong(const Vector& scaledDirection) const;

  // The eigenvalues of Q that are not 0, falling, and their vectors.
  struct Axes {
    Vector variances;
    Matrix directions;
  };
  Axes axes(const Vector& deviations) const;

  // A basis of the b with Qb = 0, as columns. Each has few entries that are not 0, the first of
  // them 1.
  Matrix flatDirections(const Vector& deviations) const;

 private:
  CentredData data_;
  Index read_ = 0;
  // Over the columns that vary while it is read, and then over all.
  Matrix factor_;
  Vector deviations_;
  // The length by which rounding may have changed each column of F.
  Vector noise_;
};

}  // namespace converge
