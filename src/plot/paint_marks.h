#pragma once

#include "plot/canvas.h"

namespace converge {

void paintLayer(Canvas& canvas, const ShownLayer& shown);

}  // namespace converge
