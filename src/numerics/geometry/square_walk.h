#pragma once

#include "numerics/geometry/point.h"
#include "numerics/random/generator.h"

// Sampling the square [−1, 1]², of which the unit circle fills the share π/4.

namespace converge::geometry {

bool inSquare(const Point& point);
inline bool inCircle(const Point& point) { return squaredDistance(point, {}) <= 1; }
Point uniformInSquare(Random& random);

// What to do with a proposal outside the square.
enum class Boundary {
  Stay,     // count the old place again
  Discard,  // go there, and count nothing until the walk comes back
  Redraw,   // propose again, which breaks detailed balance
};

struct SquareWalk {
  // A step of length reach.x in any direction, or else one uniform within ± reach. At most 1.
  bool fixedLength = false;
  Point reach;
  Boundary boundary = Boundary::Stay;

  // Returns whether the first proposal was inside the square.
  bool step(Point& place, Random& random) const;
  // The chance that a proposal from this place is inside the square.
  double acceptance(const Point& place) const;
  // Redrawing visits each place in proportion to its acceptance. This is the π that results.
  double redrawnPi() const;

 private:
  Point propose(const Point& from, Random& random) const;
};

}  // namespace converge::geometry
