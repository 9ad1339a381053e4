#pragma once

#include "lab/lab.h"

namespace converge::monte_carlo {

std::unique_ptr<Lab> startPi(const Inputs& inputs);
std::unique_ptr<Lab> startBall(const Inputs& inputs);

}  // namespace converge::monte_carlo
