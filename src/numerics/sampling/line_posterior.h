#pragma once

#include <span>

namespace converge::sampling {

// All that the posterior of y = height + slope · (x − centre) keeps of the data. About the
// weighted centre, height and slope are uncorrelated: with u their distances from the best values
// in standard errors, χ² is its minimum plus ‖u‖², whatever the scale and offset of the data.
struct LinePosterior {
  double centre = 0;
  double height = 0;
  double slope = 0;
  double heightError = 0;
  double slopeError = 0;
  // With error bars, the least χ².
  double chiSquare = 0;
  // Without them, the deviation of the residuals, dividing by n − 2; the errors rest on it. It is
  // zero where the residuals are only rounding.
  double scatter = 0;
};

// x must vary. The error bars are positive and absolute, or else empty, with three points or more.
LinePosterior linePosterior(std::span<const double> x, std::span<const double> y,
                            std::span<const double> errors);

}  // namespace converge::sampling
