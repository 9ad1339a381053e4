#pragma once

#include "numerics/geometry/hard_box.h"

// What follows from all arrangements being equally likely. It is known for any number of rods and
// for two discs; for more discs each function gives NaN.

namespace converge::geometry {

// The chance that particles placed independently do not overlap.
double chanceOfNoOverlap(const HardBox& box);

// The density of the x of a particle picked at random.
double marginalDensity(const HardBox& box, double x);

// The chance that it is less than one radius from touching the left or the right wall.
double wallShare(const HardBox& box);

}  // namespace converge::geometry
