#pragma once

#include "labs/imaging/tomography/reconstruction.h"

namespace converge::tomography {

Report reportOf(const Reconstruction& run);
std::vector<ResultTable> tablesOf(const Reconstruction& run, std::size_t maxRows);
std::vector<Figure> figuresOf(const Reconstruction& run);

}  // namespace converge::tomography
