#pragma once

#include "lab/lab.h"

namespace converge::random_walk {

std::unique_ptr<Lab> startFree(const Inputs& inputs);
std::unique_ptr<Lab> startLangevin(const Inputs& inputs);
std::unique_ptr<Lab> startTrack(const Inputs& inputs);

}  // namespace converge::random_walk
