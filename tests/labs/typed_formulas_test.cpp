#include <cmath>
#include <numbers>

#include "labs/catalogue.h"
#include "support/lab_testing.h"

namespace converge {
namespace {

using ::testing::Contains;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;

constexpr const char* kDoubleWell = "w^4 - 6w^2 + 2w";

Run descend(const char* formula, Values more = {}) {
  more.insert({{"objective", "formula"}, {"formula", formula}});
  return finishRun(findLab("gradient-descent"), more);
}

Numbers weights(const Run& run) { return tableColumn(run, "weights", "value"); }

TEST(TypedLoss, TheDoubleWellGivesItsReferenceValues) {
  auto run =
      descend(kDoubleWell, {{"start", Numbers{2.45269774}}, {"learning_rate", 1 / 76.914552}});
  EXPECT_EQ(run.status(), Status::Converged);
  EXPECT_NEAR(weights(run)[0], 1.64178353, 5e-9);
  EXPECT_THAT(noticeCodes(run), ElementsAre("local-minimum"));
  EXPECT_NEAR(weights(descend(kDoubleWell, {{"start", Numbers{-1}}}))[0], -1.81003793, 5e-9);
  auto top = descend(kDoubleWell, {{"start", Numbers{0.2}}, {"optimizer", "newton"}});
  EXPECT_NEAR(weights(top)[0], 0.16825440, 5e-9);
  EXPECT_THAT(noticeCodes(top), ElementsAre("maximum"));
}

TEST(TypedLoss, AFormulaAloneFindsItsMinimum) {
  const std::vector<std::pair<const char*, Numbers>> cases = {
      {"(b + 1)^2 + 3(a - 2)^2", {2, -1}},
      {"f(b, a) = (b + 1)^2 + 3(a - 2)^2", {-1, 2}},
      {"(1 - x)^2 + 100(y - x^2)^2", {1, 1}},
      {"p*ln(p)", {1 / std::numbers::e}},
      {"1e4*(t - 5000)^2", {5000}},
      {"x - 3ln(x - 10)", {13}},
      {"-exp(-(x - 100)^2)", {100}},
      {"(w1 - 1)^2 + (w2 - w1)^2 + cosh(w3 - 2w2) + (w10 - 7)^2", {1, 1, 2, 7}}};
  for (const auto& [formula, minimum] : cases) {
    auto run = descend(formula);
    EXPECT_EQ(run.status(), Status::Converged) << formula;
    EXPECT_THAT(weights(run), Pointwise(DoubleNear(1e-8), minimum)) << formula;
  }
}

TEST(TypedLoss, EndsInAMinimumThatTheSearchNeverSaw) {
  auto run = descend("cos(x)", {{"start", Numbers{1000}}});
  EXPECT_EQ(run.status(), Status::Converged);
  EXPECT_NEAR(weights(run)[0], 319 * std::numbers::pi, 1e-8);
  EXPECT_LT(metric(run, "distance"), 1e-8);
  EXPECT_THAT(noticeCodes(run), ElementsAre("several-minima"));
}

TEST(TypedLoss, NothingButAMinimumIsCalledConverged) {
  for (const char* formula : {"x", "x^3", "-x^2", "x^2 - y^2", "exp(-x)", "1 + exp(-x) + y^2",
                              "ln(x)", "sqrt(x)", "1/x", "floor(x)", "1e-20*(x - 3)^2"}) {
    for (const char* optimizer : {"plain", "nesterov", "line-search", "newton", "adam"}) {
      auto run = descend(formula, {{"optimizer", optimizer}, {"max_steps", 3000}});
      EXPECT_NE(run.status(), Status::Converged) << formula << " by " << optimizer;
      EXPECT_THAT(run.lab().report().sentence, ::testing::Not(HasSubstr("undefined"))) << formula;
    }
  }
  EXPECT_THAT(noticeCodes(descend("x^3 - 3x")), ElementsAre("local-minimum"));
}

TEST(TypedLoss, ExplainsLeavingTheDomain) {
  auto run = descend("x - ln(x)", {{"start", Numbers{2}}, {"learning_rate", 5}});
  EXPECT_THAT(run.lab().report().sentence,
              HasSubstr("at x = −0.5, ln(x) takes the logarithm of a negative number"));
  EXPECT_THAT(weights(run), ElementsAre(2));
  EXPECT_EQ(descend("x - ln(x)", {{"start", Numbers{50}}, {"optimizer", "line-search"}}).status(),
            Status::Converged);
  EXPECT_THAT([] { descend("sqrt(x)", {{"start", Numbers{-1}}}); }, refusesWith("square root"));
  EXPECT_THAT([] { descend("ln(-1 - x^2)"); }, refusesWith("No place was found"));
}

TEST(TypedLoss, ANewFormulaBringsItsOwnStartAndRate) {
  const auto before = Settings(findLab("gradient-descent").parameters)
                          .with({{"objective", "formula"}, {"start", Numbers{1, 2}}});
  const auto after = before.with({{"formula", "50x^2"}});
  EXPECT_TRUE(after.numbers("start").empty());
  EXPECT_EQ(after.number("learning_rate"), 0.01);
  EXPECT_EQ(after.with({{"objective", "saddle"}}).with({{"objective", "formula"}}).values(),
            after.values());
}

Values energy(const char* formula, Values more) {
  more.insert({{"target", "formula"}, {"formula", formula}, {"length", 20'000}});
  return more;
}

Run sample(const char* formula, const Values& more = {}) {
  return finishRun(findLab("mcmc"), energy(formula, more));
}

TEST(TypedEnergy, TheDoubleWellGivesItsReferenceValues) {
  for (const auto& [temperature, mean] : {std::pair(1, -1.77437928), std::pair(4, -1.10205537)}) {
    auto run = sample(kDoubleWell, {{"temperature", temperature}, {"length", 100'000}});
    EXPECT_EQ(run.status(), Status::Converged);
    EXPECT_NEAR(metric(run, "exact_mean"), mean, 5e-9);
    EXPECT_NEAR(metric(run, "mean"), mean, 4 * metric(run, "mcse"));
  }
}

TEST(TypedEnergy, QuadratureMatchesClosedForms) {
  struct Case {
    const char* formula;
    Numbers means, deviations;
  };
  const double root2 = std::numbers::sqrt2;
  const std::vector<Case> cases = {
      {"abs(x - 3)", {3}, {root2}},
      {"x - 2ln(x)", {3}, {std::sqrt(3)}},
      {"x + ln(x)/2", {0.5}, {1 / root2}},
      {"if(0 < x < 6, 0, 1/0)", {3}, {std::sqrt(3)}},
      {"((x - 5e-7)/1e-9)^2/2", {5e-7}, {1e-9}},
      {"3ln(1 + t^2/5)", {0}, {std::sqrt(5.0 / 3)}},
      {"-ln(exp(-x^2/2) + 3exp(-(x - 400)^2/2))", {300}, {std::sqrt(30001)}},
      {"(x^2 - 1.998*x*y + y^2)/(2(1 - 0.999^2))", {0, 0}, {1, 1}},
      {"x^2/2 + 2(y - (x^2 - 1)/2)^2", {0, 0}, {1, std::sqrt(0.75)}},
      {"if(x^2 + y^2 < 4, 0, 1/0)", {0, 0}, {1, 1}},
      {"((a - 1000)/50)^2/2 + 1000b - ln(b)", {1000, 0.002}, {50, root2 / 1000}}};
  for (const auto& [formula, means, deviations] : cases) {
    auto run = startRun(findLab("mcmc"), energy(formula, {}));
    for (std::size_t i = 0; i < means.size(); ++i) {
      const double tolerance = 1e-6 * deviations[i];
      EXPECT_NEAR(tableColumn(run, "summary", "exact_mean")[i], means[i], tolerance) << formula;
      EXPECT_NEAR(tableColumn(run, "summary", "exact_sd")[i], deviations[i], tolerance) << formula;
    }
  }
}

TEST(TypedEnergy, EverySamplerFindsATargetOfAnyScale) {
  for (const char* sampler : {"metropolis", "mala", "hmc", "tempering"}) {
    auto run = sample("((a - 1000)/50)^2/2 + (b/0.001)^2/2", {{"sampler", sampler}});
    EXPECT_EQ(run.status(), Status::Converged) << sampler;
    EXPECT_NEAR(metric(run, "mean"), 1000, 4 * metric(run, "mcse")) << sampler;
  }
}

TEST(TypedEnergy, SamplesManyVariablesAndBoundedOnes) {
  auto run = sample("(a - 1)^2/2 + (b - a)^2/2 + (c - 30)^2/200 + d - 2ln(d)");
  EXPECT_EQ(run.status(), Status::Converged);
  EXPECT_THAT(noticeCodes(run), ::testing::IsSupersetOf({"limited-domain", "no-exact-answer"}));
  const Numbers exact = {1, 1, 30, 3};
  for (std::size_t i = 0; i < exact.size(); ++i) {
    EXPECT_NEAR(tableColumn(run, "summary", "mean")[i], exact[i],
                4 * tableColumn(run, "summary", "mcse")[i]);
  }
}

TEST(TypedEnergy, ATargetWithoutAFiniteIntegralNeverConverges) {
  for (const char* formula :
       {"x", "-x^2", "cos(x)", "x^2 - x^3/100", "-1000exp(-x^2)", "ln(1 + abs(x))", "(x - y)^2",
        "f(x, y) = x^2", "x^2*y^2", "-exp(x)", "x^2 + y^2 - 1000exp(-z^2)", "(y - x^2)^2 + z^2"}) {
    auto run = sample(formula, {{"length", 2000}});
    EXPECT_EQ(run.status(), Status::Finished) << formula;
    EXPECT_THAT(noticeCodes(run), Contains("not-normalisable")) << formula;
    EXPECT_TRUE(std::isnan(metric(run, "exact_mean"))) << formula;
  }
  EXPECT_THAT(noticeCodes(sample("x^2 + ln(abs(x))")), Contains("target-unresolved"));
  EXPECT_THAT(noticeCodes(sample("ln(1 + x^2)")), Contains("heavy-tails"));
}

TEST(TypedEnergy, APartlyExploredTargetNeverConverges) {
  for (const char* formula : {"30(x^2 - 4)^2", "-ln(exp(-x^2) + exp(-(x - 30)^2)/9) + y^2",
                              "30(x^2 - 4)^2 + y^2 + z^2"}) {
    EXPECT_EQ(sample(formula, {{"step_size", 0.05}}).status(), Status::Finished) << formula;
  }
  EXPECT_THAT(noticeCodes(sample("30(x^2 - 4)^2 + y^2 + z^2", {{"step_size", 0.2}, {"chains", 1}})),
              Contains("mode-missed"));
}

}  // namespace
}  // namespace converge
