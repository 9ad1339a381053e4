#pragma once

#include "lab/lab.h"

namespace converge::curve_fit {

std::unique_ptr<Lab> start(const Inputs& inputs);

}  // namespace converge::curve_fit
