#include <cmath>

#include "labs/catalogue.h"
#include "support/lab_testing.h"

namespace converge {
namespace {

using ::testing::Contains;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const LabDeclaration& lab() { return findLab("gradient-descent"); }

Numbers weights(const Run& run) { return tableColumn(run, "weights", "value"); }

void change(Run& run, const Values& changes) { run.change(run.inputs().settings.with(changes)); }

auto relativelyNear(double value) { return DoubleNear(value, 1e-7 * std::abs(value)); }

// Sxx = 10 and Sxy = 8 about the means (3, 3), before the change of units.
SharedTable lineData(double xScale = 1, double xOffset = 0, double yScale = 1) {
  Numbers x = {1, 2, 3, 4, 5};
  Numbers y = {1, 3, 2, 5, 4};
  for (double& value : x) value = xOffset + xScale * value;
  for (double& value : y) value *= yScale;
  return tableOf({numberColumn("t", x), numberColumn("v", y)});
}

std::vector<Line> theoryLines(const Run& run, const std::string& id) {
  std::vector<Line> lines;
  for (const auto& figure : run.lab().figures()) {
    for (const auto& layer : figure.layers) {
      if (figure.id == id && layer.style.theory) lines.push_back(std::get<Line>(layer.mark));
    }
  }
  return lines;
}

TEST(GradientDescentLab, RidgeHasItsClosedFormInAnyUnits) {
  for (const double xScale : {1e-9, 1.0, 1e5}) {
    for (const double yScale : {1e-9, 1e9}) {
      for (const double lambda : {0.0, 6.0}) {
        const double offset = 1e5 * xScale;
        const auto run = finishRun(lab(), {{"lambda", lambda}}, lineData(xScale, offset, yScale));
        const double slope = 8 * xScale * yScale / (10 * xScale * xScale + lambda);
        EXPECT_EQ(run.status(), Status::Converged);
        EXPECT_THAT(weights(run),
                    ElementsAre(relativelyNear(3 * yScale - slope * (offset + 3 * xScale)),
                                relativelyNear(slope)));
      }
    }
  }
}

TEST(GradientDescentLab, ScalingAndOptimiserChangeThePathButNotTheAnswer) {
  for (const char* scaling : {"none", "standardize", "whiten"}) {
    for (const char* optimizer :
         {"plain", "heavy-ball", "nesterov", "line-search", "newton", "sgd"}) {
      const auto run = finishRun(
          lab(),
          {{"scaling", scaling}, {"optimizer", optimizer}, {"lambda", 6}, {"learning_rate", 0.03}},
          lineData());
      EXPECT_EQ(run.status(), Status::Converged) << scaling << " " << optimizer;
      EXPECT_THAT(weights(run), ElementsAre(relativelyNear(1.5), relativelyNear(0.5)));
      EXPECT_NEAR(metric(run, "loss"), (4.5 + 6 * 0.25) / 5, 1e-12);
    }
  }
}

TEST(GradientDescentLab, ATinyGradientInTheDatasUnitsIsNotConvergence) {
  const auto run =
      finishRun(lab(), {{"scaling", "none"}, {"max_steps", 2000}}, lineData(1e-9, 0, 1e-9));
  EXPECT_EQ(run.status(), Status::Finished);
  EXPECT_THAT(run.lab().report().sentence, HasSubstr("Whiten"));
}

TEST(GradientDescentLab, ALooseToleranceIsFlaggedAndTighteningItResumesTheRun) {
  auto run = finishRun(lab(), {{"tolerance", 0.01}});
  EXPECT_THAT(noticeCodes(run), ElementsAre("loose-tolerance"));
  change(run, {{"tolerance", 1e-10}});
  EXPECT_EQ(run.status(), Status::Running);
  run.advance(1000);
  EXPECT_THAT(noticeCodes(run), IsEmpty());
  EXPECT_THAT(weights(run), ElementsAre(relativelyNear(1), relativelyNear(0.5)));
}

TEST(GradientDescentLab, ANewLambdaGoesOnFromTheSameWeights) {
  auto run = finishRun(lab(), {}, lineData());
  const auto steps = run.step();
  change(run, {{"lambda", 6}});
  EXPECT_EQ(run.step(), steps);
  EXPECT_THAT(weights(run), ElementsAre(relativelyNear(0.6), relativelyNear(0.8)));
  run.advance(1000);
  EXPECT_THAT(weights(run), ElementsAre(relativelyNear(1.5), relativelyNear(0.5)));
}

TEST(GradientDescentLab, MetricsMatchTheBowl) {
  const auto run = startRun(lab(), {{"start", Numbers{0.5, 0.5 + std::sqrt(0.75)}}});
  // One unit across the valley, where the curvature is L = 2.
  EXPECT_NEAR(metric(run, "loss"), 1, 1e-14);
  EXPECT_NEAR(metric(run, "gap"), 1, 1e-14);
  EXPECT_NEAR(metric(run, "gradient_norm"), 2, 1e-14);
  EXPECT_NEAR(metric(run, "distance"), 1, 1e-14);
  EXPECT_NEAR(metric(run, "predicted_factor"), 1 - 0.65 * 0.2, 1e-14);
  EXPECT_EQ(metric(run, "greatest_curvature"), 2);
  EXPECT_EQ(metric(run, "least_curvature"), 0.2);
  EXPECT_EQ(metric(run, "rate_limit"), 1);
}

TEST(GradientDescentLab, MarksTheSliderAndOffersTheOptimalSettings) {
  const auto report = startRun(lab(), {{"condition_number", 4}}).lab().report();
  Numbers marks;
  for (const auto& mark : report.hints[0].marks) marks.push_back(mark.value);
  EXPECT_THAT(marks, ElementsAre(0.5, 0.8, 1));
  EXPECT_EQ(report.suggestions[0].changes, (Values{{"learning_rate", 0.8}}));

  auto run = startRun(lab(), {{"condition_number", 4}, {"optimizer", "heavy-ball"}});
  change(run, run.lab().report().suggestions[0].changes);
  EXPECT_NEAR(run.inputs().settings.number("learning_rate"), 8.0 / 9, 1e-15);
  EXPECT_NEAR(run.inputs().settings.number("momentum"), 1.0 / 9, 1e-15);
}

TEST(GradientDescentLab, TheBoundStartsAfreshAtALiveChangeAndGoesWithItsHypotheses) {
  auto run = startRun(lab());
  run.advance(5);
  const double gap = metric(run, "gap");
  change(run, {{"learning_rate", 0.5}});
  run.advance(10);
  change(run, {{"view", "surface"}});
  const auto bound = theoryLines(run, "loss").at(0);
  EXPECT_EQ(bound.x.front(), 5);
  EXPECT_NEAR(bound.y.back(), gap * std::pow(0.9, 10), 1e-14);
  change(run, {{"learning_rate", 1.1}});
  run.advance(3);
  EXPECT_THAT(theoryLines(run, "loss"), IsEmpty());
  EXPECT_THAT(theoryLines(run, "distance"), IsEmpty());
}

TEST(GradientDescentLab, TheParabolasVertexIsTheNextIterate) {
  auto run = startRun(lab(), {{"objective", "double-well"}});
  const auto parabola = theoryLines(run, "landscape").at(0);
  run.advance(1);
  EXPECT_NEAR(parabola.x[std::ranges::min_element(parabola.y) - parabola.y.begin()],
              weights(run)[0], 1e-12);
  EXPECT_EQ(run.lab().act({"start", {-1, 7}}), (Values{{"start", Numbers{-1}}}));
}

TEST(GradientDescentLab, DivergenceNamesTheMethodsOwnLimit) {
  const auto sentence = [](const char* optimizer, double rate) {
    const auto run =
        finishRun(lab(), {{"optimizer", optimizer}, {"learning_rate", rate}, {"momentum", 0.5}});
    EXPECT_EQ(run.status(), Status::Diverged);
    return run.lab().report().sentence;
  };
  EXPECT_THAT(sentence("plain", 1.05), HasSubstr("1.05 is above the limit 2/L = 1,"));
  EXPECT_THAT(sentence("plain", 1.0001), HasSubstr("1.0001 is above the limit 2/L = 1,"));
  EXPECT_THAT(sentence("heavy-ball", 1.6), HasSubstr("2(1 + s)/L = 1.5,"));
  EXPECT_THAT(sentence("nesterov", 0.8), HasSubstr("2(1 + s)/((1 + 2s)L) = 0.75,"));
}

TEST(GradientDescentLab, RivalsLeaveTheLeadAloneAndMomentumWins) {
  const auto alone = finishRun(lab(), {{"condition_number", 100}});
  const auto raced = finishRun(
      lab(), {{"condition_number", 100}, {"race", Names{"newton", "heavy-ball", "plain"}}});
  EXPECT_EQ(weights(raced), weights(alone));
  const auto steps = tableColumn(raced, "race", "steps");
  EXPECT_THAT(steps, ElementsAre(alone.step(), ::testing::Lt(steps[0] / 10), 1));
}

TEST(GradientDescentLab, SeparableClassesNeverConvergeUntilPenalised) {
  for (const char* optimizer : {"plain", "nesterov", "line-search", "newton", "adam", "sgd"}) {
    auto run = finishRun(lab(), {{"objective", "logistic"},
                                 {"dataset", "separable"},
                                 {"optimizer", optimizer},
                                 {"tolerance", 0.01}});
    EXPECT_EQ(run.status(), Status::Finished) << optimizer;
    EXPECT_THAT(noticeCodes(run), ElementsAre("separable"));
    change(run, {{"lambda", 1}, {"tolerance", 1e-10}, {"learning_rate", 0.5}});
    run.advance(100000);
    EXPECT_EQ(run.status(), Status::Converged) << optimizer;
    // The derivative of 2 log(1 + e⁻ʷ) + 2 log(1 + e⁻²ʷ) + w² vanishes.
    const double w = weights(run)[1];
    EXPECT_NEAR(1 / (1 + std::exp(w)) + 2 / (1 + std::exp(2 * w)), w, 1e-7);
  }
}

TEST(GradientDescentLab, TextClassesGiveTheLogOdds) {
  const auto data =
      tableOf({textColumn("result", {"no", "no", "yes", "no", "yes", "yes", "yes", ""}),
               numberColumn("dose", {0, 0, 0, 1, 1, 1, 1, 1})});
  const auto run = finishRun(lab(), {{"objective", "logistic"}}, data);
  EXPECT_THAT(weights(run),
              ElementsAre(relativelyNear(std::log(0.5)), relativelyNear(std::log(6))));
  EXPECT_THAT(noticeCodes(run), ElementsAre("missing-rows", "classes"));
  EXPECT_EQ(metric(run, "rows"), 7);
  const auto flipped =
      finishRun(lab(), {{"objective", "logistic"}, {"positive_class", "no"}}, data);
  EXPECT_THAT(weights(flipped)[1], relativelyNear(-std::log(6)));
}

TEST(GradientDescentLab, RepeatedConstantAndErrorColumnsAreHandledAndReported) {
  const auto run =
      finishRun(lab(), {},
                tableOf({numberColumn("a", {1, 2, 3}), numberColumn("same", {0.1, 0.1, 0.1}),
                         numberColumn("b", {2, 4, 6}), numberColumn("v", {6, 11, 16}),
                         numberColumn("sigma", {1, 3, 2})}));
  EXPECT_EQ(run.status(), Status::Converged);
  EXPECT_THAT(tableColumn<Names>(run, "weights", "name"),
              ElementsAre("intercept", "a", "same", "b"));
  EXPECT_THAT(weights(run),
              ElementsAre(relativelyNear(1), relativelyNear(1), 0, relativelyNear(2)));
  for (const char* code : {"error-bars-unused", "constant-columns", "collinear"}) {
    EXPECT_THAT(noticeCodes(run), Contains(code));
  }
}

TEST(GradientDescentLab, RefusesWhatItCannotFit) {
  const auto starting = [](const Values& changes, const SharedTable& data) {
    return [=] { startRun(lab(), changes, data); };
  };
  EXPECT_THAT(starting({}, tableOf({numberColumn("a", {1, 2, 3})})), refusesWith("two columns"));
  EXPECT_THAT(starting({{"objective", "logistic"}}, lineData()), refusesWith("two classes"));
  EXPECT_THAT(starting({{"x", Names{"v"}}, {"y", "v"}}, lineData()), refusesWith("both x and y"));
  EXPECT_THAT(starting({{"exclude", Numbers{1, 2, 3, 4}}}, lineData()),
              refusesWith("two complete"));
  EXPECT_THAT(starting({}, lineData(0, 7)), refusesWith("no slope"));
  EXPECT_THAT(starting({}, lineData(1e200)), refusesWith("unit"));
  EXPECT_THAT(starting({{"start", Numbers{1, 2, 3}}}, nullptr), refusesWith("2 numbers"));
}

}  // namespace
}  // namespace converge
