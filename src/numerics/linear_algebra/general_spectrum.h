#pragma once

#include <complex>
#include <vector>

#include "numerics/linear_algebra/matrix.h"

namespace converge {

using Eigenvalues = std::vector<std::complex<double>>;

// The eigenvalues of any square matrix of finite numbers, by falling modulus; of a conjugate pair,
// the one above the real axis comes first. It takes about 10 n³ operations.
//
// A real eigenvalue has an imaginary part of exactly 0, unless it is repeated: rounding can split
// one that has m copies but a single eigenvector into a ring of radius (10⁻¹⁶)^(1/m).
Eigenvalues generalEigenvalues(const Matrix& square);

// The same in steps of some n² operations, since Eigen's solver cannot pause. A large matrix is
// split into blocks that are small enough to hand to it.
class GeneralEigenvalueSearch {
 public:
  explicit GeneralEigenvalueSearch(Matrix square);

  void step();
  bool done() const { return unsettled() == 0; }
  // Roughly the share of the arithmetic that is done.
  double progress() const;
  // Once done.
  Eigenvalues values() const;

 private:
  Index unsettled() const { return matrix_.rows() - std::ssize(values_); }
  Index startOfLastBlock() const;

  Matrix matrix_;
  // So many columns are 0 below their first neighbour of the diagonal.
  Index cleared_ = 0;
  double largest_ = 0;
  int sweepsInVain_ = 0;
  Eigenvalues values_;
};

// Into the order above.
void sortByModulus(Eigenvalues& values);

}  // namespace converge
