#include "ui/icons.h"

#include "ui/typeface.h"

namespace converge {

void drawIcon(Icon icon, Vec2 centre, Color color) {
  auto& list = *ImGui::GetWindowDrawList();
  const ImU32 ink = packed(color);
  const auto at = [&](double x, double y) { return toImGui(centre + Vec2{x, y}); };
  const auto stroke = [&](std::initializer_list<Vec2> points) {
    for (const Vec2 point : points) list.PathLineTo(at(point.x, point.y));
    list.PathStroke(ink, 0, 1.5);
  };
  switch (icon) {
    case Icon::Play:
      list.AddTriangleFilled(at(-4.5, -7), at(7, 0), at(-4.5, 7), ink);
      break;
    case Icon::Pause:
      for (const double x : {-5, 1}) list.AddRectFilled(at(x, -6), at(x + 4, 6), ink, 1);
      break;
    case Icon::Step:
      list.AddTriangleFilled(at(-6, -6), at(3, 0), at(-6, 6), ink);
      list.AddRectFilled(at(3, -6), at(5, 6), ink);
      break;
    case Icon::Reset:
      list.PathArcTo(at(0, 0.5), 5.5, -2.1, 2.9);
      list.PathStroke(ink, 0, 1.8);
      list.AddTriangleFilled(at(-3.6, -7.6), at(-0.4, -1.8), at(-6.8, -1.6), ink);
      break;
    case Icon::Dice:
      list.AddRect(at(-7, -7), at(7, 7), ink, 3, 0, 1.3);
      for (const double d : {-3, 0, 3}) list.AddCircleFilled(at(d, d), 1.2, ink, 8);
      break;
    case Icon::Down:
      stroke({{-4, -2}, {0, 2}, {4, -2}});
      break;
    case Icon::Up:
      stroke({{-4, 2}, {0, -2}, {4, 2}});
      break;
    case Icon::Fit:
      for (const double x : {-1, 1}) {
        for (const double y : {-1, 1})
          stroke({{2 * x, 5.5 * y}, {5.5 * x, 5.5 * y}, {5.5 * x, 2 * y}});
      }
      break;
    case Icon::Table:
      list.AddRect(at(-7, -6), at(7, 6), ink, 1.5, 0, 1.3);
      for (const double y : {-2, 1}) list.AddRectFilled(at(-6, y), at(6, y + 1), ink);
      list.AddRectFilled(at(-2, -5), at(-1, 5), ink);
      break;
    case Icon::Download:
      stroke({{0, -6}, {0, 2}});
      stroke({{-3.5, -1.5}, {0, 2}, {3.5, -1.5}});
      stroke({{-5.5, 5.5}, {5.5, 5.5}});
      break;
  }
}

}  // namespace converge
