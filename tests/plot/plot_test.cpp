#include "plot/plot.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "numerics/random/generator.h"
#include "plot/colormap.h"
#include "plot/contours.h"
#include "plot/figure_tables.h"
#include "plot/picking.h"
#include "plot/plotting.h"
#include "plot/svg.h"
#include "plot/ticks.h"

namespace converge {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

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
  EXPECT_THAT(labels({}, {0, 1.6e6}, 3), ElementsAre("0", "5×10⁵", "10⁶", "1.5×10⁶"));
  EXPECT_THAT(labels({}, {-1.6e-4, 0}, 3), ElementsAre("−1.5×10⁻⁴", "−10⁻⁴", "−5×10⁻⁵", "0"));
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

TEST(Viewport, KeepsWhatIsPinchedBetweenTheFingers) {
  auto figure = shown({.layers = {{.mark = Points{{0, 10}, {0, 10}}}}});
  const Viewport before(figure, fitScales(figure), kPlace);
  figure.view = before.zoomed(figure.view, before.at(2, 3), 2.5, {30, -20});
  const Viewport after(figure, fitScales(figure), kPlace);
  EXPECT_NEAR((after.at(2, 3) - before.at(2, 3) - Vec2{30, -20}).length(), 0, 1e-9);
}

TEST(Extents, HoldWholeCirclesAndErrorBars) {
  EXPECT_EQ(extentsOf(Circles{{1}, {5}, {2}})[0].low, -1);
  const auto bars = extentsOf(ErrorBars{.x = {1}, .y = {5}, .errorX = {3}});
  EXPECT_EQ(bars[0].high, 4);
  EXPECT_EQ(bars[1].high, 5);
}

TEST(Colormaps, GiveEachSeriesItsInkAndLeaveTheRestPaper) {
  const auto& theme = darkTheme();
  const auto colors = [&](Colormap colormap, std::vector<float> values) {
    const auto raster = rasterOf(
        Image{4, 1, std::move(values), {}, {}, {0, 2}, colormap, {1, 12, kNoSeries, kNoSeries}});
    const auto palette = paletteOf(colormap, theme, 1);
    std::vector<Color> found;
    found.reserve(raster.shades.size());
    for (const auto shade : raster.shades) found.push_back(palette[shade]);
    return found;
  };
  const Color none = theme.paper.faded(0);
  EXPECT_THAT(colors(Colormap::Series, {}),
              ElementsAre(theme.of(Ink::Orange), theme.of(Ink::Green), none, none));
  const auto tints = colors(Colormap::Tints, {1, 1.5F, 1.999F, NAN});
  EXPECT_THAT(tints, ElementsAre(theme.series[1].faded(0), theme.series[1].faded(0.17),
                                 theme.series[1].faded(0.34), none));
  const Color black = {0, 0, 0};
  const Color white = {255, 255, 255};
  EXPECT_THAT(colors(Colormap::Grey, {-1, 0, 2, 9}), ElementsAre(black, black, white, white));
}

TEST(Pictures, HaveTheirFirstRowOnTopForHoveringAndInTables) {
  Monospace measure;
  const Image counts{2, 2, {1, 2, 0.1F, 4}, {-0.5, 1.5}, {-0.5, 1.5}};
  const auto figure = shown({.x = {.label = "Said", .categories = {"cat", "dog"}},
                             .y = {.label = "Was", .categories = {"cat", "dog"}},
                             .layers = {{.mark = counts}}});
  const Plot plot(measure, figure, kPlace, {});
  EXPECT_THAT(pick(plot, plot.viewport().at(1, 0))->lines,
              ElementsAre("Said: dog", "Was: cat", "2"));
  const auto columns = tablesOf(figure, 100).at(0).columns;
  EXPECT_THAT(std::get<Names>(columns.at(1).values), ElementsAre("cat", "cat", "dog", "dog"));
  EXPECT_THAT(std::get<Numbers>(columns.at(2).values), ElementsAre(1, 2, 0.1, 4));
}

TEST(FigureTables, GiveTheIterateInMidGlideAndSayWhenTheySample) {
  const auto at = [](double y) {
    return Layer{"", Line{{1, 2, NAN, 3, 4, 5}, {y, y, NAN, y, y, y}}, {.glide = true}};
  };
  auto figure = shown({.x = {"t (s)"}, .layers = {at(0), {"Empty", Line{}}}});
  figure.layers[0].moveTo(at(8), 1);
  figure.layers[0].animate(0.5);
  const auto tables = tablesOf(figure, 3);
  ASSERT_EQ(tables.size(), 1U);
  EXPECT_EQ(tables[0].title, "Blue line");
  EXPECT_EQ(tables[0].totalRows, 5U);
  const auto& columns = tables[0].columns;
  EXPECT_THAT(std::get<Numbers>(columns.at(0).values), ElementsAre(1, 2, 2));
  EXPECT_EQ(columns.at(1).label, "t (s)");
  EXPECT_THAT(std::get<Numbers>(columns.at(1).values), ElementsAre(1, 3, 5));
  EXPECT_THAT(std::get<Numbers>(columns.at(2).values), ElementsAre(8, 8, 8));
}

TEST(Svg, ShrinksALargePictureForAThumbnailAlone) {
  Image stripes{1024, 1024, std::vector<float>(std::size_t{1024} * 1024)};
  stripes.colormap = Colormap::Grey;
  for (std::size_t i = 0; i < stripes.values.size(); i += 2) stripes.values[i] = 1;
  for (const bool thumbnail : {false, true}) {
    Monospace measure;
    SvgPainter painter(measure, [](int width, int, auto colors) {
      return "data:" + std::to_string(width) + "," + std::to_string(colors[0].r);
    });
    EXPECT_THAT(
        svgOf(painter, shown({.layers = {{"", stripes}}}), {600, 400}, lightTheme(), thumbnail),
        HasSubstr(thumbnail ? "data:128,127" : "data:1024,255"));
  }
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
    const auto text =
        svg({.y = axis,
             .layers = {{"", Line{tame, wild}},
                        {"", Points{wild, wild}},
                        {"", Bars{tame, wild}},
                        {"", Band{tame, wild, tame}},
                        {"", ErrorBars{tame, wild, wild, wild}},
                        {"", Polygons{{1, 2, 3, NAN, 1, 2, 1e300}, {1, 3, 1, NAN, 1, -1e300, 2}}},
                        {"", Circles{tame, tame, wild}},
                        {"", Links{tame, tame, wild, wild, wild}},
                        {"", Arrows{tame, tame, {}, wild, wild}}}});
    for (const char* word : {"nan", "inf", "e+"}) EXPECT_THAT(text, Not(HasSubstr(word)));
  }
}

}  // namespace
}  // namespace converge
