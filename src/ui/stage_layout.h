#pragma once

#include <vector>

#include "plot/geometry.h"

namespace converge {

// Where things go on the canvas, at any width: the controls at the left or, on a phone, below the
// main figure. Each call places a block under the one before.
class StageLayout {
 public:
  // viewHeight is what can be seen of the stage without scrolling, or 0 in an embed.
  StageLayout(double width, double viewHeight, bool hasPanel);

  bool isStacked() const { return stacked_; }
  double panelWidth() const { return isStacked() ? column_.width : kPanelWidth; }
  // The place of the next block.
  Vec2 corner() const { return {column_.x, column_.bottom()}; }
  double width() const { return column_.width; }

  Rect block(double height, double gapAfter);
  // The main figure and, where there is room, up to two beside it. Leaves `reserve` in view,
  // if that leaves them the `least` height.
  std::vector<Rect> leadFigures(std::size_t count, double reserve, double least);
  // In an embed, whose panel is often short, what comes below the panel takes the whole width.
  void widenBelow(double panelHeight);
  std::vector<Rect> grid(std::size_t count);

 private:
  static constexpr double kPanelWidth = 268;

  Rect column_;
  double viewHeight_;
  bool stacked_;
};

}  // namespace converge
