#pragma once

#include <array>
#include <cmath>

#include "plot/extent.h"
#include "plot/geometry.h"
#include "plot/shown_figure.h"

namespace converge {

// One axis, in scale units: the value itself, or its log₁₀.
struct Scale {
  Interval range;
  bool log = false;

  double toUnits(double value) const { return log ? decades(value) : value; }
  double toValue(double units) const { return log ? std::pow(10.0, units) : units; }
  double span() const { return range.high - range.low; }
  double middle() const { return range.low + span() / 2; }

  // Out of line: inline, the compiler takes the logarithm of every point of a linear axis too.
  static double decades(double value);
};

using Scales = std::array<Scale, 3>;
using Units = std::array<double, 3>;

// The axes' own ranges where given, and otherwise ranges that hold the marks.
Scales fitScales(const ShownFigure& figure);

// Takes a figure's coordinates to pixels: directly in a plane, by parallel projection in space.
class Viewport {
 public:
  Viewport(const ShownFigure& figure, const Scales& fitted, const Rect& room);

  const Rect& area() const { return area_; }
  const Scale& scale(int axis) const { return scales_[axis]; }
  bool isSpace() const { return space_; }
  // The nodes of a graph shrink with a small figure, or they would hide its links.
  double markScale() const { return markScale_; }

  Vec2 atUnits(const Units& units) const {
    return area_.centre() + basis_[0] * (units[0] - middle_[0]) +
           basis_[1] * (units[1] - middle_[1]) + basis_[2] * (units[2] - middle_[2]);
  }
  Vec2 at(double x, double y) const {
    return atUnits({scales_[0].toUnits(x), scales_[1].toUnits(y), scales_[2].range.low});
  }
  // The i-th place of a mark. Without z, it lies on the floor.
  [[gnu::always_inline]] Vec2 at(const Numbers& x, const Numbers& y, const Numbers& z,
                                 std::size_t i) const {
    const double height = space_ && !z.empty() ? scales_[2].toUnits(z[i]) : scales_[2].range.low;
    return atUnits({scales_[0].toUnits(x[i]), scales_[1].toUnits(y[i]), height});
  }
  Rect areaOf(Interval x, Interval y) const {
    return Rect::between(at(x.low, y.low), at(x.high, y.high));
  }
  // The pixels that one unit along an axis moves by.
  Vec2 basis(int axis) const { return basis_[axis]; }
  // How much nearer to the eye one unit along an axis leads.
  double approach(int axis) const { return approach_[axis]; }

  // In a plane only.
  Vec2 unitsAt(Vec2 pixel) const;
  Vec2 valuesAt(Vec2 pixel) const;

  View dragged(View view, Vec2 by) const;
  // What is at `about` ends up `shift` away, as between two fingers.
  View zoomed(View view, Vec2 about, double factor, Vec2 shift = {}) const;

 private:
  void setUpPlane(const ShownFigure& figure);
  void setUpSpace(const ShownFigure& figure);

  Scales scales_;
  Rect area_;
  bool space_;
  double markScale_ = 1;
  Units middle_{};
  std::array<Vec2, 3> basis_{};
  Units approach_{};
};

}  // namespace converge
