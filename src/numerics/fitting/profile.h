#pragma once

#include <vector>

#include "numerics/fitting/local_model.h"

// The true shape of the cost around a minimum. Wherever one or two parameters are set, the rest are
// fitted again.

namespace converge::fitting {

struct Minimum {
  const FitProblem& problem;
  const Freedom& freedom;
  const Point& point;
  // The rise of the cost at one standard error: 1, or the variance of the residuals.
  double unit = 1;
};

struct Limit {
  enum class Kind {
    Found,
    Open,  // the cost never rises so far
    Lost,  // it jumps, or the curve ceases to have a value
  };
  Kind kind = Kind::Lost;
  // The limit or, failing that, the furthest point that was found short of it.
  Point point;
};

struct Limits {
  Limit low, high;
};

// Where the cost has risen by one unit, on either side.
Limits profileLimits(const Minimum& minimum, Index parameter);

struct Contour {
  std::vector<double> x, low, high;
};

// The region of two parameters in which the cost has risen by fewer than so many units.
Contour profileContour(const Minimum& minimum, Index across, Index up, double rise);

}  // namespace converge::fitting
