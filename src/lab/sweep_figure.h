#pragma once

#include <string>

#include "lab/figure.h"

namespace converge {

// One metric against one parameter. NaN stands where a point is undefined or still to come.
struct SweepCurve {
  std::string title, hint;
  std::string parameter, metric;
  std::string meanName, theoryName;
  bool logarithmic = false;
  Numbers values, means, errors, theory;
  // The points with a run that did not converge.
  Indices doubtful;
};

// A click on a point gives its index as the row.
Figure sweepFigure(const SweepCurve& curve);

}  // namespace converge
