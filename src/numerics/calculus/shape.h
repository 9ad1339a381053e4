#pragma once

#include <vector>

#include "numerics/calculus/curve_survey.h"

// What a finished survey says of a graph's shape.

namespace converge::calculus {

struct CriticalPoint {
  enum class Kind { Minimum, Maximum, Neither };
  double x, value;
  // NaN where f″ does not exist.
  double curvature;
  Kind kind;
  // f turns here without having a slope.
  bool corner;
};

std::vector<CriticalPoint> criticalPoints(const CurveSurvey& survey);
// Where f passes smoothly from convex to concave, or back.
std::vector<Landmark> inflectionPoints(const CurveSurvey& survey);

// m ≤ f″ ≤ L. A corner makes one of them infinite, and a jump or a gap makes both NaN.
struct CurvatureBounds {
  double m = NAN, L = NAN;
};

CurvatureBounds curvatureBounds(const CurveSurvey& survey);

}  // namespace converge::calculus
