#include "plot/viewport.h"

#include <algorithm>

namespace converge {
namespace {

constexpr double kLargest = 1e300;

// Wide enough for its ends to differ in many digits, and narrow enough not to overflow.
Interval usable(Interval range) {
  range = {std::clamp(range.low, -kLargest, kLargest), std::clamp(range.high, -kLargest, kLargest)};
  const double size = std::max(std::abs(range.low), std::abs(range.high));
  if (range.high - range.low > 1e-14 * size && size > 1e-290) return range;
  const double margin = size > 1e-290 ? size / 10 : 1;
  return {range.low - margin, range.high + margin};
}

Interval fitLog(const Extent& extent, bool wholeDecades) {
  if (extent.lowestPositive > extent.high) return {0, 1};
  const double low = std::log10(extent.lowestPositive);
  const double high = std::log10(extent.high);
  if (wholeDecades && high - low > 1.5) return {std::floor(low - 0.02), std::ceil(high + 0.02)};
  const double margin = std::max(0.04 * (high - low), 0.1);
  return {low - margin, high + margin};
}

Interval fitLinear(const Extent& extent, double marginShare) {
  if (extent.low > extent.high) return {0, 1};
  const auto [low, high] = usable({extent.low, extent.high});
  const double margin = marginShare * (high - low);
  return {extent.flushLow ? extent.low : low - margin, extent.flushHigh ? high : high + margin};
}

Scale fitScale(const Axis& axis, const Extent& extent, bool isX) {
  Scale scale{.log = axis.log};
  if (axis.range) scale.range = {scale.toUnits(axis.range->low), scale.toUnits(axis.range->high)};
  if (axis.range && std::isfinite(scale.span())) {
    scale.range = usable(scale.range);
  } else if (!axis.categories.empty()) {
    scale.range = {-0.5, static_cast<double>(axis.categories.size()) - 0.5};
  } else if (axis.log) {
    scale.range = fitLog(extent, !isX);
  } else if (axis.integer && extent.low == extent.high) {
    // Steps and counts begin at the frame; any other lone value stands clear of it.
    scale.range = {isX || extent.low == 0 ? extent.low : extent.low - 1, extent.low + 1};
  } else {
    scale.range = fitLinear(extent, axis.integer && isX ? 0.015 : 0.06);
  }
  return scale;
}

Interval about(double middle, double span) { return {middle - span / 2, middle + span / 2}; }

bool fillsItsAxes(const ShownFigure& figure) {
  return std::ranges::any_of(figure.layers, [](const ShownLayer& shown) {
    return std::holds_alternative<Field>(shown.layer().mark);
  });
}

}  // namespace

double Scale::decades(double value) { return std::log10(value); }

Scales fitScales(const ShownFigure& figure) {
  const auto& frame = figure.frame;
  const bool allGiven =
      frame.x.range && frame.y.range && (frame.z.range || frame.projection != Projection::Space);
  Extents covered;
  for (const auto& shown : figure.layers) {
    if (allGiven || shown.layer().style.ignoredByAxes) continue;
    for (int axis = 0; axis < 3; ++axis) covered[axis].include(shown.extents()[axis]);
  }
  return {fitScale(frame.x, covered[0], true), fitScale(frame.y, covered[1], false),
          fitScale(frame.z, covered[2], false)};
}

Viewport::Viewport(const ShownFigure& figure, const Scales& fitted, const Rect& room)
    : scales_(fitted), area_(room), space_(figure.frame.projection == Projection::Space) {
  area_.width = std::max(area_.width, 1.0);
  area_.height = std::max(area_.height, 1.0);
  if (figure.frame.projection == Projection::Bare) {
    markScale_ = std::clamp(area_.width / 580, 0.55, 1.0);
  }
  if (space_) {
    setUpSpace(figure);
  } else {
    setUpPlane(figure);
  }
  for (int axis = 0; axis < 3; ++axis) middle_[axis] = scales_[axis].middle();
}

void Viewport::setUpPlane(const ShownFigure& figure) {
  auto& x = scales_[0];
  auto& y = scales_[1];
  const bool equal = figure.frame.equalScales;
  if (equal && fillsItsAxes(figure)) {
    // Widening the ranges would leave blank strips beside the field, so the area gives way.
    const double pixels = std::min(area_.width / x.span(), area_.height / y.span());
    const double spare = std::floor((area_.width - pixels * x.span()) / 2);
    area_ = area_.inset(spare, 0, spare, std::floor(area_.height - pixels * y.span()));
  }
  x.range = figure.view.x.value_or(x.range);
  y.range = figure.view.y.value_or(y.range);
  if (equal) {
    const double unitsPerPixel = std::max(x.span() / area_.width, y.span() / area_.height);
    x.range = about(x.middle(), unitsPerPixel * area_.width);
    y.range = about(y.middle(), unitsPerPixel * area_.height);
  }
  const double down = figure.frame.y.categories.empty() ? -1 : 1;
  basis_[0] = {area_.width / x.span(), 0};
  basis_[1] = {0, down * area_.height / y.span()};
}

void Viewport::setUpSpace(const ShownFigure& figure) {
  constexpr double kFlatness = 0.75;
  const double longest = std::max({scales_[0].span(), scales_[1].span(), scales_[2].span()});
  Units side = {1, 1, kFlatness};
  if (figure.frame.equalScales) {
    for (int axis = 0; axis < 3; ++axis) {
      auto& scale = scales_[axis];
      scale.range = about(scale.middle(), std::max(scale.span(), 0.4 * longest));
      side[axis] = scale.span() / longest;
    }
  }
  // The box fits however it is turned about the vertical, so its size is steady under a drag.
  const auto& view = figure.view;
  const double across = std::hypot(side[0], side[1]);
  const double upright = across * std::abs(std::sin(view.pitch)) + side[2] * std::cos(view.pitch);
  const double pixels = view.zoom * std::min(area_.width / across, area_.height / upright);
  const Units right = {std::cos(view.yaw), -std::sin(view.yaw), 0};
  const Units away = {std::sin(view.yaw), std::cos(view.yaw), 0};
  for (int axis = 0; axis < 3; ++axis) {
    const double vertical = axis == 2 ? 1 : 0;
    const double up = away[axis] * std::sin(view.pitch) + vertical * std::cos(view.pitch);
    const double perUnit = side[axis] / scales_[axis].span();
    basis_[axis] = Vec2{right[axis], -up} * (pixels * perUnit);
    approach_[axis] =
        (vertical * std::sin(view.pitch) - away[axis] * std::cos(view.pitch)) * perUnit;
  }
}

Vec2 Viewport::unitsAt(Vec2 pixel) const {
  const auto offset = pixel - area_.centre();
  return {middle_[0] + offset.x / basis_[0].x, middle_[1] + offset.y / basis_[1].y};
}

Vec2 Viewport::valuesAt(Vec2 pixel) const {
  const auto units = unitsAt(pixel);
  return {scales_[0].toValue(units.x), scales_[1].toValue(units.y)};
}

View Viewport::dragged(View view, Vec2 by) const {
  if (space_) {
    constexpr double kRadiansPerPixel = 0.008;
    view.yaw += by.x * kRadiansPerPixel;
    view.pitch = std::clamp(view.pitch + by.y * kRadiansPerPixel, 0.0, 1.55);
    return view;
  }
  const auto middle = unitsAt(area_.centre() - by);
  view.x = about(middle.x, scales_[0].span());
  view.y = about(middle.y, scales_[1].span());
  return view;
}

View Viewport::zoomed(View view, Vec2 about, double factor, Vec2 shift) const {
  if (space_) {
    view.zoom = std::clamp(view.zoom * factor, 0.5, 8.0);
    return view;
  }
  const auto shrunk = [&](Interval range, double held, double under) {
    const Interval next = {held + (range.low - under) / factor,
                           held + (range.high - under) / factor};
    return usable(next) == next ? next : range;
  };
  const auto held = unitsAt(about);
  const auto under = unitsAt(about + shift);
  view.x = shrunk(scales_[0].range, held.x, under.x);
  view.y = shrunk(scales_[1].range, held.y, under.y);
  return view;
}

}  // namespace converge
