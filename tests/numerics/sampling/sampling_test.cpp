#include <gtest/gtest.h>

#include <array>
#include <numeric>

#include "numerics/sampling/chain_set.h"
#include "numerics/sampling/known_targets.h"
#include "numerics/sampling/line_posterior.h"
#include "numerics/statistics/chain_moments.h"
#include "numerics/statistics/histogram.h"
#include "numerics/statistics/running_moments.h"

namespace converge::sampling {
namespace {

TEST(KnownTargets, GradientsMatchDifferencesOfTheEnergy) {
  Random random(1, 0);
  for (const auto& target :
       {doubleWell(), correlatedGaussian(0.9), banana(), mixture(), funnel(), studentT(5)}) {
    for (int trial = 0; trial < 20; ++trial) {
      Position at(target->dimension());
      for (double& coordinate : at) coordinate = random.uniform(-3, 3);
      auto slope = at;
      target->gradient(at, slope);
      for (std::size_t axis = 0; axis < at.size(); ++axis) {
        auto above = at, below = at;
        above[axis] += 1e-5;
        below[axis] -= 1e-5;
        EXPECT_NEAR(slope[axis], (target->energy(above) - target->energy(below)) / 2e-5, 1e-6);
      }
    }
  }
}

// From SciPy's adaptive quadrature, and for the mixture a grid eight times as fine.
TEST(KnownTargets, QuadratureHoldsFromColdToHot) {
  const struct {
    SharedTarget target;
    double temperature, mean, deviation, tolerance;
  } cases[] = {{doubleWell(), 0.05, -1.8085769846, 0.0428669338, 1e-9},
               {doubleWell(), 1, -1.7743792790, 0.2310345005, 1e-9},
               {doubleWell(), 4, -1.1020553724, 1.2593976951, 1e-9},
               {doubleWell(), 50, -0.1373692880, 1.8513541278, 1e-9},
               {mixture(), 0.05, -1.6998756373, 0.1246902812, 1e-7},
               {mixture(), 1, -0.3, std::sqrt(2.32 - 0.09 + 0.55 * 0.55), 1e-7},
               {mixture(), 4, -0.0267288698, 1.8625516692, 1e-6},
               {mixture(), 50, 0.0474861209, 4.4601483101, 1e-4}};
  for (const auto& expected : cases) {
    const auto found = expected.target->marginal(0, expected.temperature);
    EXPECT_NEAR(found.mean, expected.mean, expected.tolerance);
    EXPECT_NEAR(found.deviation, expected.deviation, expected.tolerance);
  }
}

// The closed forms against a plain sum of exp(−E/T) over a wide grid.
TEST(KnownTargets, ClosedFormsFollowTheTemperature) {
  const struct {
    SharedTarget target;
    double temperature, reach;
  } cases[] = {{correlatedGaussian(0.9), 3, 14},
               {banana(), 0.3, 8},
               {banana(), 2, 40},
               {studentT(28), 2, 40}};
  for (const auto& [target, temperature, reach] : cases) {
    for (const std::size_t axis : {0, 1}) {
      const auto closed = target->marginal(axis, temperature);
      const auto summed = integratedMarginal(*target, axis, temperature, {-reach, reach, 401});
      EXPECT_NEAR(closed.mean, summed.mean, 1e-6);
      EXPECT_NEAR(closed.deviation, summed.deviation, 1e-5);
    }
  }
}

TEST(KnownTargets, DensitiesAreProportionalToTheIntegralOverTheOtherAxis) {
  const Grid other{-40, 40, 8001};
  for (const auto& target : {banana(), funnel(), studentT(28), correlatedGaussian(-0.5)}) {
    for (const std::size_t axis : {0, 1}) {
      const auto exact = target->marginal(axis, 0.7);
      const auto ratioAt = [&](std::size_t i) {
        double sum = 0;
        for (std::size_t j = 0; j < other.count; ++j) {
          Position at(2, other[j]);
          at[axis] = exact.grid[i];
          sum += std::exp(-target->energy(at) / 0.7);
        }
        return exact.density[i] / sum;
      };
      EXPECT_NEAR(ratioAt(100) / ratioAt(150), 1, 1e-4);
      double mass = 0;
      for (const double density : exact.density) mass += density * exact.grid.spacing();
      // The window leaves out a little of the tails.
      EXPECT_NEAR(mass, 1, 0.04);
    }
  }
}

TEST(KnownTargets, TheFunnelHasLognormalWidth) {
  EXPECT_NEAR(funnel()->marginal(1, 1).deviation, std::exp(9.0 / 4), 1e-12);
  EXPECT_TRUE(std::isfinite(funnel()->marginal(1, 50).deviation));
}

TEST(KnownTargets, AHotStudentTLosesItsMomentsOneByOne) {
  const auto target = studentT(6);
  EXPECT_TRUE(std::isnan(target->marginal(0, 2).deviation));
  EXPECT_EQ(target->marginal(0, 2).mean, 0);
  EXPECT_TRUE(std::isnan(target->marginal(0, 3).mean));
  EXPECT_TRUE(target->marginal(0, 4).density.empty());
}

// Independent exact draws must still be exact draws after a few transitions, however coarse.
TEST(Transitions, LeaveTheTargetUnchanged) {
  constexpr int kWalkers = 20'000;
  constexpr double kTemperature = 2;
  const auto target = banana();
  for (const auto transition : {metropolisTransition, langevinTransition, hamiltonianTransition}) {
    Random random(3, 0);
    Move move(2, 6);
    RunningMoments energy, accepted;
    for (int i = 0; i < kWalkers; ++i) {
      const double x = std::sqrt(kTemperature) * random.normal();
      Walker walker{{x, (x * x - 1) / 2 + 0.5 * std::sqrt(kTemperature) * random.normal()}};
      walker.energy = target->energy(walker.position);
      for (int step = 0; step < 4; ++step) {
        transition(*target, {kTemperature, 0.8}, walker, move, random);
      }
      energy.add(target->energy(walker.position));
      accepted.add(move.accepted);
    }
    // Equipartition: E is exponential with mean T.
    EXPECT_NEAR(energy.mean(), kTemperature, 4 * kTemperature / std::sqrt(kWalkers));
    EXPECT_GT(accepted.mean(), 0.3);
    EXPECT_LT(accepted.mean(), 0.9);
  }
}

TEST(Transitions, LeapfrogDivergesJustPastItsStabilityLimit) {
  const auto target = correlatedGaussian(0);
  for (const double step : {1.9, 2.2}) {
    Random random(1, 0);
    Move move(2, 40);
    Walker walker{{1, 0}, 0.5};
    hamiltonianTransition(*target, {1, step}, walker, move, random);
    EXPECT_EQ(move.divergent, step > 2);
    if (move.divergent) EXPECT_EQ(walker.position, (Position{1, 0}));
  }
}

TEST(Chain, EveryRungOfTheLadderKeepsItsOwnTemperature) {
  constexpr int kChains = 1500;
  const auto target = correlatedGaussian(0);
  const std::array ladder{Tuning{1, 1.5}, heated({1, 1.5}, 9, 0.5), heated({1, 1.5}, 9, 1)};
  EXPECT_DOUBLE_EQ(ladder[1].temperature, 3);
  EXPECT_DOUBLE_EQ(ladder[2].stepSize, 4.5);
  std::array<RunningMoments, 3> energies;
  for (int i = 0; i < kChains; ++i) {
    Chain chain(*target, {.rungs = 3}, {0, 0}, Random(1, i));
    for (int step = 0; step < 60; ++step) chain.step(*target, ladder);
    for (const int rung : {0, 1, 2}) energies[rung].add(chain.walkers()[rung].energy);
  }
  for (const int rung : {0, 1, 2}) {
    EXPECT_NEAR(energies[rung].mean() / ladder[rung].temperature, 1, 4 / std::sqrt(kChains));
  }
}

// statsmodels: OLS, and WLS with a fixed scale.
TEST(LinePosterior, MatchesLeastSquaresAtAnyScaleAndOffset) {
  for (const auto& [unit, offset] : {std::pair{1.0, 0.0}, {1e-170, 1e9}, {1e170, -1e12}}) {
    std::vector y{2.9, 5.2, 6.8, 9.4, 10.7, 13.3, 14.6, 17.5, 18.9, 21.2};
    std::vector errors{0.2, 0.3, 0.2, 0.5, 0.4, 0.3, 0.6, 0.2, 0.4, 0.5};
    std::vector<double> x;
    for (int i = 0; i < 10; ++i) {
      x.push_back(offset + i + 1);
      y[i] *= unit;
      errors[i] *= unit;
    }
    const auto plain = linePosterior(x, y, {});
    EXPECT_NEAR(plain.slope / unit, 2.013939393939, 1e-11);
    EXPECT_NEAR(plain.slopeError / unit, 0.035865271819, 1e-11);
    EXPECT_NEAR(plain.scatter / unit, 0.325762508772, 1e-11);
    const auto weighted = linePosterior(x, y, errors);
    EXPECT_NEAR(weighted.slope / unit, 2.054153324861, 1e-11);
    EXPECT_NEAR(weighted.slopeError / unit, 0.031160082036, 1e-11);
    EXPECT_NEAR(weighted.chiSquare, 7.068932096331, 1e-10);
  }
}

TEST(ChainSet, MetropolisSideBySideMakesTheMovesOfPlainChains) {
  for (const auto& target : {doubleWell(), banana(), funnel()}) {
    const std::vector<Position> starts(5, Position(target->dimension(), 0.3));
    std::vector<Random> streams;
    std::vector<Chain> plain;
    plain.reserve(starts.size());
    for (const auto& start : starts) {
      plain.emplace_back(*target, ChainDesign{}, start, streams.emplace_back(7, plain.size()));
    }
    ChainSet set(*target, {}, starts, streams);
    Tally tally{.moves = std::vector<std::int64_t>(starts.size())};
    std::int64_t accepted = 0;
    const std::array<Tuning, 1> ladder{{{.temperature = 1.7, .stepSize = 1.3}}};
    for (int step = 0; step < 3000; ++step) {
      set.step(*target, ladder, tally);
      for (std::size_t i = 0; i < plain.size(); ++i) {
        plain[i].step(*target, ladder);
        accepted += plain[i].move().accepted;
        ASSERT_EQ(set.position(i), plain[i].position());
        ASSERT_EQ(set.move(i).from, plain[i].move().from);
      }
    }
    EXPECT_EQ(tally.accepted, accepted);
    EXPECT_EQ(std::reduce(tally.moves.begin(), tally.moves.end()), accepted);
  }
}

TEST(Histogram, CountsManyValuesAsItDoesEach) {
  const std::array<double, 9> values{0, -0.0, -1e-300, 0.5, 0.999, 1, NAN, INFINITY, 0.25};
  Histogram each(0, 1, 4);
  Histogram all = each;
  for (const double value : values) each.add(value);
  all.addAll(values);
  EXPECT_DOUBLE_EQ(all.density(0), 8.0 / 9);
  for (std::size_t bin = 0; bin < 4; ++bin) EXPECT_EQ(all.density(bin), each.density(bin));
}

TEST(ChainMoments, PoolChainsAsIfTheyWereOne) {
  ChainMoments moments(3);
  EXPECT_TRUE(std::isnan(moments.ofAll().mean));
  moments.add(std::array{1.0, 2.0, 3.0});
  moments.add(std::array{4.0, 5.0, 6.0});
  EXPECT_DOUBLE_EQ(moments.ofAll().mean, 3.5);
  EXPECT_DOUBLE_EQ(moments.ofAll().deviation, std::sqrt(3.5));
  EXPECT_DOUBLE_EQ(moments.of(2).deviation, std::sqrt(4.5));
}

}  // namespace
}  // namespace converge::sampling
