#include "plot/paint_shapes.h"

#include <algorithm>
#include <numbers>

namespace converge {
namespace {

std::vector<Vec2> cornersOf(const Viewport& viewport, const Ellipse& ellipse, int sides) {
  const Vec2 axis = {std::cos(ellipse.angle), std::sin(ellipse.angle)};
  std::vector<Vec2> corners(sides);
  for (int i = 0; i < sides; ++i) {
    const double turn = 2 * std::numbers::pi * i / sides;
    const Vec2 offset = axis * (ellipse.radiusA * std::cos(turn)) +
                        axis.turned() * (ellipse.radiusB * std::sin(turn));
    corners[i] = viewport.at(ellipse.x + offset.x, ellipse.y + offset.y);
  }
  return corners;
}

void paintShape(const Canvas& canvas, std::span<const Vec2> corners, const Style& style) {
  if (style.theory) {
    canvas.outline(corners, canvas.strokeOf(style));
  } else {
    canvas.fill(corners, canvas.theme.of(style));
  }
}

// A bar that passes zero on a logarithmic axis runs off the figure.
void paintBar(const Canvas& canvas, Vec2 middle, int axis, double error, const Stroke& stroke) {
  if (!(error > 0)) return;
  const auto& viewport = canvas.viewport;
  const auto& scale = viewport.scale(axis);
  const auto end = [&](double by) {
    double value = (axis == 0 ? middle.x : middle.y) + by;
    if (scale.log && value <= 0) value = scale.toValue(scale.range.low - scale.span());
    return axis == 0 ? viewport.at(value, middle.y) : viewport.at(middle.x, value);
  };
  const std::array ends = {end(-error), end(error)};
  const Vec2 cap = axis == 0 ? Vec2{0, 4} : Vec2{4, 0};
  canvas.path(ends, stroke);
  for (const Vec2 at : ends) canvas.path(std::array{at - cap, at + cap}, stroke);
}

}  // namespace

void paintPolygons(Canvas& canvas, const Polygons& polygons, const Style& style) {
  std::vector<Vec2> corners;
  for (std::size_t i = 0; i <= polygons.x.size(); ++i) {
    if (i < polygons.x.size() && !std::isnan(polygons.x[i]) && !std::isnan(polygons.y[i])) {
      corners.push_back(canvas.viewport.at(polygons.x[i], polygons.y[i]));
      continue;
    }
    paintShape(canvas, corners, style);
    corners.clear();
  }
}

void paintCircles(Canvas& canvas, const Circles& circles, const Style& style) {
  // Graphics cards draw points up to a size only.
  constexpr double kLargestDot = 20;
  const auto& viewport = canvas.viewport;
  for (std::size_t i = 0; i < circles.radii.size(); ++i) {
    const double x = circles.x[i];
    const double y = circles.y[i];
    const double radius = circles.radii[i];
    const Vec2 centre = viewport.at(x, y);
    const double across = (viewport.at(x + radius, y) - centre).length();
    const double up = (viewport.at(x, y + radius) - centre).length();
    if (!(radius > 0) || !canvas.bounds.grown(std::max(across, up)).contains(centre)) continue;
    if (!style.theory && across < kLargestDot && std::abs(across - up) < 0.5) {
      canvas.painter.dot({centre, std::max(across, 0.6), canvas.theme.of(style)});
    } else {
      const int sides = static_cast<int>(std::fmin(12 + std::max(across, up), 96));
      paintShape(canvas, cornersOf(viewport, {x, y, radius, radius}, sides), style);
    }
  }
}

void paintEllipse(Canvas& canvas, const Ellipse& ellipse, const Style& style) {
  canvas.outline(cornersOf(canvas.viewport, ellipse, 96), canvas.strokeOf(style));
}

void paintLinks(Canvas& canvas, const Links& links, const Style& style) {
  for (std::size_t i = 0; i < links.weights.size(); ++i) {
    if (std::isnan(links.weights[i])) continue;
    const double strength = std::min(std::abs(links.weights[i]), 1.0);
    const Color color = canvas.theme.of(inkOfSign(links.weights[i]));
    canvas.path(std::array{canvas.viewport.at(links.fromX[i], links.fromY[i]),
                           canvas.viewport.at(links.x[i], links.y[i])},
                {color.faded(style.opacity * (0.3 + 0.6 * strength)),
                 0.5 + 2 * style.width * strength, style.theory});
  }
}

void paintErrorBars(Canvas& canvas, const ErrorBars& bars, const Style& style) {
  const Stroke stroke = canvas.strokeOf(style);
  std::vector<Dot> dots;
  for (std::size_t i = 0; i < bars.x.size(); ++i) {
    const Vec2 middle = {bars.x[i], bars.y[i]};
    const Vec2 at = canvas.viewport.at(middle.x, middle.y);
    if (!at.isFinite()) continue;
    if (i < bars.errorX.size()) paintBar(canvas, middle, 0, bars.errorX[i], stroke);
    if (i < bars.error.size()) paintBar(canvas, middle, 1, bars.error[i], stroke);
    if (canvas.bounds.contains(at)) dots.emplace_back(at, style.width + 1.5, stroke.color);
  }
  canvas.painter.dots(dots);
}

}  // namespace converge
