#pragma once

#include "lab/marks.h"
#include "plot/painter.h"

namespace converge {

// The level curves of a field by marching squares, joined into runs that NaNs separate.
Line contoursOf(const Field& field);

// How deep a value lies among the field's levels, from 0 to 1. Each gap counts alike.
double depthOf(const Field& field, double value);

Raster rasterOf(const Field& field);

}  // namespace converge
