#pragma once

#include "numerics/linear_algebra/matrix.h"

// The built-in pictures, in grey levels from 0 to 255.

namespace converge::lowrank {

// Three balls on a chequered floor, traced ray by ray.
Matrix stillLife();

// Stripes across stripes. Upright, it is a sum of three products of a column and a row.
Matrix tartan(double degrees);

// Independent pixels.
Matrix snow();

}  // namespace converge::lowrank
