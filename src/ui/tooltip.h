#pragma once

#include <string>
#include <vector>

#include "plot/picking.h"
#include "ui/surface.h"

namespace converge {

// Beside the pointer, and inside the canvas.
void showTooltip(Surface& surface, const std::string& heading,
                 const std::vector<std::string>& lines, Vec2 pointer);

// Rings what was picked, and gives its values.
void showPick(Surface& surface, Painter& painter, const Pick& pick, Vec2 pointer);

}  // namespace converge
