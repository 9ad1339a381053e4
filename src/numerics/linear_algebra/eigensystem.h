#pragma once

#include <complex>
#include <memory>
#include <optional>
#include <vector>

#include "numerics/linear_algebra/general_spectrum.h"
#include "numerics/linear_algebra/tridiagonal.h"

namespace converge {

// The eigenvalues of a square matrix with entries of order one, by a direct method. For a small
// matrix it also finds the real eigenvectors, and which eigenvalues are short of them.
class Eigensystem {
 public:
  static constexpr Index kMostWithVectors = 24;

  struct Mode {
    std::complex<double> value;
    // Of length 1; empty where there is none, or it is complex, or the matrix is large.
    Vector vector;
    // The value is repeated, and has fewer eigenvectors than copies.
    bool defective = false;
  };

  explicit Eigensystem(std::shared_ptr<const Matrix> square);

  // A few milliseconds of the work. Returns the share that is done.
  double advance();

  // By falling modulus.
  const std::vector<Mode>& modes() const { return modes_; }
  // Eigenvalues that differ by less than this cannot be told apart.
  double resolution() const { return 1e-13 * size_; }

 private:
  double advanceSymmetric(Eigenvalues& values);
  double advanceGeneral(Eigenvalues& values);
  void mergeSplitCopies(std::size_t first);
  void findVectors();

  std::shared_ptr<const Matrix> a_;
  // √Σ|aᵢⱼaⱼᵢ|, which unlike a norm does not depend on the units of the unknowns.
  double size_;
  // For a symmetric matrix the first two, and for any other the last.
  std::optional<TridiagonalReduction> reduction_;
  std::optional<EigenvalueSearch> symmetricSearch_;
  std::optional<GeneralEigenvalueSearch> generalSearch_;
  std::vector<Mode> modes_;
};

// To within rounding.
bool isSymmetric(const Matrix& square);

}  // namespace converge
