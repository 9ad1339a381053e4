#include "plot/canvas.h"

#include <algorithm>
#include <array>

namespace converge {
namespace {

// Liang and Barsky's clipping: moves the ends into the box, and says whether anything is left.
bool clipSegment(Vec2& from, Vec2& to, const Rect& box) {
  const Vec2 delta = to - from;
  double enter = 0;
  double leave = 1;
  const auto limit = [&](double outward, double room) {
    if (outward == 0) return room >= 0;
    if (outward < 0) enter = std::max(enter, room / outward);
    if (outward > 0) leave = std::min(leave, room / outward);
    return enter <= leave;
  };
  if (!limit(-delta.x, from.x - box.x) || !limit(delta.x, box.right() - from.x) ||
      !limit(-delta.y, from.y - box.y) || !limit(delta.y, box.bottom() - from.y)) {
    return false;
  }
  if (leave < 1) to = from + delta * leave;
  if (enter > 0) from = from + delta * enter;
  // Rounding can leave an astronomically long segment outside after all.
  return box.grown(1).contains(from) && box.grown(1).contains(to);
}

// Sutherland and Hodgman's clipping, against one side: keeps the part where place · outward ≤
// limit.
std::vector<Vec2> clipPolygon(const std::vector<Vec2>& corners, Vec2 outward, double limit) {
  std::vector<Vec2> kept;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 from = corners[i];
    const Vec2 to = corners[(i + 1) % corners.size()];
    const double before = from.dot(outward) - limit;
    const double after = to.dot(outward) - limit;
    if (before <= 0) kept.push_back(from);
    if ((before <= 0) != (after <= 0))
      kept.push_back(from + (to - from) * (before / (before - after)));
  }
  return kept;
}

}  // namespace

void Canvas::path(std::span<const Vec2> points, const Stroke& stroke) const {
  constexpr double kLeastStep = 0.6;
  const Rect box = bounds.grown(8);
  // A line as wide as a pen needs round ends and corners.
  const bool isPen = stroke.width >= 8 && stroke.color.a == 255 && !stroke.dashed;
  std::vector<Dot> nibs;
  std::vector<Vec2> run;
  const auto finishRun = [&] {
    if (run.size() > 1) painter.polyline(run, stroke);
    if (isPen) {
      for (const Vec2 at : run) nibs.emplace_back(at, stroke.width / 2, stroke.color);
    }
    run.clear();
  };
  for (std::size_t i = 1; i < points.size(); ++i) {
    Vec2 from = points[i - 1];
    Vec2 to = points[i];
    const bool inside = box.contains(from) && box.contains(to);
    if (!inside && !(from.isFinite() && to.isFinite() && clipSegment(from, to, box))) {
      finishRun();
      continue;
    }
    if (run.empty()) run.push_back(from);
    const Vec2 step = to - run.back();
    if (step.dot(step) > kLeastStep * kLeastStep) run.push_back(to);
    if (to != points[i]) finishRun();
  }
  finishRun();
  if (isPen) painter.dots(nibs);
}

void Canvas::path(const Line& line, const Stroke& stroke) const {
  std::vector<Vec2> points(line.x.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = viewport.at(line.x, line.y, line.z, i);
  }
  path(points, stroke);
}

void Canvas::outline(std::span<const Vec2> corners, const Stroke& stroke) const {
  if (corners.empty()) return;
  std::vector<Vec2> closed(corners.begin(), corners.end());
  closed.push_back(corners.front());
  path(closed, stroke);
}

void Canvas::fill(std::span<const Vec2> corners, Color color) const {
  const Rect box = bounds.grown(4);
  const auto allWithin = [](std::span<const Vec2> places, const Rect& area) {
    return std::ranges::all_of(places, [&](Vec2 place) { return area.contains(place); });
  };
  std::vector<Vec2> seen(corners.begin(), corners.end());
  if (!std::ranges::all_of(seen, &Vec2::isFinite)) return;
  if (!allWithin(seen, box)) {
    seen = clipPolygon(clipPolygon(seen, {-1, 0}, -box.x), {1, 0}, box.right());
    seen = clipPolygon(clipPolygon(seen, {0, -1}, -box.y), {0, 1}, box.bottom());
  }
  if (seen.size() < 3 || !allWithin(seen, box.grown(1))) return;
  painter.polygon(seen, color);
  // Fills have hard edges, which a thin stroke smooths. On a pale fill it would show as a seam.
  if (color.a > 200) outline(seen, {color, 0.7});
}

void Canvas::arrowHead(Vec2 tip, Vec2 direction, double size, Color color) const {
  if (!bounds.grown(size).contains(tip)) return;
  const Vec2 base = tip - direction * size;
  const Vec2 wing = direction.turned() * (0.38 * size);
  const std::array outline = {tip, base + wing, base - wing, tip};
  painter.polygon(std::span(outline).first(3), color);
  // Fills have hard edges; a thin stroke smooths them.
  painter.polyline(outline, {color, 0.7});
}

Vec2 Canvas::nearby(Vec2 point) const { return bounds.grown(1e4).clamped(point); }

bool Canvas::label(const std::string& text, Vec2 at, Vec2 anchor, Color color) {
  if (text.empty() || !bounds.grown(16).contains(at)) return false;
  const auto fitted = fitText(painter, text, Font::Small, bounds.width - 4);
  const double width = painter.textWidth(fitted, Font::Small);
  const double height = lineHeight(Font::Small);
  const Rect box = {
      std::max(bounds.x + 2, std::min(at.x - anchor.x * width, bounds.right() - width - 2)),
      std::max(bounds.y, std::min(at.y - anchor.y * height, bounds.bottom() - height)), width,
      height};
  const Rect ink = box.inset(-1, 2, -1, 2);
  if (std::ranges::any_of(labels_, [&](const Rect& taken) { return taken.overlaps(ink); })) {
    return false;
  }
  labels_.push_back(ink);
  painter.text(fitted, box.topLeft(), {.color = color, .halo = halo});
  return true;
}

Vec2 Canvas::belowLabels(Vec2 at) const {
  for (const auto& taken : labels_) {
    if (taken.inset(-1, -4, -1, 0).contains(at)) return {at.x, taken.bottom() + 2};
  }
  return at;
}

void Canvas::labelBeside(const std::string& text, Vec2 at, double distance, Vec2 first,
                         Color color) {
  for (const Vec2 side : {first, first.turned(), first.turned() * -1, first * -1}) {
    const Vec2 lean = side * (0.5 / std::max(std::abs(side.x), std::abs(side.y)));
    if (label(text, at + side * distance, Vec2{0.5, 0.5} - lean, color)) return;
  }
}

Shape groupShape(Shape base, std::size_t group) {
  constexpr std::array kShapes = {Shape::Disc, Shape::Diamond, Shape::Square, Shape::Ring,
                                  Shape::Cross};
  return base == Shape::Disc ? kShapes[group / 5 % kShapes.size()] : base;
}

}  // namespace converge
