#pragma once

#include "plot/geometry.h"
#include "plot/theme.h"

namespace converge {

enum class Icon { Play, Pause, Step, Reset, Dice, Down, Up, Fit, Table, Download };

// About 14 pixels across.
void drawIcon(Icon icon, Vec2 centre, Color color);

}  // namespace converge
