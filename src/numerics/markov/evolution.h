#pragma once

#include <span>

#include "numerics/linear_algebra/matrix.h"
#include "numerics/random/generator.h"

// One step of a chain, for all walkers at once and for a single one. T(a, b) leads from b to a.

namespace converge::markov {

// π ← Tπ
Vector evolve(const Matrix& transitions, const Vector& distribution);

Index nextState(const Matrix& transitions, Index from, Random& random);

// The τ of a distance that falls as exp(−t/τ), from a straight line through its logarithm over
// the later half of the steps. NaN until it has fallen by a factor e there.
double fittedDecayTime(std::span<const double> steps, std::span<const double> distances);

}  // namespace converge::markov
