#pragma once

#include <cmath>

#include "numerics/statistics/autocorrelation.h"

// After Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021). Every result is NaN where chains
// have fewer than four draws, a draw is not finite, or one of the chains never moves.

namespace converge {

struct RankDiagnostics {
  // Rank-normalised split R-hat: the larger of bulk and folded. It needs two chains or more.
  double rHat = NAN;
  double bulkEss = NAN;
  // The smaller effective sample size of the 5 % and 95 % quantiles.
  double tailEss = NAN;
};

RankDiagnostics rankDiagnostics(const ChainDraws& chains);

// The Monte Carlo standard error of the mean of all draws.
double mcseOfMean(const ChainDraws& chains);

}  // namespace converge
