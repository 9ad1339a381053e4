#pragma once

#include <cstdint>
#include <span>

#include "plot/extent.h"
#include "plot/painter.h"
#include "plot/viewport.h"

// SIMD forms of the loops that run over every point and pixel of every frame.

namespace converge {

// As `Extent::include` of each.
void includeAll(Extent& extent, std::span<const double> values);

// As `toShade` of each value's share of the range. A share that is NaN counts as `blank`.
void shadeEvenly(std::span<const float> values, Interval range, double blank,
                 std::span<std::uint8_t> shades);

// Paints the points in their order, as `Viewport::at` places them, if they fall within `visible`.
// Each takes the look of its group, or else the last.
void paintCloud(Painter& painter, const Viewport& viewport, const Points& points,
                std::span<const Dot> looks, const Rect& visible);

}  // namespace converge
