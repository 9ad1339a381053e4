#pragma once

#include "numerics/inference/counts.h"
#include "numerics/random/generator.h"

// Summaries of whole samples, drawn at a cost that hardly grows with their size.

namespace converge::inference {

double drawChiSquared(double degrees, Random& random);
double drawBinomial(double trials, double probability, Random& random);
CountTable drawMultinomial(double trials, const CountTable& probabilities, Random& random);

}  // namespace converge::inference
