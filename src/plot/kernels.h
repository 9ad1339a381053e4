#pragma once

#include <cstdint>
#include <span>

#include "plot/extent.h"

// SIMD forms of the loops that run over every point and pixel of every frame.

namespace converge {

// As `Extent::include` of each.
void includeAll(Extent& extent, std::span<const double> values);

// As `toShade` of each value's share of the range. A share that is NaN counts as `blank`.
void shadeEvenly(std::span<const float> values, Interval range, double blank,
                 std::span<std::uint8_t> shades);

}  // namespace converge
