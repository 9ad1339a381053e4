#pragma once

#include <span>
#include <string>
#include <vector>

#include "plot/painter.h"
#include "plot/viewport.h"

namespace converge {

// Where the marks of one figure are drawn, with the strokes and labels that they share.
class Canvas {
 public:
  Canvas(Painter& target, const Viewport& through, const Theme& colors, const Rect& visible)
      : painter(target), viewport(through), theme(colors), bounds(visible) {}

  Stroke strokeOf(const Style& style) const { return {theme.of(style), style.width, style.theory}; }
  // Breaks at places that are not finite, and leaves out what is out of sight.
  void path(std::span<const Vec2> points, const Stroke& stroke) const;
  void path(const Line& line, const Stroke& stroke) const;
  void outline(std::span<const Vec2> corners, const Stroke& stroke) const;
  // Convex. Leaves out what is out of sight, and all of it if a corner is not finite.
  void fill(std::span<const Vec2> corners, Color color) const;
  void arrowHead(Vec2 tip, Vec2 direction, double size, Color color) const;
  // Brings a far place near enough for a painter, without changing what is seen of a box.
  Vec2 nearby(Vec2 point) const;

  // Keeps the text inside the figure. Draws it only if it covers no earlier label, and says so.
  bool label(const std::string& text, Vec2 at, Vec2 anchor, Color color);
  // The place itself or, if an earlier label stands there, the foot of that label.
  Vec2 belowLabels(Vec2 at) const;
  // Tries each side of a place in turn, `first` (a unit vector) before the others.
  void labelBeside(const std::string& text, Vec2 at, double distance, Vec2 first, Color color);

  Painter& painter;
  const Viewport& viewport;
  const Theme& theme;
  const Rect bounds;
  // Keeps labels legible over other marks.
  Color halo = theme.paper.faded(0.85);

 private:
  std::vector<Rect> labels_;
};

// Groups differ in shape as well as colour once there are many.
Shape groupShape(Shape base, std::size_t group);

}  // namespace converge
