#include "numerics/classification/hull.h"

#include <algorithm>

namespace converge::classification {
namespace {

bool turnsLeft(Corner a, Corner b, Corner c) {
  return (b.first - a.first) * (c.second - a.second) > (b.second - a.second) * (c.first - a.first);
}

}  // namespace

// Andrew's monotone chain: the lower side from left to right, then the upper side back.
std::vector<Corner> convexHull(std::vector<Corner> points) {
  if (points.size() < 2) return points;
  std::ranges::sort(points);
  std::vector<Corner> hull = {points.front()};
  for (int side = 0; side < 2; ++side) {
    const auto settled = hull.size();
    for (auto next = points.begin() + 1; next != points.end(); ++next) {
      while (hull.size() > settled && !turnsLeft(hull.end()[-2], hull.back(), *next)) {
        hull.pop_back();
      }
      hull.push_back(*next);
    }
    std::ranges::reverse(points);
  }
  return hull;
}

}  // namespace converge::classification
