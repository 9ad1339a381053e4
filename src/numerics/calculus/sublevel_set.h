#pragma once

#include <optional>
#include <vector>

#include "numerics/calculus/plane_function.h"

namespace converge::calculus {

// E, the points where f ≤ level. It may have corners, and need not be convex.
class SublevelSet {
 public:
  SublevelSet(PlaneFunction f, double level);

  bool holds(const Place& place) const { return f_.value(place) <= level_; }
  // The last points of E on those sides of a grid's cells that leave it.
  std::vector<Place> boundaryIn(const Rectangle& region, int cells) const;
  // The point of the boundary that is nearest, given some points of it to start from.
  Place nearestOnBoundary(const Place& target, const std::vector<Place>& known) const;

 private:
  Place crossing(Place inside, Place outside) const;
  Place closeIn(const Place& target, Place best, double reach) const;
  std::optional<Place> footOfNormal(const Place& target, Place near) const;

  PlaneFunction f_;
  double level_;
};

}  // namespace converge::calculus
