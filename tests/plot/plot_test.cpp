#include "plot/plot.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "numerics/random/generator.h"
#include "plot/contours.h"
#include "plot/picking.h"
#include "plot/svg.h"
#include "plot/ticks.h"

namespace converge {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr Rect kPlace = {10, 20, 600, 400};

struct Monospace : TextMeasure {
  double textWidth(const std::string& text, Font /*font*/) override {
    return 7.0 * static_cast<double>(text.size());
  }
};

ShownFigure shown(const Figure& figure) {
  std::vector<ShownFigure> figures;
  applyUpdates(figures, decodeFigures(FigureEncoder().encode({figure})), 0);
  return figures.front();
}

std::string svg(const Figure& figure) {
  Monospace measure;
  SvgPainter painter(measure, [](int, int, auto) { return "data:,"; });
  return svgOf(painter, shown(figure), {600, 400}, lightTheme(), false);
}

Names labels(const Axis& axis, Interval range, double wanted) {
  Names names;
  for (const auto& tick : ticksFor(axis, range, wanted)) names.push_back(tick.label);
  return names;
}

TEST(Ticks, AreRoundNumbers) {
  EXPECT_THAT(labels({}, {-0.25, 0.62}, 5), ElementsAre("−0.2", "0", "0.2", "0.4", "0.6"));
  EXPECT_THAT(labels({.integer = true}, {0, 2}, 9), ElementsAre("0", "1", "2"));
  EXPECT_THAT(labels({.log = true}, {-10.5, 0.2}, 3), ElementsAre("10⁻¹⁰", "10⁻⁵", "1"));
  EXPECT_THAT(labels({}, {1e9 - 1, 1e9 + 1}, 2),
              ElementsAre("999999999", "1000000000", "1000000001"));
}

TEST(Ticks, HaveDistinctLabelsAtAnyScaleAndOffset) {
  Random random(2, 0);
  for (int trial = 0; trial < 500; ++trial) {
    const double span = std::pow(10.0, random.uniform(-40, 40));
    const double low = span * random.normal() * std::pow(10.0, random.uniform(-1, 10));
    const auto names = labels({}, {low, low + span}, 6);
    ASSERT_GE(names.size(), 2U) << low << " " << span;
    ASSERT_EQ(std::set(names.begin(), names.end()).size(), names.size()) << low << " " << span;
  }
}

TEST(Viewport, KeepsPixelsApartUnderALargeOffsetAndZoomsAboutThePointer) {
  auto figure = shown({.layers = {{.mark = Points{{1e12, 1e12 + 1}, {1e-9, 3e-9}}}}});
  const Viewport before(figure, fitScales(figure), kPlace);
  const Vec2 pixel = before.at(1e12 + 1, 3e-9);
  EXPECT_GT(pixel.x - before.at(1e12, 1e-9).x, 500);
  EXPECT_NEAR(before.valuesAt(pixel).y, 3e-9, 1e-20);

  figure.view = before.zoomed(figure.view, pixel, 4);
  const Viewport after(figure, fitScales(figure), kPlace);
  EXPECT_NEAR((after.at(1e12 + 1, 3e-9) - pixel).length(), 0, 0.5);
  EXPECT_NEAR(after.scale(1).span(), before.scale(1).span() / 4, 1e-20);
}

TEST(Viewport, EqualScalesKeepCirclesRound) {
  const auto figure = shown({.equalScales = true, .layers = {{.mark = Points{{0, 1}, {0, 9}}}}});
  const Viewport viewport(figure, fitScales(figure), kPlace);
  const Vec2 diagonal = viewport.at(1, 1) - viewport.at(0, 0);
  EXPECT_NEAR(diagonal.x, -diagonal.y, 1e-9);
}

TEST(Contours, OfABowlAreClosedCircles) {
  Field bowl{.width = 81, .height = 81, .x = {-2, 2}, .y = {-2, 2}, .levels = {1.01}};
  for (int row = -40; row <= 40; ++row) {
    for (int column = -40; column <= 40; ++column) {
      bowl.values.push_back((row * row + column * column) / 400.0);
    }
  }
  const auto curve = contoursOf(bowl);
  const auto last = curve.x.size() - 2;
  for (std::size_t i = 0; i <= last; ++i) {
    ASSERT_NEAR(std::hypot(curve.x[i], curve.y[i]), std::sqrt(1.01), 1e-3);
  }
  EXPECT_EQ(curve.x[0], curve.x[last]);
  EXPECT_EQ(curve.y[0], curve.y[last]);
}

TEST(Gliding, PassesBetweenIteratesAndEndsExactlyOnTheNewOne) {
  const auto at = [](double x) { return Layer{"", Points{{x}, {0}}, {.glide = true}}; };
  ShownLayer layer(at(0));
  layer.moveTo(at(0.3), 1);
  EXPECT_TRUE(layer.animate(0.5));
  EXPECT_DOUBLE_EQ(std::get<Points>(layer.layer().mark).x[0], 0.15);
  EXPECT_FALSE(layer.animate(0.7));
  EXPECT_EQ(std::get<Points>(layer.layer().mark).x[0], 0.3);
}

TEST(Picking, GivesThePointsValuesAndRow) {
  Monospace measure;
  const auto figure = shown(
      {.x = {"t (s)"}, .layers = {{.mark = Points{.x = {0, 2.5}, .y = {0, 7}, .rows = {4, 9}}}}});
  const Plot plot(measure, figure, kPlace, {});
  const auto found = pick(plot, plot.viewport().at(2.5, 7) + Vec2{3, 3});
  ASSERT_TRUE(found);
  EXPECT_THAT(found->lines, ElementsAre("t (s): 2.5", "7", "Row 10"));
  EXPECT_FALSE(pick(plot, plot.viewport().area().centre()));
}

TEST(Svg, KeepsUsersTextAsText) {
  const auto text = svg({.title = "<script>&\x01", .layers = {{"</text>", Line{}}}});
  EXPECT_THAT(text, HasSubstr("&lt;script&gt;&amp; </text>"));
  EXPECT_THAT(text, HasSubstr(">&lt;/text&gt;</text>"));
}

TEST(Svg, DashesTheoryAlone) {
  const Line line{{0, 1}, {0, 1}};
  EXPECT_THAT(svg({.layers = {{"", line, {.theory = true}}}}), HasSubstr("dasharray"));
  EXPECT_THAT(svg({.layers = {{"", line}}}), Not(HasSubstr("dasharray")));
}

TEST(Svg, HoldsNoWildNumberWhateverTheMarksHold) {
  const Numbers wild = {1, NAN, 1e308, -1e308, 0, INFINITY, 2, 1e-320};
  const Numbers tame = {1, 2, 3, 4, 5, 6, 7, 8};
  for (const auto& axis : {Axis{}, Axis{.log = true}, Axis{.range = Interval{0, 3}}}) {
    const auto text = svg({.y = axis,
                           .layers = {{"", Line{tame, wild}},
                                      {"", Points{wild, wild}},
                                      {"", Bars{tame, wild}},
                                      {"", Band{tame, wild, tame}},
                                      {"", ErrorBars{tame, wild, wild}},
                                      {"", Arrows{tame, tame, {}, wild, wild}}}});
    for (const char* word : {"nan", "inf", "e+"}) EXPECT_THAT(text, Not(HasSubstr(word)));
  }
}

}  // namespace
}  // namespace converge
