#pragma once

#include <cstdint>

#include "numerics/linear_algebra/matrix.h"

// The loops in which a large eigenproblem spends its time, written for SIMD registers.

namespace converge {

// G ← G + AᵀA in the lower triangle. Entries above the diagonal are left undefined.
void addGram(Matrix& gram, const Matrix& a);

// The same for whole numbers, exactly and faster. The limits keep sums within 32 bits.
using WholeMatrix = Eigen::Matrix<std::int16_t, Eigen::Dynamic, Eigen::Dynamic>;
inline constexpr int kLargestWholeEntry = 2047;
inline constexpr Index kMostWholeRows = 512;
void addWholeGram(Matrix& gram, const WholeMatrix& a);

// A ← A − v wᵀ − w vᵀ, and then A u, in one pass over the lower triangle of a symmetric A.
// Only the rows and columns from `first` on take part, and their number must be even.
Vector updateAndMultiply(Matrix& a, Index first, const Vector& v, const Vector& w, const Vector& u);

// V ← H₀ H₁ … V. Hₖ = I − τₖ u uᵀ, where u is what lies below the diagonal in column k.
void reflectBack(const Matrix& reflections, const Vector& taus, Matrix& vectors);

}  // namespace converge
