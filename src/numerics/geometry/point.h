#pragma once

namespace converge::geometry {

struct Point {
  double x = 0;
  double y = 0;
};

inline double squaredDistance(const Point& a, const Point& b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

}  // namespace converge::geometry
