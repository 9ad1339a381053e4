#pragma once

#include "numerics/linear_algebra/matrix.h"

// How well clusters match known classes, from the counts of rows by class (down) and cluster.

namespace converge::clustering {

// The share of pairs of rows on which the two agree, rescaled so that chance gives 0 and a perfect
// match 1 (Hubert and Arabie). NaN where no other outcome was possible.
double adjustedRandIndex(const Matrix& counts);

// The share of rows that belong to the commonest class of their cluster.
double purity(const Matrix& counts);

}  // namespace converge::clustering
