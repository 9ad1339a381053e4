#pragma once

#include <optional>
#include <vector>

#include "numerics/linear_algebra/diagonalisation.h"

namespace converge::spectra {

// The eigenvalues and eigenvectors of a symmetric matrix of whole numbers. Eigenvalues that differ
// by rounding alone, from each other or from a whole number, are made equal.
class Spectrum {
 public:
  enum class Order { Rising, Falling };

  Spectrum(const Matrix& symmetric, Order order);

  // A few milliseconds of the work. Returns the share that is done; the rest is for afterwards.
  double advance();

  const std::vector<double>& values() const { return values_; }
  int multiplicity(double value) const;
  // Orthonormal, in columns. Those of a repeated eigenvalue do not depend on rounding: the unit
  // vectors are projected on its eigenspace and made orthogonal in turn. On a ring, that gives a
  // cosine and then a sine.
  const Matrix& vectors() const { return vectors_; }

 private:
  void step();
  void sortModes();
  void alignMode(Index place);

  Order order_;
  Index size_;
  std::optional<Diagonalisation> diagonalisation_;
  std::vector<double> values_;
  Matrix vectors_;
  Index aligned_ = 0;
};

// Evens out the rounding errors in the sorted eigenvalues of a matrix of whole numbers.
void tidyEigenvalues(std::vector<double>& values);

}  // namespace converge::spectra
