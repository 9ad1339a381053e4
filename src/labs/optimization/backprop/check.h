#pragma once

#include "lab/parameter.h"
#include "labs/optimization/backprop/graph.h"

// The finite-difference check. It evaluates the formula itself, and shares nothing with the sweep.

namespace converge::backprop {

// (f(x + δ) − f(x − δ))/2δ for each variable, where δ is h|x|, or h at x = 0.
Numbers centralDifferences(const formula::Function& f, Numbers point, double h);

// The largest difference, as a share of the largest derivative if that is not 0. NaN if any is.
double disagreement(const Numbers& gradient, const Numbers& differences);

// The disagreement for each h from 10⁻¹⁴ to 1.
struct CheckCurve {
  CheckCurve(const formula::Function& f, const Numbers& point, const Numbers& gradient);

  Numbers steps, errors;
  // The disagreement that rounding is expected to cause at h = 1. It grows as 1/h.
  double rounding = 0;
  // Whether some h confirms the gradient.
  bool agrees = false;
};

}  // namespace converge::backprop
