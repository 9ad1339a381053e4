#pragma once

#include <vector>

#include "numerics/linear_algebra/tridiagonal.h"
#include "numerics/random/generator.h"

// Y = Z + √(λ/N) v vᵀ with ‖v‖² = N, always divided by √N: that is Z/√N + √λ u uᵀ for a unit u.

namespace converge::random_matrices {

// The symmetric Z/√N, where each entry of Z is a standard normal number.
class WignerMatrix {
 public:
  explicit WignerMatrix(Index size) : size_(size) {}

  void drawRow(Random& random);
  Index drawnRows() const { return std::ssize(rows_); }
  Index size() const { return size_; }

  Vector times(const Vector& x) const;

 private:
  Index size_;
  std::vector<Vector> rows_;  // each as far as the diagonal
};

// The limits for large N.
double semicircleDensity(double x);
double limitingOverlap(double snr);
double limitingTopEigenvalue(double snr);

// Lanczos steps from u make the noise tridiagonal in a basis that begins with u. There the spike
// is a single entry, and the overlap of a vector is its first component.
Tridiagonal withSpike(Tridiagonal noise, double snr);

// The rows of such a matrix beyond which its top two eigenvectors have died away.
Index edgeRows(Index size);

// Draws rows of that tridiagonal form from their known law (Trotter; Dumitriu and Edelman) until
// it has so many. The law is exact for noise with twice our variance on its diagonal.
void drawReducedNoise(Tridiagonal& noise, Index rows, Index size, Random& random);

}  // namespace converge::random_matrices
