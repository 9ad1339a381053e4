#pragma once

#include "plot/painter.h"
#include "plot/viewport.h"

namespace converge {

// The viewport that is left in the room once the axes have their ticks and names.
Viewport layOutAxes(TextMeasure& measure, const ShownFigure& figure, const Rect& room);

void paintAxes(Painter& painter, const Figure& frame, const Viewport& viewport, const Rect& room,
               const Theme& theme);

}  // namespace converge
