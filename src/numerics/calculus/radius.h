#pragma once

#include "numerics/calculus/series.h"

namespace converge::calculus {

// The radius of convergence R, from a fit of |cₖ| ≈ A kᵝ/Rᵏ to the largest coefficients. It is NaN
// unless the later coefficients agree with the earlier ones on it, to 2 %. It needs some 60.
double estimatedRadius(const Series& coefficients);

// The distance at which the last terms neither grow nor shrink, whether or not it has settled.
double roughRadius(const Series& coefficients);

}  // namespace converge::calculus
