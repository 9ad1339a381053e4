#pragma once

#include <functional>
#include <span>
#include <string>

#include "plot/painter.h"
#include "plot/shown_figure.h"

namespace converge {

// Gives the address of a picture from its colours, row by row: a PNG as a data: URL.
using PictureEncoder = std::function<std::string(int width, int height, std::span<const Color>)>;

// Paints into a self-contained SVG document. Text stays text.
class SvgPainter : public Painter {
 public:
  SvgPainter(TextMeasure& measure, PictureEncoder encode)
      : measure_(measure), encode_(std::move(encode)) {}

  double textWidth(const std::string& text, Font font) override {
    return measure_.textWidth(text, font);
  }
  void clip(const Rect& area) override;
  void polyline(std::span<const Vec2> points, const Stroke& stroke) override;
  void polygon(std::span<const Vec2> corners, Color color) override;
  void ribbon(std::span<const Vec2> one, std::span<const Vec2> other, Color color) override;
  void dots(std::span<const Dot> dots) override;
  void raster(const Raster& raster, const Rect& area, const Palette& palette) override;
  void text(const std::string& text, Vec2 at, const TextStyle& style) override;

  // Larger pictures are shrunk to so many pixels a side.
  void limitPictures(int side) { largestPicture_ = side; }
  std::string document(const Rect& page, Color paper, const Figure& frame) const;

 private:
  TextMeasure& measure_;
  PictureEncoder encode_;
  std::string marks_ = "<g>\n";
  std::string texts_;
  int clips_ = 0;
  int largestPicture_ = 4096;
};

// A whole figure for a report or, as a thumbnail, its marks alone.
std::string svgOf(SvgPainter& painter, const ShownFigure& figure, Vec2 size, const Theme& theme,
                  bool marksOnly);

}  // namespace converge
