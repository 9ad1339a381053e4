#include <cmath>
#include <numbers>

#include "labs/sampling/mcmc/mcmc_lab.h"
#include "support/lab_testing.h"

namespace converge {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsNan;

const LabDeclaration& lab() {
  static const LabDeclaration declared = mcmcLab();
  return declared;
}

Values wellAt(double temperature, Values more = {}) {
  more.insert({{"target", "double-well"}, {"temperature", temperature}, {"length", 20'000}});
  return more;
}

double summary(const Run& run, const std::string& column, std::size_t row = 0) {
  return tableColumn(run, "summary", column)[row];
}

// A deviation from n independent Gaussian draws has the relative error 1/√2n. Squares can mix
// more slowly than the draws do, so n is taken from the tails, and halved.
void expectRow(const Run& run, std::size_t row, double mean, double deviation) {
  EXPECT_EQ(run.status(), Status::Converged) << run.lab().report().sentence;
  EXPECT_NEAR(summary(run, "mean", row), mean, 4 * summary(run, "mcse", row));
  EXPECT_NEAR(summary(run, "sd", row) / deviation, 1, 4 / std::sqrt(summary(run, "ess_tail", row)));
}

void expectRefused(const Run& run, const std::string& code) {
  EXPECT_EQ(run.status(), Status::Finished);
  EXPECT_THAT(noticeCodes(run), Contains(code));
  EXPECT_THAT(run.lab().report().sentence, HasSubstr("Not converged"));
}

void change(Run& run, const Values& values) {
  EXPECT_FALSE(run.change(run.inputs().settings.with(values)));
}

template <class Kind>
Kind markOf(const Run& run, const std::string& figureId, const std::string& layerName) {
  for (const auto& figure : run.lab().figures()) {
    for (const auto& layer : figure.layers) {
      const auto* mark = std::get_if<Kind>(&layer.mark);
      if (mark && figure.id == figureId && layer.name == layerName) return *mark;
    }
  }
  throw std::logic_error("No such mark in " + figureId);
}

TEST(McmcLab, EverySamplerFindsTheWarmDoubleWell) {
  for (const char* sampler : {"metropolis", "mala", "hmc", "tempering"}) {
    SCOPED_TRACE(sampler);
    const auto run = finishRun(lab(), wellAt(4, {{"sampler", sampler}, {"length", 100'000}}));
    expectRow(run, 0, -1.10205537, 1.25939770);
    EXPECT_NEAR(metric(run, "exact_mean"), -1.10205537, 1e-8);
  }
}

TEST(McmcLab, TemperingWeighsTheRareWell) {
  const auto run = finishRun(lab(), {{"target", "double-well"}, {"sampler", "tempering"}});
  EXPECT_EQ(run.status(), Status::Converged);
  EXPECT_NEAR(metric(run, "mean"), -1.77437928, 4 * metric(run, "mcse"));
  // Fine enough to tell the answer from the deep well's own mean, 0.0036 away.
  EXPECT_LT(metric(run, "mcse"), 0.0009);
}

TEST(McmcLab, TargetsInThePlaneConverge) {
  expectRow(finishRun(lab()), 1, -0.7, std::sqrt(1.82 - 0.49 + 0.3025));
  expectRow(finishRun(lab(), {{"target", "gaussian"}, {"temperature", 4}}), 0, 0, 2);
  expectRow(finishRun(lab(), {{"target", "banana"}}), 0, 0, 1);
}

// On a round Gaussian in the plane, a step h is accepted with probability 1 − h/√(4 + h²). Between
// neighbours at a ratio r of temperatures, a swap is accepted with probability 2/(1 + r).
TEST(McmcLab, RatesMatchTheirClosedForms) {
  const auto run = finishRun(
      lab(),
      {{"target", "gaussian"}, {"correlation", 0}, {"sampler", "tempering"}, {"step_size", 2}});
  EXPECT_EQ(metric(run, "draws"), 4 * 19'500);
  // Four binomial errors, doubled for the correlation.
  const double tolerance = 8 * 0.5 / std::sqrt(metric(run, "draws"));
  EXPECT_NEAR(metric(run, "acceptance_rate"), 1 - 1 / std::numbers::sqrt2, tolerance);
  EXPECT_NEAR(metric(run, "swap_rate"), 2.0 / 3, tolerance);
}

TEST(McmcLab, HonestErrorBarsCoverTheTruthAndNaiveOnesDoNot) {
  constexpr int kSeeds = 200;
  double honest = 0, naive = 0;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    // Stopped short of its end, where the stored draws are thinned most.
    auto run = startRun(lab(), wellAt(4), nullptr, seed);
    run.advance(3000);
    const double miss = std::abs(metric(run, "mean") + 1.10205537);
    honest += miss < 1.96 * metric(run, "mcse");
    naive += miss < 1.96 * metric(run, "naive_error");
  }
  EXPECT_NEAR(honest / kSeeds, 0.95, 3 * std::sqrt(0.95 * 0.05 / kSeeds));
  EXPECT_LT(naive / kSeeds, 0.7);
}

TEST(McmcLab, AChainThatNeverMovesIsStuck) {
  for (const char* sampler : {"metropolis", "mala", "hmc"}) {
    const auto run = finishRun(lab(), wellAt(1, {{"sampler", sampler}, {"step_size", 0}}));
    expectRefused(run, "stuck");
    for (const char* column : {"ess", "r_hat", "mcse"}) EXPECT_THAT(summary(run, column), IsNan());
  }
  expectRefused(finishRun(lab(), wellAt(1, {{"step_size", 1000}})), "stuck");

  auto burningIn = startRun(lab(), {{"step_size", 0}});
  burningIn.advance(400);
  EXPECT_THAT(noticeCodes(burningIn), ElementsAre("stuck"));
}

TEST(McmcLab, ChainsInDifferentWellsDisagree) {
  auto run = startRun(lab(), wellAt(0.5, {{"step_size", 0.3}}));
  run.advance(2000);
  EXPECT_THAT(noticeCodes(run), ElementsAre("chains-disagree"));
  run.advance(20'000);
  expectRefused(run, "chains-disagree");
}

TEST(McmcLab, OneChainIsNeverConverged) {
  expectRefused(finishRun(lab(), wellAt(4, {{"chains", 1}})), "single-chain");
}

TEST(McmcLab, ChainsThatAgreeInOneWellAreCaughtByTheExactAnswer) {
  // All fall into the deep well during the burn-in, and with these steps none comes out again.
  const auto run =
      finishRun(lab(), wellAt(1, {{"step_size", 0.2}, {"burn_in", 60'000}, {"length", 66'000}}));
  EXPECT_LT(metric(run, "r_hat"), 1.01);
  expectRefused(run, "misses-exact");
}

TEST(McmcLab, TheFunnelMakesTrajectoriesDiverge) {
  const auto run = finishRun(lab(), presetSettings(lab(), "funnel").values());
  expectRefused(run, "divergences");
  EXPECT_GT(metric(run, "divergences"), 0);
}

TEST(McmcLab, ShortRunsSaySo) {
  expectRefused(finishRun(lab(), {{"length", 100}}), "too-short");
  expectRefused(finishRun(lab(), {{"length", 1000}}), "low-ess");
}

TEST(McmcLab, ANewTemperatureRestartsTheStatisticsButNotTheChains) {
  auto run = finishRun(lab(), wellAt(0.5, {{"sampler", "tempering"}}));
  const auto place = markOf<Points>(run, "landscape", "").x;
  change(run, {{"temperature", 4}});
  EXPECT_EQ(markOf<Points>(run, "landscape", "").x, place);
  EXPECT_EQ(run.status(), Status::Running);
  EXPECT_THAT(metric(run, "mean"), IsNan());
  EXPECT_EQ(run.advance(1'000'000), 20'000);
  EXPECT_EQ(metric(run, "draws"), 4 * 19'500);
  EXPECT_EQ(markOf<Span>(run, "trace", "").x, (Interval{20'000, 20'500}));
  expectRow(run, 0, -1.10205537, 1.25939770);
}

TEST(McmcLab, ALongerRunGoesOnAsIfItHadBeenPlannedSo) {
  auto extended = finishRun(lab(), {{"length", 3000}});
  change(extended, {{"length", 6000}, {"variable", "second"}});
  while (extended.advance(701) > 0) extended.lab().figures();
  const auto planned = finishRun(lab(), {{"length", 6000}});
  for (const char* column : {"mean", "sd", "mcse", "ess", "r_hat"}) {
    EXPECT_EQ(tableColumn(extended, "summary", column), tableColumn(planned, "summary", column));
  }
}

TEST(McmcLab, AnnealingCountsOnlyTheFinalTemperature) {
  auto run = startRun(lab(), presetSettings(lab(), "annealing").values());
  run.advance(4001);
  // Half-way down from 16 to 0.3 by equal ratios.
  EXPECT_THAT(run.lab().report().sentence, HasSubstr("the temperature is 2.19"));
  EXPECT_EQ(metric(run, "draws"), 0);
  run.advance(20'000);
  EXPECT_THAT(noticeCodes(run), IsEmpty());
  expectRow(run, 0, metric(run, "exact_mean"), summary(run, "exact_sd"));
}

TEST(McmcLab, EachProposalAndItsFateAreDrawn) {
  auto run = startRun(lab(), {{"chains", 1}, {"sampler", "hmc"}, {"step_size", 0.9}});
  int rejections = 0;
  for (int step = 0; step < 30; ++step) {
    run.advance(1);
    const auto accepted = markOf<Arrows>(run, "landscape", "accepted").x;
    const auto rejected = markOf<Points>(run, "landscape", "rejected").x;
    ASSERT_EQ(accepted.size() + rejected.size(), 1);
    const auto path = markOf<Line>(run, "landscape", "trajectory").x;
    EXPECT_EQ(path[path.size() - 2], (accepted.empty() ? rejected : accepted)[0]);
    rejections += accepted.empty();
  }
  EXPECT_GT(rejections, 0);
  EXPECT_LT(rejections, 30);
}

SharedTable points(Numbers x, Numbers y, Numbers sigma = {}) {
  std::vector columns{numberColumn("t", std::move(x)), numberColumn("V", std::move(y))};
  if (!sigma.empty()) columns.push_back(numberColumn("V_err", std::move(sigma)));
  return tableOf(columns);
}

SharedTable tenPoints() {
  return points({1, 2, 3, 4, 5, 6, 7, 8, 9, 10},
                {2.9, 5.2, 6.8, 9.4, 10.7, 13.3, 14.6, 17.5, 18.9, 21.2});
}

TEST(McmcLine, ErrorBarsAreAbsoluteAtAnyScaleAndOffset) {
  for (const auto& [unit, offset] : {std::pair{1.0, 0.0}, {1e-20, 1e9}, {1e20, -1e6}}) {
    const auto run = finishRun(
        lab(), {},
        points({offset, offset + 1, offset + 2}, {0, unit, 2 * unit}, Numbers(3, unit / 10)));
    EXPECT_THAT(tableColumn<Names>(run, "summary", "name"), ElementsAre("intercept", "slope"));
    expectRow(run, 0, -offset * unit, unit / 10 * std::sqrt(1.0 / 3 + std::pow(offset + 1, 2) / 2));
    expectRow(run, 1, unit, 0.07071068 * unit);
  }
}

// statsmodels' standard errors, times the deviation √(8/6) of a t with eight degrees of freedom.
TEST(McmcLine, AnUnknownNoiseLevelIsIntegratedOut) {
  const auto run = finishRun(lab(), {}, tenPoints());
  EXPECT_THAT(noticeCodes(run), ElementsAre("noise-integrated"));
  expectRow(run, 0, 0.973333333333, 0.222538159252 * std::sqrt(8.0 / 6));
  expectRow(run, 1, 2.013939393939, 0.035865271819 * std::sqrt(8.0 / 6));
  EXPECT_NEAR(summary(run, "exact_sd"), 0.222538159252 * std::sqrt(8.0 / 6), 1e-11);
  EXPECT_NEAR(metric(run, "scatter"), 0.325762508772, 1e-11);
}

TEST(McmcLine, AFewPointsWithoutErrorBarsGetTheirStandardErrors) {
  const auto run = finishRun(lab(), {}, points({0, 1, 2}, {0, 2, 1}));
  EXPECT_THAT(noticeCodes(run), ElementsAre("noise-fixed"));
  expectRow(run, 1, 0.5, std::sqrt(0.75));
}

TEST(McmcLine, APosteriorTooHotToNormaliseIsNotConverged) {
  const auto run = finishRun(lab(), {{"temperature", 6}}, tenPoints());
  expectRefused(run, "heavy-tails");
  EXPECT_THAT(metric(run, "exact_mean"), IsNan());
}

TEST(McmcLine, DataThatCannotGiveALineIsRefused) {
  const auto starting = [](const SharedTable& data) { return [=] { startRun(lab(), {}, data); }; };
  EXPECT_THAT(starting(tableOf({numberColumn("x", {1, 2, 3})})), refusesWith("two columns"));
  EXPECT_THAT(starting(points({1, 2}, {1, 3})), refusesWith("2 usable rows"));
  EXPECT_THAT(starting(points({0.1, 0.1, 0.1}, {1, 2, 3})), refusesWith("is the same"));
  EXPECT_THAT(starting(points({1, 2, 3}, {0.1, 0.2, 0.3})), refusesWith("exactly on a line"));
  EXPECT_THAT(starting(points({1, 2, 3}, {1, 2, 4}, {1, 0, 1})), refusesWith("is 0 in row 2"));
}

}  // namespace
}  // namespace converge
