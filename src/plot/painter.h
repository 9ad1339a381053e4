#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "plot/geometry.h"
#include "plot/theme.h"

namespace converge {

struct Stroke {
  Color color;
  double width = 1;
  bool dashed = false;
};

// A dash and its gap together, in pixels. The dash takes 0.6 of it.
inline double dashPeriod(const Stroke& stroke) { return 6 + 2 * stroke.width; }

// Laid out as the dot shader reads it.
struct Dot {
  float x = 0, y = 0;
  float radius = 0;
  float shape = 0;
  Color color;

  Dot(Vec2 at, double size, Color fill, Shape outline = Shape::Disc)
      : x(at.x), y(at.y), radius(size), shape(static_cast<float>(outline)), color(fill) {}
};

// Shades from 0 to 255, row by row from the top.
struct Raster {
  std::uint32_t id = 0;
  int width = 0, height = 0;
  std::vector<std::uint8_t> shades;
  bool smooth = false;

  // With a new id, and room for shades that are yet to be added.
  static Raster blank(int width, int height, bool smooth);
};

// The colour of each shade.
using Palette = std::array<Color, 256>;

enum class Font : std::uint8_t { Small, Body, Strong };

constexpr double fontSize(Font font) { return font == Font::Small ? 13 : 15; }
constexpr double lineHeight(Font font) { return font == Font::Small ? 17 : 20; }

struct TextStyle {
  Color color;
  Font font = Font::Small;
  // The point of the text's box that is placed: {0, 0} is top left, {0.5, 0.5} the centre.
  Vec2 anchor;
  // Reads upwards.
  bool rotated = false;
  // An outline that keeps text legible over marks; transparent for none.
  Color halo = {0, 0, 0, 0};
};

class TextMeasure {
 public:
  virtual ~TextMeasure() = default;
  virtual double textWidth(const std::string& text, Font font) = 0;
};

// All that a figure is drawn with. Text lies above everything else.
class Painter : public TextMeasure {
 public:
  virtual void clip(const Rect& area) = 0;
  virtual void polyline(std::span<const Vec2> points, const Stroke& stroke) = 0;
  // Convex.
  virtual void polygon(std::span<const Vec2> corners, Color color) = 0;
  // The area between two lines of equally many points.
  virtual void ribbon(std::span<const Vec2> one, std::span<const Vec2> other, Color color) = 0;
  virtual void dots(std::span<const Dot> dots) = 0;
  virtual void raster(const Raster& raster, const Rect& area, const Palette& palette) = 0;
  virtual void text(const std::string& text, Vec2 at, const TextStyle& style) = 0;

  void line(Vec2 from, Vec2 to, const Stroke& stroke) { polyline(std::array{from, to}, stroke); }
  void dot(const Dot& one) { dots({&one, 1}); }
  void fill(const Rect& area, Color color) {
    polygon(std::array{area.topLeft(), Vec2{area.right(), area.y}, area.bottomRight(),
                       Vec2{area.x, area.bottom()}},
            color);
  }
};

// The text, cut short with "…" if it is wider than the room.
std::string fitText(TextMeasure& measure, const std::string& text, Font font, double room);

// The text, broken at spaces into lines no wider than the room.
std::vector<std::string> wrapText(TextMeasure& measure, const std::string& text, Font font,
                                  double room);

}  // namespace converge
