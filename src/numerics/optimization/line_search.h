#pragma once

#include "numerics/optimization/objective.h"

namespace converge::optimization {

// The γ at which f(w − γg) stops falling: exact for a quadratic. `guess` may be 0.
double searchLine(const Objective& f, const Vector& w, const Vector& gradient, double guess);

// Halves γ until f(w − γ·step) is no higher than f(w).
double backtrack(const Objective& f, const Vector& w, const Vector& step, double rate);

}  // namespace converge::optimization
