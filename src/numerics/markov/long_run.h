#pragma once

#include "numerics/linear_algebra/general_spectrum.h"
#include "numerics/markov/structure.h"

// What a chain does in the long run, by direct methods. T(a, b) leads from b to a.

namespace converge::markov {

// The π = Tπ that lives on this class. Even its tiniest entries have all their digits.
Vector stationaryOn(const Matrix& transitions, const ClosedClass& closed);

// For each closed class, the chance of ending in it.
Vector endingChances(Matrix transitions, const Structure& structure, Index start);

// Whether π(b) T(a, b) = π(a) T(b, a) for all pairs, but for rounding.
bool hasDetailedBalance(const Matrix& transitions, const Vector& stationary);

// By falling modulus. `reversible` promises an irreducible chain with detailed balance.
Eigenvalues spectrumOf(const Matrix& transitions, bool reversible);

// The average of f over t steps inside a class has the variance σ²/t for large t, correlations
// included. Gives σ² for each column f of the observables.
Vector asymptoticVariances(const Matrix& transitions, const ClosedClass& closed,
                           const Matrix& observables);

// The total variation distance, ½ Σ|p − q|.
double distanceBetween(const Vector& p, const Vector& q);

}  // namespace converge::markov
