#pragma once

#include "labs/fitting/curve-fit/fit.h"

namespace converge::curve_fit {

Report reportOf(const Fit& fit);
std::vector<ResultTable> tablesOf(const Fit& fit, std::size_t maxRows);

// The two parameters whose plane is drawn: those of `pair`, or else the least linear. It has fewer
// if fewer are free.
Indexes shownPair(const Fit& fit);

}  // namespace converge::curve_fit
