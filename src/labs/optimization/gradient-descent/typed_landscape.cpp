#include <algorithm>
#include <cmath>

#include "labs/optimization/gradient-descent/scene.h"

// Framing a typed loss, of whose shape nothing is known in advance.

namespace converge::descent {
namespace {

Interval padded(Interval range, double share) {
  const double margin = share * (range.high - range.low);
  return {range.low - margin, range.high + margin};
}

Numbers sortedFinite(Numbers values) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  std::ranges::sort(values);
  return values;
}

double quantile(const Numbers& sorted, double share) {
  return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1))];
}

}  // namespace

// It holds the usual start and the minima near it, and so stays put while the start is dragged.
std::array<Interval, 2> typedFrame(const TypedObjective& f) {
  const Vector& start = f.facts().start;
  const auto minima = f.nearbyMinima();
  Vector low = start;
  Vector high = start;
  for (const auto& minimum : minima) {
    low = low.cwiseMin(minimum);
    high = high.cwiseMax(minimum);
  }
  const auto axes = drawnAxes(f);
  const double least = minima.empty() ? 4 : 2;
  std::array<double, 2> sides{};
  for (const int i : {0, 1}) sides[i] = std::max(high[axes[i]] - low[axes[i]], least);
  const auto [shorter, longer] = std::ranges::minmax(sides);
  if (longer < 8 * shorter) sides = {longer, longer};
  const auto around = [&](int i) {
    const double middle = (low[axes[i]] + high[axes[i]]) / 2;
    return padded({middle - sides[i] / 2, middle + sides[i] / 2}, 0.3);
  };
  return {around(0), around(1)};
}

// Walls and poles would dwarf the valleys, so heights and contours go by rank.
void fitHeights(Field& field, const Objective& f, const Vector& start) {
  for (double& value : field.values) value = std::isfinite(value) ? value : NAN;
  auto heights = field.values;
  heights.push_back(f.value(start));
  heights = sortedFinite(std::move(heights));
  if (field.height > 1) {
    for (const double share : evenlySpaced({0.07, 0.97}, 18)) {
      field.levels.push_back(quantile(heights, share * share));
    }
    field.levels.erase(std::ranges::unique(field.levels).begin(), field.levels.end());
    return;
  }
  const double low = std::min(quantile(heights, f.hasMinimum() ? 0 : 0.05), f.value(start));
  const double high = std::max(quantile(heights, 0.92), f.value(start));
  field.y = high > low ? padded({low, high}, 0.12) : Interval{low - 1, high + 1};
}

}  // namespace converge::descent
