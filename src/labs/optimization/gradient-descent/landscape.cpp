#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "labs/optimization/gradient-descent/scene.h"

// Choosing the frame of the main picture, and sampling the objective in it.

namespace converge::descent {
namespace {

struct Frame {
  Interval x, y;
};

Frame testFunctionFrame(const std::string& id) {
  if (id == "double-well") return {{-3, 3}, {-15, 14}};
  if (id == "rosenbrock") return {{-1.9, 1.9}, {-1, 2.4}};
  if (id == "saddle") return {{-2, 2}, {-1.75, 1.75}};
  return {{-3.8, 3}, {-2.8, 3.2}};
}

bool isWellInside(Interval range, double value) {
  const double margin = (range.high - range.low) / 12;
  return value > range.low + margin && value < range.high - margin;
}

// The frame holds the usual start and the minimum, so that it stays put while the start is dragged.
Frame fitFrame(const Scene& scene, const Vector& goal) {
  const auto [across, up] = drawnAxes(*scene.objective);
  if (scene.landscape) {
    const Field& last = scene.landscape->field;
    if (isWellInside(last.x, goal[across]) && isWellInside(last.y, goal[up])) {
      return {last.x, last.y};
    }
  }
  const double reach = std::max(std::abs(goal[across]), std::abs(goal[up]));
  const double half = reach > 1e-12 * goal.norm() ? 0.95 * reach : 1;
  const auto around = [&](double end) { return Interval{end / 2 - half, end / 2 + half}; };
  return {around(goal[across]), around(goal[up])};
}

// Where a fit without a minimum is heading.
Vector heading(const Objective& f) {
  Vector w = f.facts().start;
  for (int step = 0; step < 6; ++step) w = newtonPoint(f, w, f.gradient(w));
  return w;
}

// A start that was typed or dragged outside is brought in.
Interval including(Interval range, double value) {
  if (value >= range.low && value <= range.high) return range;
  const double margin = std::max(value - range.low, range.high - value) / 10;
  return {std::min(range.low, value - margin), std::max(range.high, value + margin)};
}

// A power of 2 spaces the contours of a quadratic evenly; a steeper wall needs a higher one.
Numbers contourLevels(const Numbers& values, double power) {
  const auto [least, greatest] = std::ranges::minmax(values);
  auto levels = evenlySpaced({0.03, 0.95}, 18);
  for (double& level : levels) level = std::lerp(least, greatest, std::pow(level, power));
  return levels;
}

Field sampleCurve(const Objective& f, Frame frame, const Vector& start) {
  Field field{.width = 301, .height = 1, .x = frame.x, .y = including(frame.y, f.value(start))};
  for (const double w : evenlySpaced(frame.x, field.width)) {
    field.values.push_back(f.value(Vector{{w}}));
  }
  return field;
}

Field sampleSurface(const std::function<double(const Vector&)>& loss, Vector point,
                    std::array<Index, 2> axes, Frame frame, int side) {
  const auto [across, up] = axes;
  Field field{.width = side, .height = side, .x = frame.x, .y = frame.y};
  const auto columns = evenlySpaced(frame.x, side);
  for (const double y : evenlySpaced(frame.y, side)) {
    point[up] = y;
    for (const double x : columns) {
      point[across] = x;
      field.values.push_back(loss(point));
    }
  }
  return field;
}

Landscape typedLandscape(const TypedObjective& f, const Vector& start) {
  const auto axes = drawnAxes(f);
  const auto [x, y] = typedFrame(f);
  const Frame frame{including(x, start[axes[0]]), including(y, start[axes[1]])};
  const Vector held = f.hasMinimum() ? f.nearestMinimum(start) : start;
  const auto loss = [&](const Vector& w) { return f.value(w); };
  Field field = f.dimension() == 1 ? sampleCurve(f, frame, start)
                                   : sampleSurface(loss, held, axes, frame, 129);
  fitHeights(field, f, start);
  return {axes, std::move(field)};
}

}  // namespace

Landscape surveyLandscape(const Scene& scene) {
  if (scene.typed) return typedLandscape(*scene.typed, scene.start());
  constexpr Index kSketchRows = 200;
  const Objective& f = *scene.objective;
  const auto& id = scene.settings.text("objective");
  const auto axes = drawnAxes(f);
  const Vector goal = f.hasMinimum() ? f.facts().minima[0] : heading(f);
  Frame frame = scene.fit ? fitFrame(scene, goal) : testFunctionFrame(id);
  frame.x = including(frame.x, scene.start()[axes[0]]);
  if (f.dimension() == 1) return {axes, sampleCurve(f, frame, scene.start())};

  frame.y = including(frame.y, scene.start()[axes[1]]);
  const bool narrow = id == "rosenbrock" || (f.facts().curvature.L > 50 * f.facts().curvature.m);
  Field field = scene.fit
                    ? sampleSurface(scene.fit->sketch(goal, kSketchRows), goal, axes, frame, 65)
                    : sampleSurface([&](const Vector& w) { return f.value(w); }, goal, axes, frame,
                                    narrow ? 161 : 97);
  for (double& value : field.values) value *= scene.lossUnit();
  field.levels = contourLevels(field.values, id == "rosenbrock" ? 3.5 : 2.3);
  // Close to a minimum, rounding can make neighbouring levels equal.
  field.levels.erase(std::ranges::unique(field.levels).begin(), field.levels.end());
  return {axes, std::move(field)};
}

}  // namespace converge::descent
