#include "plot/axes.h"

#include <algorithm>

#include "plot/ticks.h"

namespace converge {
namespace {

constexpr double kLine = lineHeight(Font::Small);
constexpr double kTickGap = 6;

double widestLabel(TextMeasure& measure, const std::vector<Tick>& ticks) {
  double widest = 0;
  for (const auto& tick : ticks) {
    widest = std::max(widest, measure.textWidth(tick.label, Font::Small));
  }
  return widest;
}

std::vector<Tick> ticksOfY(const Axis& axis, const Viewport& viewport) {
  const double spacing = axis.categories.empty() ? 42 : 13;
  return ticksFor(axis, viewport.scale(1).range,
                  std::min(viewport.area().height / spacing, axis.categories.empty() ? 8.0 : 99.0));
}

std::vector<Tick> ticksOfX(TextMeasure& measure, const Axis& axis, const Viewport& viewport) {
  const double width = viewport.area().width;
  const auto& range = viewport.scale(0).range;
  if (!axis.categories.empty()) {
    auto named = ticksFor(axis, range, width / 26);
    const bool thinned = named.size() > 1 && named[1].at - named[0].at > 1;
    if (!thinned) return named;
    // Where some names are left out anyway, a few whole ones say more than many stumps.
    return ticksFor(axis, range, width / std::clamp(widestLabel(measure, named) + 10, 26.0, 120.0));
  }
  const auto ticks = ticksFor(axis, range, width / 64);
  const double needed = widestLabel(measure, ticks) + 24;
  return needed > 64 ? ticksFor(axis, range, width / needed) : ticks;
}

// A line one pixel wide is sharp only along the middle of a pixel.
double crisp(double coordinate) { return std::floor(coordinate) + 0.5; }

void paintPlaneX(Painter& painter, const Axis& axis, const Viewport& viewport, const Rect& room,
                 const Theme& theme) {
  const auto& area = viewport.area();
  const auto ticks = ticksOfX(painter, axis, viewport);
  const double slot = area.width / static_cast<double>(std::max<std::size_t>(ticks.size(), 1));
  for (const auto& tick : ticks) {
    const double x = crisp(viewport.atUnits({tick.at, 0, 0}).x);
    const bool named = !axis.categories.empty();
    if (!named) painter.line({x, area.y}, {x, area.bottom()}, {theme.grid});
    painter.line({x, area.bottom()}, {x, area.bottom() + 4}, {theme.rule});
    const auto label = named ? fitText(painter, tick.label, Font::Small, slot - 4) : tick.label;
    const double half = painter.textWidth(label, Font::Small) / 2;
    painter.text(label, {std::min(x, room.right() - half), area.bottom() + 4},
                 {theme.muted, Font::Small, {0.5, 0}});
  }
  painter.text(fitText(painter, axis.label, Font::Small, area.width),
               {area.centre().x, area.bottom() + 4 + kLine}, {theme.text, Font::Small, {0.5, 0}});
}

double widestAllowed(const Rect& room) { return 0.36 * room.width; }

// In steps, so that the plot does not shiver as the labels change during a run.
double marginOfY(TextMeasure& measure, const Axis& axis, const Viewport& viewport,
                 const Rect& room) {
  const double widest = widestLabel(measure, ticksOfY(axis, viewport));
  const double labels = std::min(std::max(std::ceil(widest / 10) * 10, 30.0), widestAllowed(room));
  return std::ceil(labels) + kTickGap + (axis.label.empty() ? 0 : kLine + 2);
}

void paintPlaneY(Painter& painter, const Axis& axis, const Viewport& viewport, const Rect& room,
                 const Theme& theme) {
  const auto& area = viewport.area();
  for (const auto& tick : ticksOfY(axis, viewport)) {
    const double y = crisp(viewport.atUnits({0, tick.at, 0}).y);
    if (axis.categories.empty()) painter.line({area.x, y}, {area.right(), y}, {theme.grid});
    painter.line({area.x - 4, y}, {area.x, y}, {theme.rule});
    painter.text(fitText(painter, tick.label, Font::Small, widestAllowed(room)),
                 {area.x - kTickGap, y}, {theme.muted, Font::Small, {1, 0.5}});
  }
  const double left = std::max(room.x, area.x - marginOfY(painter, axis, viewport, room));
  painter.text(
      fitText(painter, axis.label, Font::Small, room.height - 8),
      {left, std::max(area.centre().y, room.y + painter.textWidth(axis.label, Font::Small) / 2)},
      {.color = theme.text, .anchor = {0.5, 0}, .rotated = true});
}

Rect boxOf(TextMeasure& measure, const std::string& text, Vec2 at, Vec2 anchor) {
  const double width = measure.textWidth(text, Font::Small);
  return {at.x - anchor.x * width, at.y - anchor.y * kLine, width, kLine};
}

// Grid lines on the three far walls, and labels along the near edges.
void paintBox(Painter& painter, const Figure& frame, const Viewport& viewport, const Rect& room,
              const Theme& theme) {
  Units far;
  Units near;
  for (int axis = 0; axis < 3; ++axis) {
    const auto [low, high] = viewport.scale(axis).range;
    const bool rising = axis == 2 || viewport.approach(axis) > 0;
    far[axis] = rising ? low : high;
    near[axis] = rising ? high : low;
  }
  const auto with = [](Units units, int axis, double value) {
    units[axis] = value;
    return units;
  };
  const int leftWall =
      viewport.atUnits(with(far, 0, near[0])).x < viewport.atUnits(with(far, 1, near[1])).x ? 0 : 1;
  const std::array axes = {&frame.x, &frame.y, &frame.z};
  // Two numbers that meet at a corner would read as one.
  std::vector<Rect> taken;
  for (int axis = 0; axis < 3; ++axis) {
    const auto rungs = [&](double at, Color color) {
      const auto start = with(far, axis, at);
      for (const int other : {(axis + 1) % 3, (axis + 2) % 3}) {
        painter.line(viewport.atUnits(start), viewport.atUnits(with(start, other, near[other])),
                     {color});
      }
    };
    const int outward = axis == 2 ? leftWall : 1 - axis;
    const auto onEdge = [&](double at) {
      return viewport.atUnits(with(with(far, outward, near[outward]), axis, at));
    };
    const Vec2 along = onEdge(near[axis]) - onEdge(far[axis]);
    rungs(far[axis], theme.rule);
    rungs(near[axis], theme.rule);
    if (along.length() < 60) continue;
    Vec2 side = along.turned() * (1 / along.length());
    if (axis == 2 ? side.x > 0 : side.y < 0) side = side * -1;
    const Vec2 anchor = Vec2{0.5, 0.5} - side * 0.5;
    const auto ticks =
        ticksFor(*axes[axis], viewport.scale(axis).range, std::max(along.length() / 60, 3.5));
    for (const auto& tick : ticks) {
      rungs(tick.at, theme.grid);
      const Rect box = boxOf(painter, tick.label, onEdge(tick.at) + side * 5, anchor);
      if (std::ranges::any_of(taken, [&](const Rect& other) { return other.overlaps(box); }))
        continue;
      taken.push_back(box.inset(-6, 5, -6, 5));
      painter.text(tick.label, box.topLeft(), {theme.muted});
    }
    const auto name = fitText(painter, axes[axis]->label, Font::Small, 170);
    const double clearance =
        10 + std::abs(side.y) * kLine + std::abs(side.x) * widestLabel(painter, ticks);
    const Vec2 at = onEdge(viewport.scale(axis).middle()) + side * clearance;
    if (axis == 2) {
      painter.text(name, at, {theme.text, Font::Small, {0.5, 1}, true});
    } else if (room.grown(kLine).contains(at)) {
      const Rect box = boxOf(painter, name, at, anchor);
      painter.text(name, room.inset(0, 0, box.width, box.height).clamped(box.topLeft()),
                   {theme.text});
    }
  }
}

bool holdsPictures(const ShownFigure& figure) {
  return std::ranges::any_of(figure.layers, [](const ShownLayer& shown) {
    return std::holds_alternative<Image>(shown.layer().mark);
  });
}

}  // namespace

Viewport layOutAxes(TextMeasure& measure, const ShownFigure& figure, const Rect& room) {
  const auto scales = fitScales(figure);
  const auto& frame = figure.frame;
  if (frame.projection == Projection::Space) return {figure, scales, room.inset(52, 4, 28, 30)};
  if (frame.projection == Projection::Bare) {
    return {figure, scales, room.grown(holdsPictures(figure) ? -2 : -14)};
  }
  const Rect withoutX = room.inset(0, 6, 6, 5 + kLine + (frame.x.label.empty() ? 0 : kLine));
  const Viewport trial(figure, scales, withoutX.inset(55, 0, 0, 0));
  return {figure, scales, withoutX.inset(marginOfY(measure, frame.y, trial, room), 0, 0, 0)};
}

void paintAxes(Painter& painter, const Figure& frame, const Viewport& viewport, const Rect& room,
               const Theme& theme) {
  if (frame.projection == Projection::Space) paintBox(painter, frame, viewport, room, theme);
  if (frame.projection != Projection::Plane) return;
  paintPlaneX(painter, frame.x, viewport, room, theme);
  paintPlaneY(painter, frame.y, viewport, room, theme);
  const auto& area = viewport.area();
  const Vec2 corner = {crisp(area.x - 1), crisp(area.bottom())};
  painter.polyline(std::array{Vec2{corner.x, area.y}, corner, Vec2{area.right(), corner.y}},
                   {theme.rule});
}

}  // namespace converge
