#pragma once

#include "labs/uncertainty/error-propagation/experiment.h"

namespace converge::propagation {

Status statusOf(const Experiment& experiment);
Report reportOf(const Experiment& experiment);
std::vector<ResultTable> tablesOf(const Experiment& experiment, std::size_t maxRows);
std::vector<Figure> figuresOf(const Experiment& experiment);

}  // namespace converge::propagation
