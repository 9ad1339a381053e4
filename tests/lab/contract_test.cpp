#include "lab/columns.h"
#include "lab/comparison.h"
#include "lab/figure_stream.h"
#include "lab/history.h"
#include "lab/timeline.h"
#include "lab/wording.h"
#include "numerics/random/generator.h"
#include "support/counter_lab.h"
#include "support/lab_testing.h"

namespace converge {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const LabDeclaration& counterLab() {
  static const LabDeclaration lab = declareCounterLab();
  return lab;
}

Settings defaults() { return Settings(counterLab().parameters); }

TEST(Settings, NameTheBrokenConstraint) {
  EXPECT_THAT([] { defaults().with({{"rate", 10}}); }, refusesWith("between −9 and 9, not 10"));
  EXPECT_THAT([] { defaults().with({{"rate", NAN}}); }, refusesWith("between"));
  EXPECT_THAT([] { defaults().with({{"rate", "1"}}); }, refusesWith("must be a number"));
  EXPECT_THAT([] { defaults().with({{"mode", "x"}}); }, refusesWith("plain and fit"));
  EXPECT_THAT([] { defaults().with({{"rte", 1}}); }, refusesWith("no parameter “rte”"));
}

TEST(Settings, AChoiceImpliesValuesThatAreNotGiven) {
  EXPECT_EQ(defaults().with({{"mode", "fit"}}).number("rate"), 5);
  EXPECT_EQ(defaults().with({{"mode", "fit"}, {"rate", 2}}).number("rate"), 2);
  EXPECT_FALSE(defaults().isShown("dataset"));
  EXPECT_TRUE(defaults().with({{"mode", "fit"}}).isShown("dataset"));
}

TEST(Settings, OtherDataForgetsColumnsAndRows) {
  const auto chosen = defaults().with({{"x", "a"}, {"exclude", Numbers{2}}});
  const auto own = withOwnData(counterLab(), chosen);
  EXPECT_EQ(own.text("x"), "");
  EXPECT_TRUE(own.numbers("exclude").empty());
  EXPECT_EQ(own.text("mode"), "fit");
  EXPECT_EQ(own.with({{"mode", "plain"}}).with({{"mode", "fit"}}).text("dataset"), kOwnData);
}

TEST(Runs, RouteAChangeByItsEffect) {
  auto run = startRun(counterLab());
  run.advance(3);
  EXPECT_FALSE(run.change(run.inputs().settings.with({{"rate", -2}})));
  EXPECT_EQ(run.advance(10), 2);
  EXPECT_EQ(run.status(), Status::Diverged);
  EXPECT_TRUE(run.change(run.inputs().settings.with({{"rate", 2}})));
  run.advance(1);
  EXPECT_TRUE(run.change(run.inputs().settings.with({{"x", "a"}})));
  EXPECT_EQ(run.step(), 0);
}

std::pair<double, double> stateOf(const Timeline& timeline) {
  return {metric(timeline.run(), "total"), metric(timeline.run(), "updates")};
}

void seek(Timeline& timeline, std::int64_t step) {
  timeline.rewind(step);
  timeline.advance(step - timeline.run().step());
}

TEST(Timeline, EveryEarlierStepComesBackAsItWas) {
  Random random(5, 0);
  Timeline timeline(counterLab(), {defaults()});
  timeline.change(defaults().with({{"rate", 3}}));
  timeline.advance(0);
  std::vector<std::pair<double, double>> states;
  for (int step = 0; step < 1500; ++step) {
    while (random.below(10) == 0) {
      timeline.change(timeline.settings().with({{"rate", static_cast<int>(random.below(3))}}));
    }
    states.push_back(stateOf(timeline));
    timeline.advance(1);
  }
  Timeline fresh(counterLab(), {timeline.firstSettings()}, timeline.changes());
  for (int trial = 0; trial < 200; ++trial) {
    const auto step = random.below(states.size());
    for (auto* replayed : {&timeline, &fresh}) {
      seek(*replayed, step);
      ASSERT_EQ(stateOf(*replayed), states[step]) << step;
    }
  }
}

TEST(Timeline, AChangeInThePastReplacesTheFutureButAViewDoesNot) {
  Timeline timeline(counterLab(), {defaults()}, {{40, {{"rate", 2}}}});
  timeline.advance(100);
  timeline.change(timeline.settings().with({{"grid", true}}));
  seek(timeline, 20);
  EXPECT_TRUE(timeline.settings().flag("grid"));
  EXPECT_EQ(timeline.settings().number("rate"), 1);
  EXPECT_EQ(timeline.furthestStep(), 100);

  timeline.change(timeline.settings().with({{"rate", 3}}));
  EXPECT_EQ(timeline.furthestStep(), 20);
  seek(timeline, 100);
  EXPECT_EQ(stateOf(timeline).first, 20 + 3 * 80);
}

TEST(Timeline, ReplaysARunThatStoppedAndWentOn) {
  Timeline timeline(counterLab(), {defaults().with({{"goal", 5}})}, {{5, {{"goal", 8}}}});
  EXPECT_EQ(timeline.advance(100), 8);
}

TEST(Timeline, RefusesChangesThatNoRunCouldHaveLogged) {
  const auto start = [](const std::vector<Change>& changes) {
    return [=] { return Timeline(counterLab(), {defaults()}, changes).furthestStep(); };
  };
  EXPECT_THAT(start({{1, {{"x", "a"}}}}), refusesWith("cannot change during a run"));
  EXPECT_THAT(start({{2, {}}, {2, {}}}), refusesWith("rising steps"));
}

TEST(Comparison, PinnedBarsFollowTheirNames) {
  const auto ranking = [](Names names, Numbers scores) {
    return Figure{.id = "top",
                  .x = {.categories = std::move(names)},
                  .layers = {{.mark = Bars{{0, 1}, std::move(scores), 1}}}};
  };
  std::vector figures = {ranking({"b", "a"}, {9, 8})};
  overlayPinned(figures, {ranking({"a", "gone"}, {7, 6})}, "pinned");
  const auto& ends = std::get<Line>(figures[0].layers[1].mark);
  EXPECT_EQ(ends.x[0], 0.5);
  EXPECT_EQ(ends.y[0], 7);
  EXPECT_TRUE(std::isnan(ends.x[3]));
  EXPECT_EQ(figures[0].layers.back().name, "pinned");
}

TEST(Comparison, OtherQuantitiesAreNotOverlaid) {
  const auto layersWith = [](const char* now, const char* pinned) {
    std::vector figures = {Figure{.id = "a", .x = {now}}};
    overlayPinned(figures, {Figure{.id = "a", .x = {pinned}, .layers = {{.mark = Line{{0}, {1}}}}}},
                  "p");
    return figures[0].layers.size();
  };
  EXPECT_EQ(layersWith("x (m)", "x (s)"), 0U);
  EXPECT_EQ(layersWith("PC1 (92 %)", "PC1 (73 %)"), 2U);
}

TEST(History, StaysBoundedAndKeepsBothEnds) {
  History<double> history(16);
  for (int step = 3; step <= 1000; ++step) history.add(step, 2 * step);
  EXPECT_LE(history.entries().size(), 16U);
  EXPECT_GE(history.entries().size(), 8U);
  EXPECT_EQ(history.steps().front(), 3);
  EXPECT_EQ(history.series().back(), 2000);
}

TEST(FigureStream, SendsOnlyLayersThatChanged) {
  Figure figure{.id = "a",
                .x = {"t", Interval{2, 5}},
                .layers = {{"fixed", Points{.x = {1}, .y = {2}, .names = {"数"}}},
                           {"moving", Line{{0}, {1}}, {.theory = true}}}};
  FigureEncoder encoder;
  const auto first = decodeFigures(encoder.encode({figure}));
  EXPECT_EQ(first[0].frame.x.range->high, 5);
  EXPECT_THAT(std::get<Points>(first[0].layers[0]->mark).names, ElementsAre("数"));

  std::get<Line>(figure.layers[1].mark).y = {7};
  const auto second = decodeFigures(encoder.encode({figure}));
  EXPECT_FALSE(second[0].layers[0]);
  EXPECT_THAT(std::get<Line>(second[0].layers[1]->mark).y, ElementsAre(7));
  EXPECT_TRUE(second[0].layers[1]->style.theory);
}

TEST(Wording, WritesNumbersAsAStudentWould) {
  EXPECT_EQ(formatNumber(-0.012345), "−0.0123");
  EXPECT_EQ(formatNumber(12345.6), "12346");
  EXPECT_EQ(formatNumber(9.996), "10");
  EXPECT_EQ(formatNumber(4.5e-7), "4.5×10⁻⁷");
  EXPECT_EQ(formatNumber(1e12), "10¹²");
  EXPECT_EQ(formatNumber(NAN), "undefined");
  EXPECT_EQ(formatCount(1234567, "row"), "1,234,567 rows");
  EXPECT_EQ(formatList({"a", "b", "c"}, 2), "a, b and 1 more");
}

SharedTable survey() {
  return tableOf({numberColumn("id", {1, 2, 3, 4}), numberColumn("t", {1, 2, 3, 4}),
                  numberColumn("mass", {2.5, NAN, 1, 7}), textColumn("who", {"a", "b", "c", "d"}),
                  numberColumn("Label", {10, 2, NAN, 2})});
}

TEST(Columns, MeasurementsLeaveOutCountersAndLabelsAndSaySo) {
  const auto table = survey();
  Notices notices;
  EXPECT_THAT(namesOf(featureColumns(*table, {}, {}, notices)), ElementsAre("t", "mass"));
  EXPECT_THAT(notices.at(0).message, HasSubstr("“id”"));
  EXPECT_THAT([&] { featureColumns(*table, {"who"}, {}, notices); }, refusesWith("holds text"));
}

TEST(Columns, RowsThatAreLeftOutAreNamed) {
  const auto table = survey();
  Notices notices;
  const auto settings = defaults().with({{"exclude", Numbers{4}}});
  EXPECT_THAT(usableRows(*table, {table->find("mass")}, settings, notices), ElementsAre(0, 2));
  EXPECT_THAT(noticeCodes(notices), ElementsAre("missing-rows", "excluded-rows"));
  EXPECT_THAT(notices[0].message, HasSubstr("row 2"));
}

TEST(Columns, NumberedClassesSortByValue) {
  const auto table = survey();
  const auto classes = classesOf(*labelColumn(*table, ""), {0, 1, 2, 3});
  EXPECT_THAT(classes.names, ElementsAre("2", "10"));
  EXPECT_THAT(classes.ofRow, ElementsAre(1, 0, 2, 0));
}

}  // namespace
}  // namespace converge
