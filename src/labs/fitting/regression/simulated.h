#pragma once

#include "lab/lab.h"

namespace converge::regression {

struct Simulation {
  SharedTable table;
  // The true coefficients of the second column in powers of the first. Empty where there are none.
  Numbers truth;
};

// The data set that the settings name, with noise drawn from the seed.
Simulation simulate(const Settings& settings, std::uint32_t seed);

}  // namespace converge::regression
