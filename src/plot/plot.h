#pragma once

#include <string>
#include <vector>

#include "plot/legend.h"
#include "plot/painter.h"
#include "plot/viewport.h"

namespace converge {

struct PlotOptions {
  // Single steps can be followed.
  bool slow = true;
  // Hints on what to drag belong on the page, not in a report.
  bool hint = true;
  // Kept free at the right of the title, for buttons.
  double titleInset = 0;
  // Used instead of one that fits the figure.
  const Viewport* viewport = nullptr;
};

// One figure laid out in a rectangle: title, legend, axes, marks and hint.
class Plot {
 public:
  Plot(TextMeasure& measure, const ShownFigure& figure, const Rect& rect, PlotOptions options);

  void paint(Painter& painter, const Theme& theme) const;

  const Figure& frame() const { return figure_.frame; }
  const Viewport& viewport() const { return viewport_; }
  const std::vector<const ShownLayer*>& layers() const { return layers_; }
  // Where marks can be seen.
  Rect bounds() const;

 private:
  const ShownFigure& figure_;
  Rect rect_;
  PlotOptions options_;
  std::vector<const ShownLayer*> layers_;
  Legend legend_;
  std::vector<std::string> hint_;
  Rect room_;
  Viewport viewport_;
};

}  // namespace converge
