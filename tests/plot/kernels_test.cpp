#include "plot/kernels.h"

#include <gtest/gtest.h>

#include <array>

#include "numerics/random/generator.h"
#include "plot/colormap.h"
#include "plot/plotting.h"

namespace converge {
namespace {

template <class Number>
std::vector<Number> awkwardValues(Random& random, int count) {
  constexpr std::array<Number, 4> kOdd = {NAN, INFINITY, -INFINITY, 0};
  std::vector<Number> values(count);
  for (auto& value : values) {
    value = random.uniform() < 0.3 ? kOdd[random.below(kOdd.size())] : random.normal();
  }
  return values;
}

TEST(PlotKernels, FindTheExtentThatThePlainLoopFinds) {
  Random random(1, 0);
  for (int trial = 0; trial < 400; ++trial) {
    const auto values = awkwardValues<double>(random, trial % 12);
    Extent quick, plain;
    includeAll(quick, values);
    for (const double value : values) plain.include(value);
    EXPECT_EQ(quick.low, plain.low);
    EXPECT_EQ(quick.high, plain.high);
    EXPECT_EQ(quick.lowestPositive, plain.lowestPositive);
  }
}

TEST(PlotKernels, GiveTheShadesThatThePlainLoopGives) {
  Random random(2, 0);
  for (const Interval range : {Interval{-1, 2}, {0, 0}, {-1e300, 1e300}, {0, 1e-300}}) {
    for (int count = 0; count < 20; ++count) {
      const auto values = awkwardValues<float>(random, count);
      std::vector<std::uint8_t> shades(count);
      shadeEvenly(values, range, 0.5, shades);
      for (int i = 0; i < count; ++i) {
        const double share = (values[i] - range.low) / (range.high - range.low);
        EXPECT_EQ(shades[i], toShade(std::isnan(share) ? 0.5 : share));
      }
    }
  }
}

struct DotCollector : Painter {
  std::vector<Dot> seen;
  void dots(std::span<const Dot> more) override {
    seen.insert(seen.end(), more.begin(), more.end());
  }
  double textWidth(const std::string&, Font) override { return 0; }
  void clip(const Rect&) override {}
  void polyline(std::span<const Vec2>, const Stroke&) override {}
  void polygon(std::span<const Vec2>, Color) override {}
  void ribbon(std::span<const Vec2>, std::span<const Vec2>, Color) override {}
  void raster(const Raster&, const Rect&, const Palette&) override {}
  void text(const std::string&, Vec2, const TextStyle&) override {}
};

TEST(PlotKernels, PlaceThePointsThatTheViewportPlaces) {
  Random random(3, 0);
  const std::array looks = {Dot{{}, 1, {}}, Dot{{}, 2, {}}, Dot{{}, 3, {}}};
  const Rect visible = kPlace.grown(-60);
  for (int trial = 0; trial < 16; ++trial) {
    const int count = 1 + 101 * trial;
    Points points{awkwardValues<double>(random, count), awkwardValues<double>(random, count)};
    if (trial % 8 >= 6) points.z = awkwardValues<double>(random, count);
    for (int i = 0; i < count && trial % 2 == 0; ++i) points.groups.push_back(random.below(4));
    const auto figure = shown({.projection = trial % 8 >= 4 ? Projection::Space : Projection::Plane,
                               .y = {.log = trial >= 8},
                               .layers = {{.mark = points}}});
    const Viewport viewport(figure, fitScales(figure), kPlace);
    DotCollector collector;
    paintCloud(collector, viewport, points, looks, visible);

    std::size_t found = 0;
    for (int i = 0; i < count; ++i) {
      const Vec2 at = viewport.at(points.x, points.y, points.z, i);
      if (!visible.contains(at)) continue;
      ASSERT_LT(found, collector.seen.size());
      const Dot dot = collector.seen[found++];
      EXPECT_NEAR((Vec2{dot.x, dot.y} - at).length(), 0, 1e-3);
      EXPECT_EQ(dot.radius, points.groups.empty() ? 3 : std::min(points.groups[i] + 1, 3U));
    }
    EXPECT_EQ(found, collector.seen.size());
  }
}

}  // namespace
}  // namespace converge
