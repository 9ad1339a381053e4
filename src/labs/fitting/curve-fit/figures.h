#pragma once

#include <array>
#include <memory>

#include "labs/fitting/curve-fit/fit.h"

namespace converge::curve_fit {

inline constexpr const char* kStartAction = "start-from";

Figure fitFigure(const Fit& fit);
Figure logarithmFigure(const Fit& fit);
Figure residualFigure(const Fit& fit);
Figure progressFigure(const Fit& fit);

// The figures of the parameters, with the maps behind them, which are made when first drawn.
class ParameterFigures {
 public:
  Figure landscape(const Fit& fit, const Indexes& pair);
  Figure contours(const Fit& fit, const Indexes& pair);
  static Figure marginal(const Fit& fit, Index parameter);

 private:
  Indexes fieldPair_;
  std::shared_ptr<const Field> field_;
  Indexes contourPair_;
  int contourSteps_ = -1;
  std::array<fitting::Contour, 2> contours_;
};

}  // namespace converge::curve_fit
