#pragma once

#include "lab/marks.h"
#include "plot/painter.h"

// A picture becomes shades once, and the theme's palette gives them colours when it is drawn.

namespace converge {

struct Ramp {
  Color low, middle, high;

  static Ramp between(Color low, Color high) { return {low, low.mixed(high, 0.5), high}; }
  Color at(double share) const {
    return share < 0.5 ? low.mixed(middle, 2 * share) : middle.mixed(high, 2 * share - 1);
  }
};

// From 0 to 255, for a share from 0 to 1. NaN gives 0.
inline std::uint8_t toShade(double share) {
  return share >= 1 ? 255 : share > 0 ? static_cast<std::uint8_t>(255 * share + 0.499) : 0;
}

Raster rasterOf(const Image& image);

// Whether its values name series, as opposed to measuring something.
constexpr bool namesSeries(Colormap colormap) {
  return colormap == Colormap::Series || colormap == Colormap::Tints;
}

// Three shades by which a legend shows it.
std::array<std::uint8_t, 3> telltaleShades(Colormap colormap);

Palette paletteOf(const Ramp& ramp);
Palette paletteOf(Colormap colormap, const Theme& theme, double opacity);

}  // namespace converge
