#pragma once

#include <cstdint>

#include "numerics/linear_algebra/tridiagonal.h"

namespace converge {

// The eigenvalues of a positive semi-definite matrix, largest first.
struct Spectrum {
  // The eigenvalues first … end − 1 are equal as far as can be told, so only the space that their
  // vectors span is determined.
  struct Tie {
    Index first = 0;
    Index end = 0;
    Index size() const { return end - first; }
  };

  // Exactly 0 beyond the rank.
  Vector values;
  // The absolute error of the values, or 0 if each is accurate for its own size.
  double resolution = 0;

  Index rank() const { return (values.array() > 0).count(); }
  Tie tieOf(Index j) const;
  // The distance from λⱼ to the nearest eigenvalue outside its tie, or to 0.
  double gap(Index j) const;
};

enum class EigenMethod : std::uint8_t {
  Subspace,  // power iteration on several vectors, kept orthogonal
  Inverse,   // power iteration with (σⱼI − T)⁻¹, for a shift σⱼ close to λⱼ
};

// The factor by which a step shrinks the error of vector j in the long run.
double convergenceRate(EigenMethod method, const Spectrum& spectrum, Index j);

// One step towards the leading eigenvectors, a column for each. There are no more than the rank.
void iterate(EigenMethod method, const Tridiagonal& matrix, const Spectrum& spectrum,
             Matrix& vectors);

// Adds random unit vectors, orthogonal to those before them, or drops the last ones.
void resizeIterate(Matrix& vectors, Index count, std::uint32_t seed);

// The first `count` eigenvectors to working precision, and any that tie with them.
Matrix eigenvectors(const Tridiagonal& matrix, const Spectrum& spectrum, Index count);

// For each vector, the tangent of its angle to the eigenvector, or to the space of a tie.
Vector angleErrors(const Matrix& vectors, const Matrix& exact, const Spectrum& spectrum);

// Gram–Schmidt: makes column j a unit vector orthogonal to the columns first … j − 1.
void orthonormalise(Matrix& vectors, Index j, Index first = 0);

}  // namespace converge
