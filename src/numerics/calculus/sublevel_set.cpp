#include "numerics/calculus/sublevel_set.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace converge::calculus {
namespace {

Place nearestOf(const std::vector<Place>& places, const Place& target) {
  return *std::ranges::min_element(places, {},
                                   [&](const Place& at) { return (at - target).squaredNorm(); });
}

}  // namespace

SublevelSet::SublevelSet(PlaneFunction f, double level) : f_(std::move(f)), level_(level) {}

Place SublevelSet::crossing(Place inside, Place outside) const {
  for (int halvings = 0; halvings < 52; ++halvings) {
    const Place middle = (inside + outside) / 2;
    if (middle == inside || middle == outside) break;
    (holds(middle) ? inside : outside) = middle;
  }
  return inside;
}

std::vector<Place> SublevelSet::boundaryIn(const Rectangle& region, int cells) const {
  std::vector<Place> boundary;
  std::vector<char> inside(cells + 1);
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const Place here = region.at(column, row, cells);
      const bool isIn = holds(here);
      const auto link = [&](bool otherIsIn, const Place& other) {
        if (otherIsIn == isIn) return;
        boundary.push_back(isIn ? crossing(here, other) : crossing(other, here));
      };
      if (column > 0) link(inside[column - 1] != 0, region.at(column - 1, row, cells));
      if (row > 0) link(inside[column] != 0, region.at(column, row - 1, cells));
      inside[column] = static_cast<char>(isIn);
    }
  }
  return boundary;
}

// Ever smaller grids need no derivatives, and so find a corner too. A grid only shrinks once the
// best point stays near its middle, since a sharp corner lies many cells beyond its last crossing.
Place SublevelSet::closeIn(const Place& target, Place best, double reach) const {
  const double least = 1e-15 * (best.norm() + reach);
  for (int round = 0; round < 150 && reach > least; ++round) {
    auto found = boundaryIn(Rectangle::around(best, reach), 11 + round % 4);
    found.push_back(best);
    const Place next = nearestOf(found, target);
    if ((next - best).norm() < reach / 3) reach /= 2;
    best = next;
  }
  return best;
}

// Distances fix a smooth foot to eight digits only. Newton's method on f = level and
// (target − x) ∥ ∇f gives the rest.
std::optional<Place> SublevelSet::footOfNormal(const Place& target, Place near) const {
  const double reach = 1e-6 * ((target - near).norm() + 1e-6 * near.norm());
  Place step = Place::Zero();
  for (int iteration = 0; iteration < 3; ++iteration) {
    const double slope = f_.gradient(near).stableNorm();
    const Place normal = f_.gradient(near) / slope;
    const Place along(-normal.y(), normal.x());
    const Place offset = target - near;
    const double bend = along.dot(f_.hessian(near) * along) / slope;
    step = normal * (level_ - f_.value(near)) / slope +
           along * offset.dot(along) / (1 + offset.dot(normal) * bend);
    if (!(step.norm() <= reach)) return {};
    near += step;
  }
  return step.norm() <= 1e-3 * reach ? std::optional(near) : std::nullopt;
}

Place SublevelSet::nearestOnBoundary(const Place& target, const std::vector<Place>& known) const {
  constexpr int kCells = 95;
  // Any nearer point lies in this square, though it may be outside the region that was searched.
  const Place first = nearestOf(known, target);
  const double distance = (first - target).norm();
  if (distance == 0) return first;
  auto found = boundaryIn(Rectangle::around(target, distance), kCells);
  found.insert(found.end(), known.begin(), known.end());

  // Several stretches may be about as near, and the grid cannot tell which is nearest.
  std::vector<Place> feet;
  while (!found.empty() && feet.size() < 4) {
    const Place start = nearestOf(found, target);
    const double reach = (start - target).norm();
    if (!feet.empty() && reach > 1.05 * (feet[0] - target).norm()) break;
    feet.push_back(closeIn(target, start, distance / 8));
    std::erase_if(found, [&](const Place& at) { return (at - start).norm() <= reach / 2; });
  }
  const Place best = nearestOf(feet, target);
  return footOfNormal(target, best).value_or(best);
}

}  // namespace converge::calculus
