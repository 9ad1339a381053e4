#include "plot/extent.h"

#include <algorithm>

#include "plot/kernels.h"

namespace converge {
namespace {

struct Measure {
  Extents extents;

  void add(int axis, const Numbers& values) { includeAll(extents[axis], values); }
  void add(const Numbers& x, const Numbers& y, const Numbers& z) {
    add(0, x);
    add(1, y);
    add(2, z);
  }
  void addAround(int axis, const Numbers& values, const Numbers& reaches) {
    add(axis, values);
    for (std::size_t i = 0; i < reaches.size(); ++i) {
      extents[axis].include(values[i] - reaches[i]);
      extents[axis].include(values[i] + reaches[i]);
    }
  }
  void addFlush(int axis, Interval interval) {
    add(axis, {interval.low, interval.high});
    extents[axis].flushLow = extents[axis].flushHigh = true;
  }

  void operator()(const Points& mark) { add(mark.x, mark.y, mark.z); }
  void operator()(const Line& mark) { add(mark.x, mark.y, mark.z); }
  void operator()(const Text& mark) { add(mark.x, mark.y, mark.z); }
  void operator()(const Network& mark) { add(mark.x, mark.y, {}); }
  void operator()(const Handle& mark) { add({mark.x}, {mark.y}, {}); }
  void operator()(const Rule& mark) { extents[mark.vertical ? 0 : 1].include(mark.value); }
  void operator()(const Span& /*mark*/) {}
  void operator()(const Band& mark) {
    add(mark.x, mark.low, {});
    add(1, mark.high);
  }
  void operator()(const Polygons& mark) { add(mark.x, mark.y, {}); }
  void operator()(const Circles& mark) {
    addAround(0, mark.x, mark.radii);
    addAround(1, mark.y, mark.radii);
  }
  void operator()(const Links& mark) {
    add(mark.fromX, mark.fromY, {});
    add(mark.x, mark.y, {});
  }
  void operator()(const ErrorBars& mark) {
    addAround(0, mark.x, mark.errorX);
    addAround(1, mark.y, mark.error);
  }
  void operator()(const Bars& mark) {
    auto& along = extents[mark.horizontal ? 0 : 1];
    auto& across = extents[mark.horizontal ? 1 : 0];
    along.include(0);
    for (const double length : mark.length) along.include(length);
    along.flushLow = along.low == 0;
    for (const double position : mark.position) {
      across.include(position - mark.width / 2);
      across.include(position + mark.width / 2);
    }
  }
  void operator()(const Arrows& mark) {
    add(mark.fromX, mark.fromY, mark.fromZ);
    add(mark.x, mark.y, mark.z);
  }
  void operator()(const Ellipse& mark) {
    const double cos = std::cos(mark.angle);
    const double sin = std::sin(mark.angle);
    const double reachX = std::hypot(mark.radiusA * cos, mark.radiusB * sin);
    const double reachY = std::hypot(mark.radiusA * sin, mark.radiusB * cos);
    add({mark.x - reachX, mark.x + reachX}, {mark.y - reachY, mark.y + reachY}, {});
  }
  void operator()(const Image& mark) {
    addFlush(0, mark.x);
    addFlush(1, mark.y);
  }
  void operator()(const Field& mark) {
    addFlush(0, mark.x);
    addFlush(1, mark.y);
    add(2, mark.values);
  }
};

}  // namespace

void Extent::include(double value) {
  if (!std::isfinite(value)) return;
  low = std::min(low, value);
  high = std::max(high, value);
  if (value > 0) lowestPositive = std::min(lowestPositive, value);
}

void Extent::include(const Extent& other) {
  flushLow = other.low < low ? other.flushLow : flushLow || (other.low == low && other.flushLow);
  flushHigh =
      other.high > high ? other.flushHigh : flushHigh || (other.high == high && other.flushHigh);
  low = std::min(low, other.low);
  high = std::max(high, other.high);
  lowestPositive = std::min(lowestPositive, other.lowestPositive);
}

Extents extentsOf(const Mark& mark) {
  Measure measure;
  std::visit(measure, mark);
  return measure.extents;
}

}  // namespace converge
