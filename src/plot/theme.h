#pragma once

#include <array>
#include <cstdint>

#include "lab/figure.h"

namespace converge {

struct Color {
  std::uint8_t r = 0, g = 0, b = 0, a = 255;

  Color faded(double opacity) const { return {r, g, b, static_cast<std::uint8_t>(a * opacity)}; }
  Color mixed(Color other, double share) const;
  bool operator==(const Color&) const = default;
};

// web/page/style/base.css repeats the first six for the HTML around the canvas.
struct Theme {
  Color paper;
  Color panel;
  Color text;
  Color muted;
  Color rule;
  Color accent;
  Color grid;
  // The deepest shade of a field.
  Color depth;
  std::array<Color, kSeriesCount> series;

  Color of(Ink ink) const;
  Color of(const Style& style) const { return of(style.ink).faded(style.opacity); }
};

const Theme& lightTheme();
const Theme& darkTheme();

}  // namespace converge
