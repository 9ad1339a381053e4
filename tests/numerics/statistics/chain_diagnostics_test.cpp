#include "numerics/statistics/chain_diagnostics.h"

#include <gtest/gtest.h>

#include <random>

#include "numerics/statistics/histogram.h"
#include "numerics/statistics/running_moments.h"
#include "numerics/statistics/thinned_draws.h"

namespace converge {
namespace {

// x ← memory · x + uniform noise, from a generator that any language can reproduce.
struct Recipe {
  int chains, length;
  double memory;
  // Chain c is moved by c · shift and is 1 + c · widening times as wide.
  double shift = 0, widening = 0;
  // The chance of repeating a draw, as a rejection does.
  double hold = 0;
};

ChainDraws drawsOf(const Recipe& recipe) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): ArviZ was given this very sequence
  std::minstd_rand generator;
  const auto uniform = [&] { return static_cast<double>(generator()) / 2147483647; };
  ChainDraws draws(recipe.chains);
  for (int chain = 0; chain < recipe.chains; ++chain) {
    double x = 0;
    for (int i = 0; i < recipe.length; ++i) {
      if (uniform() >= recipe.hold) x = recipe.memory * x + uniform() - 0.5;
      draws[chain].push_back(recipe.shift * chain + (1 + recipe.widening * chain) * x);
    }
  }
  return draws;
}

void feed(const ChainDraws& draws, auto& sink) {
  std::vector<double> next(draws.size());
  for (std::size_t i = 0; i < draws.front().size(); ++i) {
    for (std::size_t chain = 0; chain < draws.size(); ++chain) next[chain] = draws[chain][i];
    sink.add(next);
  }
}

// ArviZ 1.3: rhat, ess (bulk; tail at 0.05 and 0.95) and mcse (mean) of the same draws.
TEST(ChainDiagnostics, AgreeWithArviZ) {
  const struct {
    Recipe recipe;
    double rHat, bulk, tail, mcse;
  } cases[] = {
      {{4, 500, 0.8}, 1.02092575356, 236.385026716, 607.249808293, 0.0312608922661},
      {{4, 501, 0.9, 0.3}, 1.2429021611, 14.9905981986, 84.3102539236, 0.198075006394},
      {{3, 400, 0.3, 0, 1}, 1.15605132988, 649.470116331, 107.659378067, 0.0261602852371},
      {{4, 300, -0.7}, 1.0069711685, 3695.01749526, 844.415118731, 0.006736481822},
      {{2, 1000, 0.5, 0, 0, 0.7}, 1.00616426923, 195.216331885, 221.404051133, 0.0235849546861},
      {{2, 9, 0.2}, 1.26776417213, 19.2659197225, 19.2659197225, 0.0623167053379},
      {{4, 100, 0.5, 10}, 2.85283287591, 4.99586385652, 38.6080662592, 5.37593394151},
  };
  for (const auto& expected : cases) {
    SCOPED_TRACE(expected.recipe.length);
    const auto draws = drawsOf(expected.recipe);
    const auto found = rankDiagnostics(draws);
    EXPECT_NEAR(found.rHat / expected.rHat, 1, 1e-9);
    EXPECT_NEAR(found.bulkEss / expected.bulk, 1, 1e-9);
    EXPECT_NEAR(found.tailEss / expected.tail, 1, 1e-9);
    EXPECT_NEAR(mcseOfMean(draws) / expected.mcse, 1, 1e-9);
  }
}

TEST(ChainDiagnostics, OneChainHasAnEssButNoRHat) {
  const auto found = rankDiagnostics(drawsOf({1, 600, 0.6}));
  EXPECT_TRUE(std::isnan(found.rHat));
  EXPECT_NEAR(found.bulkEss, 171.533907143, 1e-6);
}

TEST(ChainDiagnostics, AreUndefinedForStuckShortOrBrokenChains) {
  for (const ChainDraws& draws :
       {ChainDraws{{0.1, 0.1, 0.1, 0.1}, {0.1, 0.1, 0.1, 0.1}},
        ChainDraws{{1, 2, 3, 4}, {2, 2, 2, 2}}, ChainDraws{{1, 2, 3}, {3, 1, 2}},
        ChainDraws{{1, 2, 3, 4}, {1, 2, INFINITY, 4}}, ChainDraws{}}) {
    const auto found = rankDiagnostics(draws);
    for (const double value : {found.rHat, found.bulkEss, found.tailEss, mcseOfMean(draws)}) {
      EXPECT_TRUE(std::isnan(value));
    }
  }
}

TEST(ThinnedDraws, AreTheDrawsThemselvesUntilFull) {
  const auto draws = drawsOf({4, 500, 0.8});
  ThinnedDraws store(4, 2000);
  feed(draws, store);
  EXPECT_EQ(store.kept(), draws);
  EXPECT_NEAR(store.mcse(), 0.0312608922661, 1e-12);
  EXPECT_NEAR(store.diagnostics().bulkEss, 236.385026716, 1e-6);
}

// For this process τ = (1 + memory)/(1 − memory), and the mean has variance 1/(12 N (1 − memory)²).
// From 3,000 blocks an error is known to about 3 %, and an ESS to twice that.
TEST(ThinnedDraws, KeepTheErrorOfAllDrawsInBoundedMemory) {
  for (const double memory : {-0.5, 0.0, 0.9}) {
    const auto draws = drawsOf({4, 50'001, memory});
    ThinnedDraws store(4, 4000);
    feed(draws, store);
    EXPECT_EQ(store.stride(), 64);
    EXPECT_EQ(store.kept()[2].size(), 782);
    EXPECT_EQ(store.kept()[2][100], draws[2][6400]);
    const double count = 4 * 50'001;
    EXPECT_NEAR(store.mcse() * std::sqrt(12 * count) * (1 - memory), 1, 0.1);
    EXPECT_NEAR(store.diagnostics().bulkEss / count * (1 + memory) / (1 - memory), 1, 0.2);
  }
}

TEST(Autocorrelation, RunningSumsMatchTheDefinitionAndTheTransform) {
  const auto draws = drawsOf({1, 300, 0.7});
  RunningMoments moments;
  for (const double draw : draws[0]) moments.add(draw);
  RunningAutocorrelation running(1, 20);
  feed(draws, running);
  const auto rho = running.values();
  const auto covariance = meanAutocovariance(draws);
  ASSERT_EQ(rho.size(), 21);
  for (std::size_t lag = 0; lag < rho.size(); ++lag) {
    double sum = 0;
    for (std::size_t i = lag; i < 300; ++i) {
      sum += (draws[0][i] - moments.mean()) * (draws[0][i - lag] - moments.mean());
    }
    EXPECT_NEAR(covariance[lag], sum / 300, 1e-14);
    EXPECT_NEAR(rho[lag], sum / 299 / std::pow(moments.deviation(), 2), 1e-12);
  }
}

TEST(Autocorrelation, IsEmptyWithoutSpread) {
  RunningAutocorrelation running(2, 5);
  EXPECT_TRUE(running.values().empty());
  feed(ChainDraws(2, std::vector(50, 0.1)), running);
  EXPECT_TRUE(running.values().empty());
}

TEST(RunningMoments, SurviveALargeOffset) {
  RunningMoments moments;
  EXPECT_TRUE(std::isnan(moments.mean()));
  for (const double value : {1e9 - 1, 1e9, 1e9 + 1}) moments.add(value);
  EXPECT_EQ(moments.mean(), 1e9);
  EXPECT_EQ(moments.deviation(), 1);
}

TEST(Histogram, CountsValuesOutsideInItsTotal) {
  Histogram histogram(0, 1, 2);
  for (const double value : {-0.1, 0.0, 0.2, 0.5, 1.0}) histogram.add(value);
  EXPECT_DOUBLE_EQ(histogram.centre(1), 0.75);
  EXPECT_DOUBLE_EQ(histogram.density(0), 0.8);
  EXPECT_DOUBLE_EQ(histogram.density(1), 0.4);
}

}  // namespace
}  // namespace converge
