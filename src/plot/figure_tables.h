#pragma once

#include <vector>

#include "lab/report.h"
#include "plot/shown_figure.h"

namespace converge {

// What a figure draws, as a table for each layer that holds anything. A layer of more than
// `mostRows` rows is sampled evenly, and `totalRows` says so.
std::vector<ResultTable> tablesOf(const ShownFigure& figure, std::size_t mostRows);

}  // namespace converge
