#pragma once

#include "numerics/calculus/curve_survey.h"

namespace converge::calculus {

// g(p) = max (px − f(x)), over the interval of a survey, and the x that gives it.
struct DualPoint {
  double value = NAN;
  Sample maximiser;
  // f′ = p there, so it is no corner and no end.
  bool tangent = false;
  // Another x, apart from it, does as well.
  bool tied = false;
};

// The value is infinite where f falls without bound, and NaN where it has no values.
DualPoint convexDual(const CurveSurvey& survey, double p);

}  // namespace converge::calculus
