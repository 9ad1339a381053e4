#pragma once

#include <string>
#include <vector>

#include "plot/painter.h"
#include "plot/shown_figure.h"

namespace converge {

// The named layers and groups of a figure, flowed into rows.
class Legend {
 public:
  Legend(TextMeasure& measure, const std::vector<const ShownLayer*>& layers, double width);

  double height() const;
  void paint(Painter& painter, Vec2 origin, const Theme& theme) const;

 private:
  enum class Swatch { Line, Signs, Shades, Dot, Block, None };

  struct Entry {
    std::string name;
    Swatch swatch;
    Style style;
    Shape shape = Shape::Disc;
    Colormap colormap = Colormap::Ink;
    Vec2 at;
    double swatchWidth() const { return swatch < Swatch::Dot ? 23 : 14; }
  };

  static void paintSwatch(Painter& painter, const Entry& entry, Vec2 left, const Theme& theme);
  void add(Entry entry);
  void add(const Layer& layer);
  void flow(TextMeasure& measure, double width);

  std::vector<Entry> entries_;
};

}  // namespace converge
