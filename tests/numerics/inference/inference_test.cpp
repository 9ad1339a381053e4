#include <gtest/gtest.h>

#include <cmath>

#include "numerics/inference/draws.h"
#include "numerics/inference/null_law.h"
#include "numerics/statistics/running_moments.h"
#include "numerics/statistics/test_distributions.h"

namespace converge::inference {
namespace {

constexpr int kDraws = 20'000;

// The variance of a sample variance is about σ⁴ (kurtosis − 1) / n.
template <class Draw>
void expectMoments(Draw draw, double mean, double variance, double kurtosis) {
  RunningMoments moments;
  for (int i = 0; i < kDraws; ++i) moments.add(draw());
  EXPECT_NEAR(moments.mean(), mean, 4 * std::sqrt(variance / kDraws));
  EXPECT_NEAR(std::pow(moments.deviation(), 2) / variance, 1,
              4 * std::sqrt((kurtosis - 1) / kDraws));
}

TEST(Draws, HaveTheMomentsOfTheirLaws) {
  Random random(1, 0);
  for (const double degrees : {1.0, 2.0, 9.0, 1e7}) {
    expectMoments([&] { return drawChiSquared(degrees, random); }, degrees, 2 * degrees,
                  3 + 12 / degrees);
  }
  for (const double n : {5.0, 17.0, 1000.0, 1e9}) {
    const double variance = n * 0.2 * 0.8;
    expectMoments([&] { return drawBinomial(n, 0.2, random); }, 0.2 * n, variance,
                  3 + (1 - 6 * 0.2 * 0.8) / variance);
  }
}

TEST(Draws, KeepTheTotalAndLeaveImpossibleCellsEmpty) {
  Random random(2, 0);
  for (int i = 0; i < 100; ++i) {
    const auto counts = drawMultinomial(500, {{0.25, 0, 0.75, 0, 0}, 5}, random);
    EXPECT_EQ(counts.cells[0] + counts.cells[2], 500);
    EXPECT_EQ(counts.total(), 500);
  }
}

TEST(NullLaw, CriticalValuesHaveThePValueAlpha) {
  using enum NullLaw::Family;
  for (const NullLaw law : {NullLaw{Normal}, {Student, 3.5}, {ChiSquared, 4}, {Fisher, 9, 4}}) {
    for (const double alpha : {0.3, 1e-9}) {
      const auto [low, high] = law.acceptance(alpha, Alternative::TwoSided);
      EXPECT_NEAR(law.pValue(low, Alternative::TwoSided) / alpha, 1, 1e-9);
      EXPECT_NEAR(law.pValue(high, Alternative::Greater) / alpha, 0.5, 1e-9);
    }
  }
}

TEST(TestDistributions, MatchClosedForms) {
  // F with 2 and 2 degrees has the upper tail 1/(1 + x), and Beta(3, 1) the lower tail x³.
  EXPECT_NEAR(fisherUpperTail(1e30, 2, 2) / 1e-30, 1, 1e-12);
  EXPECT_NEAR(fisherDensity(3, 2, 2), 1.0 / 16, 1e-15);
  EXPECT_NEAR(betaLowerTail(0.5, 3, 1), 0.125, 1e-15);
  EXPECT_NEAR(betaDensity(0.5, 3, 1), 0.75, 1e-15);
  EXPECT_NEAR(chiSquaredDensity(2, 2), std::exp(-1) / 2, 1e-15);
  EXPECT_NEAR(studentDensity(0, 2), 1 / std::sqrt(8), 1e-15);
}

}  // namespace
}  // namespace converge::inference
