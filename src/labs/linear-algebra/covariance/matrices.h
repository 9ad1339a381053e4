#pragma once

#include "labs/linear-algebra/covariance/analysis.h"
#include "labs/shared/matrix_display.h"

// The matrices that are shown both as figures and as tables.

namespace converge::scatter {

NamedMatrix covarianceMatrix(const Analysis& analysis);
NamedMatrix correlationMatrix(const Analysis& analysis);

// The c of b·x = c, for each direction b of zero variance.
Vector flatLevels(const Analysis& analysis);

inline std::string divisorText(bool byN) { return byN ? "n" : "n − 1"; }

}  // namespace converge::scatter
