#include "ui/tooltip.h"

#include <algorithm>

namespace converge {

void showTooltip(Surface& surface, const std::string& heading,
                 const std::vector<std::string>& lines, Vec2 pointer) {
  constexpr double kWidest = 320;
  constexpr Vec2 kPadding = {9, 5};
  std::vector<std::pair<std::string, Font>> rows;
  if (!heading.empty()) rows.emplace_back(heading, Font::Strong);
  for (const auto& line : lines) rows.emplace_back(line, Font::Small);
  if (rows.empty()) return;

  Vec2 size;
  for (auto& [text, font] : rows) {
    text = fitText(surface.typeface, text, font, kWidest);
    size = {std::max(size.x, surface.typeface.textWidth(text, font)), size.y + lineHeight(font)};
  }
  size = size + kPadding * 2;
  Vec2 corner = pointer + Vec2{16, -size.y - 8};
  if (corner.x + size.x > ImGui::GetIO().DisplaySize.x) corner.x = pointer.x - size.x - 16;
  corner = {std::round(std::max(corner.x, 0.0)), std::round(std::max(corner.y, 0.0))};

  auto& list = *ImGui::GetForegroundDrawList();
  const auto& theme = surface.theme;
  list.AddRectFilled(toImGui(corner), toImGui(corner + size), packed(theme.text.faded(0.94)), 6);
  Vec2 at = corner + kPadding;
  for (const auto& [text, font] : rows) {
    surface.typeface.draw(list, text, at, {theme.paper, font});
    at.y += lineHeight(font);
  }
}

void showPick(Surface& surface, Painter& painter, const Pick& pick, Vec2 pointer) {
  if (pick.at) painter.dot({*pick.at, pick.radius + 3, surface.theme.text, Shape::Ring});
  showTooltip(surface, pick.heading, pick.lines, pointer);
}

}  // namespace converge
