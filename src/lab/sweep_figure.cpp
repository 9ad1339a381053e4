#include "lab/sweep_figure.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace converge {
namespace {

bool spansDecades(const Numbers& values) {
  double low = INFINITY;
  double high = 0;
  for (const double value : values) {
    low = std::fmin(low, value);
    high = std::fmax(high, value);
  }
  return low > 0 && high > 100 * low;
}

Interval rangeOf(const SweepCurve& curve) {
  const auto [low, high] = std::ranges::minmax(curve.values);
  if (!curve.logarithmic) return {low - 0.04 * (high - low), high + 0.04 * (high - low)};
  const double margin = std::pow(high / low, 0.04);
  return {low / margin, high * margin};
}

}  // namespace

Figure sweepFigure(const SweepCurve& curve) {
  Figure figure{.id = "sweep",
                .title = curve.title,
                .description = "Each point comes from whole runs at one value of the parameter.",
                .hint = curve.hint,
                .x = {.label = curve.parameter, .range = rangeOf(curve), .log = curve.logarithmic},
                .y = {.label = curve.metric, .log = spansDecades(curve.means)}};
  Points means{.x = curve.values, .y = curve.means, .radius = 4.5};
  means.rows.resize(means.x.size());
  std::iota(means.rows.begin(), means.rows.end(), 0);
  Points doubtful{.radius = 8, .shape = Shape::Ring};
  for (const auto point : curve.doubtful) {
    doubtful.x.push_back(curve.values[point]);
    doubtful.y.push_back(curve.means[point]);
  }
  figure.layers = {
      {"", Line{curve.values, curve.means}, {.width = 1, .opacity = 0.4F}},
      {"", ErrorBars{curve.values, curve.means, curve.errors}, {.width = 1.5}},
      {curve.meanName, means},
      {curve.theoryName, Line{curve.values, curve.theory}, {.ink = Ink::Text, .theory = true}},
      {curve.doubtful.empty() ? "" : "not converged", doubtful, {.ink = Ink::Red}}};
  return figure;
}

}  // namespace converge
