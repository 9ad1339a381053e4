#pragma once

#include "lab/lab.h"

namespace converge::probability {

// A linear congruential generator beside a good one.
std::unique_ptr<Lab> startGenerators(const Inputs& inputs);
// The inverse transform, Box–Muller or rejection.
std::unique_ptr<Lab> startSampler(const Inputs& inputs);

}  // namespace converge::probability
