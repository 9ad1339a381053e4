#pragma once

#include <memory>

#include "labs/fitting/curve-fit/fit.h"

namespace converge::curve_fit {

inline constexpr const char* kStartAction = "start-from";

Figure fitFigure(const Fit& fit);
Figure logarithmFigure(const Fit& fit);
Figure residualFigure(const Fit& fit);
Figure progressFigure(const Fit& fit);
Figure contourFigure(const Fit& fit, const Indexes& pair);
Figure marginalFigure(const Fit& fit, Index parameter);

// The path of the fit, over a map of the cost that is made when first drawn.
class Landscape {
 public:
  Figure figure(const Fit& fit, const Indexes& pair);

 private:
  Indexes fieldPair_;
  std::shared_ptr<const Field> field_;
};

}  // namespace converge::curve_fit
