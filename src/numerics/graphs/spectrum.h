#pragma once

#include <vector>

#include "numerics/linear_algebra/matrix.h"

namespace converge::spectra {

// The eigenvalues and eigenvectors of a symmetric matrix of whole numbers. Eigenvalues that differ
// by rounding alone, from each other or from a whole number, are made equal.
class Spectrum {
 public:
  enum class Order { Rising, Falling };

  Spectrum(const Matrix& symmetric, Order order);

  const std::vector<double>& values() const { return values_; }
  int multiplicity(double value) const;
  // Orthonormal, in columns. Those of a repeated eigenvalue are in no special position.
  const Matrix& vectors() const { return vectors_; }
  // Of length 1, and the same however rounding has turned the vectors of a repeated eigenvalue:
  // the unit vectors are projected on its eigenspace and made orthogonal in turn. On a ring, that
  // gives a cosine and then a sine.
  Vector mode(Index place) const;

 private:
  std::vector<double> values_;
  Matrix vectors_;
};

// Evens out the rounding errors in the sorted eigenvalues of a matrix of whole numbers.
void tidyEigenvalues(std::vector<double>& values);

}  // namespace converge::spectra
