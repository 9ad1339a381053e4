#pragma once

#include "numerics/optimization/objective.h"

namespace converge::optimization {

// w⁴ − 6w² + 2w. Its L is the greatest curvature where f is no higher than at its start.
SharedObjective doubleWell();

// ½(w − w*)·Q(w − w*) in the plane, tilted by 30°, with L = 2 and m = L / conditionNumber.
SharedObjective quadraticBowl(double conditionNumber);

// (1 − w₁)² + 100(w₂ − w₁²)²
SharedObjective rosenbrock();

// ½w₁² + ¼(w₂² − 1)²: a saddle at the origin, between minima at (0, ±1).
SharedObjective saddle();

}  // namespace converge::optimization
