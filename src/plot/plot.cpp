#include "plot/plot.h"

#include "plot/axes.h"
#include "plot/paint_marks.h"

namespace converge {
namespace {

constexpr double kTitleHeight = lineHeight(Font::Strong) + 2;
constexpr double kHintLine = lineHeight(Font::Small);

std::vector<const ShownLayer*> visibleLayers(const ShownFigure& figure, bool slow) {
  std::vector<const ShownLayer*> layers;
  for (const auto& shown : figure.layers) {
    if (slow || !shown.layer().style.onlyWhenSlow) layers.push_back(&shown);
  }
  return layers;
}

}  // namespace

Plot::Plot(TextMeasure& measure, const ShownFigure& figure, const Rect& rect, PlotOptions options)
    : figure_(figure),
      rect_(rect),
      options_(options),
      layers_(visibleLayers(figure, options.slow)),
      legend_(measure, layers_, rect.width),
      hint_(wrapText(measure, options.hint ? figure.frame.hint : "", Font::Small, rect.width)),
      room_(rect.inset(0, kTitleHeight + legend_.height() + 2, 0,
                       kHintLine * static_cast<double>(hint_.size()))),
      viewport_(options.viewport != nullptr ? *options.viewport
                                            : layOutAxes(measure, figure, room_)) {}

Rect Plot::bounds() const {
  return frame().projection == Projection::Plane ? viewport_.area() : room_;
}

void Plot::paint(Painter& painter, const Theme& theme) const {
  painter.clip(rect_.grown(2));
  painter.text(fitText(painter, frame().title, Font::Strong, rect_.width - options_.titleInset),
               rect_.topLeft(), {theme.text, Font::Strong});
  legend_.paint(painter, {rect_.x, rect_.y + kTitleHeight}, theme);
  double hintY = room_.bottom();
  for (const auto& line : hint_) {
    painter.text(line, {rect_.centre().x, hintY}, {theme.muted, Font::Small, {0.5, 0}});
    hintY += kHintLine;
  }

  painter.clip(room_.inset(-2, -4, -2, -2));
  paintAxes(painter, frame(), viewport_, room_, theme);
  painter.clip(bounds());
  Canvas canvas(painter, viewport_, theme, bounds());
  // Numbers in the cells of a grid have an even ground.
  if (!frame().x.categories.empty() && !frame().y.categories.empty()) canvas.halo.a = 0;
  for (const auto* shown : layers_) paintLayer(canvas, *shown);
}

}  // namespace converge
