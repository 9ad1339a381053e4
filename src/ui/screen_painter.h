#pragma once

#include <cstdint>
#include <vector>

#include "plot/painter.h"
#include "ui/typeface.h"

namespace converge {

// Laid out as the shape shader reads it.
struct ShapeVertex {
  float x, y;
  float offset, halfWidth, dashPeriods;
  Color color;
};

// The marks of one frame, in the order of drawing.
struct DisplayList {
  enum class Kind { Shapes, Dots, Raster };

  struct Batch {
    Kind kind;
    Rect clip;
    // Of the indices, the dots or the pictures.
    std::size_t first = 0;
    std::size_t count = 0;
  };

  struct Picture {
    const Raster* raster;
    Rect area;
    Palette palette;
  };

  std::vector<ShapeVertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<Dot> dots;
  std::vector<Picture> pictures;
  std::vector<Batch> batches;

  void clear();
};

// Paints marks into a display list for our shaders, and text into the present ImGui window.
class ScreenPainter : public Painter {
 public:
  // Lines are `weight` times as wide as asked.
  ScreenPainter(DisplayList& list, Typeface& typeface, double pixelRatio, double weight)
      : list_(list), typeface_(typeface), pixelRatio_(pixelRatio), weight_(weight) {}

  double textWidth(const std::string& text, Font font) override {
    return typeface_.textWidth(text, font);
  }
  void clip(const Rect& area) override { clip_ = area; }
  void polyline(std::span<const Vec2> points, const Stroke& stroke) override;
  void polygon(std::span<const Vec2> corners, Color color) override;
  void ribbon(std::span<const Vec2> one, std::span<const Vec2> other, Color color) override;
  void dots(std::span<const Dot> dots) override;
  void raster(const Raster& raster, const Rect& area, const Palette& palette) override;
  void text(const std::string& text, Vec2 at, const TextStyle& style) override;

 private:
  DisplayList::Batch& batchOf(DisplayList::Kind kind, std::size_t first);
  void addFillVertex(Vec2 at, Color color);
  void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);
  // Joins the vertices from `first` on into a strip.
  void addStrip(std::uint32_t first);

  DisplayList& list_;
  Typeface& typeface_;
  double pixelRatio_;
  double weight_;
  Rect clip_;
};

}  // namespace converge
