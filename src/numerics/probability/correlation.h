#pragma once

#include <cstddef>
#include <span>

namespace converge::probability {

// Pearson's correlation and the least-squares line of y on x. NaN where a variable is constant.
struct Correlation {
  double value = 0;
  // Its standard error for independent pairs, normal or not.
  double error = 0;
  double slope = 0;
  double intercept = 0;
};

Correlation correlationOf(std::span<const double> x, std::span<const double> y);

// Filliben's median of the index-th smallest of `count` uniform numbers, from index 0.
double plottingPosition(std::size_t index, std::size_t count);

}  // namespace converge::probability
