#pragma once

#include "labs/fitting/curve-fit/fit.h"

namespace converge::curve_fit {

Report reportOf(const Fit& fit);
std::vector<ResultTable> tablesOf(const Fit& fit, std::size_t maxRows);

}  // namespace converge::curve_fit
