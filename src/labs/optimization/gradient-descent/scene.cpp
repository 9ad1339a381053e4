#include "labs/optimization/gradient-descent/scene.h"

#include <algorithm>
#include <cmath>

#include "lab/wording.h"

namespace converge::descent {

Curvature Scene::localCurvature() const {
  if (curvatures.empty()) return {};
  if (curvatures.size() == 1) return curvatures[0];
  const auto& minima = objective->facts().minima;
  const Vector nearest = objective->nearestMinimum(lead().iterate().w);
  return curvatures[std::ranges::find(minima, nearest) - minima.begin()];
}

std::string Scene::coordinateName(Index index) const {
  if (typed) return typed->function().variables()[index];
  if (!fit) return objective->dimension() == 1 ? "w" : "w" + subscript(index + 1);
  const auto symbol = (movesInWeights() ? "w" : "u") + subscript(index);
  const std::string scaled = movesInWeights() ? "" : "scaled ";
  return symbol + ", " + scaled +
         (index == 0 ? "intercept" : "weight of " + data->usedNames[index - 1]);
}

std::array<Index, 2> drawnAxes(const Objective& f) {
  // A fit's first coordinate is its intercept.
  if (f.dimension() > 2 && f.facts().rows > 0) return {1, 2};
  return {0, f.dimension() > 1 ? 1 : 0};
}

Numbers evenlySpaced(Interval range, int count) {
  Numbers values(count);
  for (int k = 0; k < count; ++k) values[k] = std::lerp(range.low, range.high, k / (count - 1.0));
  return values;
}

}  // namespace converge::descent
