#include "ui/surface.h"

#include <algorithm>
#include <utility>

namespace converge {

bool Surface::item(Twin twin) {
  const auto& rect = twin.rect;
  ImGui::SetCursorScreenPos(toImGui(rect.topLeft()));
  ImGui::InvisibleButton((twin.kind + ":" + twin.id).c_str(),
                         toImGui({std::max(rect.width, 1.0), std::max(rect.height, 1.0)}));
  twins.push_back(std::move(twin));
  return ImGui::IsItemHovered();
}

void Surface::text(const std::string& text, Vec2 at, const TextStyle& style) const {
  typeface.draw(*ImGui::GetWindowDrawList(), text, at, style);
}

void Surface::box(const Rect& rect, Color fill, Color border, float rounding) const {
  auto& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(toImGui(rect.topLeft()), toImGui(rect.bottomRight()), packed(fill), rounding);
  list.AddRect(toImGui(rect.topLeft()), toImGui(rect.bottomRight()), packed(border), rounding);
}

}  // namespace converge
