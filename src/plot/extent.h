#pragma once

#include <array>
#include <cmath>

#include "lab/marks.h"

namespace converge {

// What a mark covers along one axis.
struct Extent {
  double low = INFINITY;
  double high = -INFINITY;
  double lowestPositive = INFINITY;
  // The axis may end at the mark: a picture's edge, or the foot of a bar.
  bool flushLow = false;
  bool flushHigh = false;

  void include(double value);
  void include(const Extent& other);
};

using Extents = std::array<Extent, 3>;

Extents extentsOf(const Mark& mark);

}  // namespace converge
