#include "numerics/geometry/square_walk.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numerics/walks/integral.h"

namespace converge::geometry {

using std::numbers::pi;

bool inSquare(const Point& point) { return std::abs(point.x) <= 1 && std::abs(point.y) <= 1; }

Point uniformInSquare(Random& random) { return {random.uniform(-1, 1), random.uniform(-1, 1)}; }

Point SquareWalk::propose(const Point& from, Random& random) const {
  if (fixedLength) {
    const double angle = random.uniform(0, 2 * pi);
    return {from.x + reach.x * std::cos(angle), from.y + reach.x * std::sin(angle)};
  }
  const Point unit = uniformInSquare(random);
  return {from.x + reach.x * unit.x, from.y + reach.y * unit.y};
}

bool SquareWalk::step(Point& place, Random& random) const {
  Point proposal = propose(place, random);
  const bool inside = inSquare(proposal);
  if (!inside && boundary == Boundary::Stay) return false;
  while (boundary == Boundary::Redraw && !inSquare(proposal)) proposal = propose(place, random);
  place = proposal;
  return inside;
}

double SquareWalk::acceptance(const Point& place) const {
  // Each quadrant of directions is cut by two walls.
  double sum = 0;
  for (const double toSide : {1 - place.x, 1 + place.x}) {
    for (const double toTop : {1 - place.y, 1 + place.y}) {
      const double across = std::min(toSide / reach.x, 1.0);
      const double up = std::min(toTop / (fixedLength ? reach.x : reach.y), 1.0);
      sum += fixedLength ? std::max(0.0, 1 - (std::acos(across) + std::acos(up)) / (pi / 2))
                         : across * up;
    }
  }
  return sum / 4;
}

double SquareWalk::redrawnPi() const {
  constexpr int kCells = 200;
  const auto weightBelow = [&](auto top) {
    const auto column = [&](double angle) {
      // x = sin(angle) follows the circle's steep end.
      const auto at = [&, x = std::sin(angle)](double y) { return acceptance({x, y}); };
      return std::cos(angle) * walks::integral(at, 0, top(angle), kCells);
    };
    return walks::integral(column, 0, pi / 2, kCells);
  };
  return 4 * weightBelow([](double angle) { return std::cos(angle); }) /
         weightBelow([](double) { return 1.0; });
}

}  // namespace converge::geometry
