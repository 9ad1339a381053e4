#pragma once

#include "plot/canvas.h"

namespace converge {

void paintImage(Canvas& canvas, const Image& image, const ShownLayer& shown);

// Shades and contours in a plane; a lit surface above its contours in space.
void paintField(Canvas& canvas, const Field& field, const ShownLayer& shown);

}  // namespace converge
