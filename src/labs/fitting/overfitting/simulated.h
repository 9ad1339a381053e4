#pragma once

#include "lab/lab.h"

namespace converge::overfitting {

struct Simulation {
  // The columns of x, then y.
  SharedTable table;
  double noise = 0;
  // y is x · weights or, where there are none, the wave of a single x.
  Numbers weights;
};

double wave(double x);

// The data set that the settings name, drawn from the seed.
Simulation simulate(const Settings& settings, std::uint32_t seed);

// The expected test error of least squares, or of its minimum-norm fit, on the first columns of a
// simulation with weights. NaN near columns = rows, where it is infinite.
double expectedTestError(const Simulation& simulation, int columns, double trainingRows);

}  // namespace converge::overfitting
