#include "ui/stage_layout.h"

#include <algorithm>

namespace converge {
namespace {

constexpr double kGutter = 24;
constexpr double kRowGap = 14;

}  // namespace

StageLayout::StageLayout(double width, double viewHeight, bool hasPanel)
    : viewHeight_(viewHeight), stacked_(!hasPanel || width < 720) {
  const double left = stacked_ ? 0 : kPanelWidth + kGutter;
  column_ = {left, 2, width - left, 0};
}

Rect StageLayout::block(double height, double gapAfter) {
  const Rect placed = {column_.x, column_.bottom(), column_.width, std::ceil(height)};
  column_.height += placed.height + gapAfter;
  return placed;
}

std::vector<Rect> StageLayout::leadFigures(std::size_t count, double reserve, double least) {
  if (count == 0 && viewHeight_ == 0) return {};
  const bool beside = width() >= 780 && count > 1;
  const double inView = std::clamp(viewHeight_ - column_.bottom() - reserve, least, 720.0);
  const Rect row = block(std::min(inView, width() + 40), kRowGap);
  if (!beside) return std::vector<Rect>(std::min<std::size_t>(count, 1), row);

  const double sideWidth = std::round(0.4 * row.width);
  std::vector<Rect> places = {row.inset(0, 0, sideWidth + kGutter, 0)};
  const Rect side = row.inset(row.width - sideWidth, 0, 0, 0);
  if (count == 2) {
    places.push_back(side);
    return places;
  }
  const double half = std::round((row.height + kRowGap) / 2);
  places.push_back(side.inset(0, 0, 0, half));
  places.push_back(side.inset(0, half, 0, 0));
  return places;
}

void StageLayout::widenBelow(double panelHeight) {
  if (viewHeight_ != 0 || panelHeight + kRowGap > column_.bottom()) return;
  column_.width += column_.x;
  column_.x = 0;
}

std::vector<Rect> StageLayout::grid(std::size_t count) {
  const auto most = std::max<std::size_t>(1, (width() + kGutter) / (330 + kGutter));
  // As few rows as will do, filled evenly: four figures stand two and two, not three and one.
  const std::size_t rows = (count + most - 1) / most;
  const auto columns =
      std::max(rows == 0 ? 0 : (count + rows - 1) / rows, std::min<std::size_t>(most, 2));
  const double pitch = std::floor((width() + kGutter) / static_cast<double>(columns));
  std::vector<Rect> places;
  Rect row;
  for (std::size_t i = 0; i < count; ++i) {
    if (i % columns == 0) row = block(isStacked() ? 280 : 310, kRowGap + 6);
    places.push_back(
        {row.x + pitch * static_cast<double>(i % columns), row.y, pitch - kGutter, row.height});
  }
  return places;
}

}  // namespace converge
