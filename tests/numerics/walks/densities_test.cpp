#include <gtest/gtest.h>

#include <numbers>

#include "numerics/geometry/ball.h"
#include "numerics/geometry/hard_marginal.h"
#include "numerics/walks/estimate.h"
#include "numerics/walks/integral.h"
#include "numerics/walks/step_law.h"

namespace converge::walks {
namespace {

TEST(WalkDensities, DiffusionHasTheVariance2Dt) {
  const auto weighted = [](double x) { return x * x * diffusionDensity(x, 0.5, 3); };
  EXPECT_NEAR(integral(weighted, -20, 20, 400), 3, 1e-10);
}

TEST(WalkDensities, CauchyHoldsHalfWithinItsHalfWidth) {
  EXPECT_NEAR(integral([](double x) { return cauchyDensity(x, 3); }, -3, 3, 1000), 0.5, 1e-6);
}

TEST(WalkDensities, AnglesHaveTheMeanSquaredCosineOneOverD) {
  for (const int d : {2, 3, 100}) {
    const auto weighted = [d](double angle) {
      return std::pow(std::cos(angle), 2) * geometry::angleDensity(d, angle);
    };
    EXPECT_NEAR(integral(weighted, 0, std::numbers::pi, 2000), 1.0 / d, 1e-6);
  }
}

TEST(WalkDensities, RodsMatchTheClosedForms) {
  const geometry::HardBox two{.count = 2, .radius = 1, .length = 10};
  EXPECT_NEAR(geometry::marginalDensity(two, 2), 5.0 / 36, 1e-14);
  EXPECT_NEAR(geometry::marginalDensity(two, 5), 4.0 / 36, 1e-14);
  EXPECT_NEAR(geometry::marginalDensity(two, 9), 6.0 / 36, 1e-14);

  const geometry::HardBox many{.count = 30, .radius = 1, .length = 80};
  const auto density = [&](double x) { return geometry::marginalDensity(many, x); };
  EXPECT_NEAR(integral(density, 1, 79, 8000), 1, 1e-5);
  // At the wall, the density of all rods is the pressure N/(L − 2NR) of Tonks's gas.
  EXPECT_NEAR(30 * density(1), 1.5, 1e-12);
}

TEST(GroupAverages, TakeTheErrorFromTheScatterBetweenGroups) {
  GroupAverages averages(3);
  for (const double value : {0, 2}) averages.add(0, value);
  for (const double value : {2, 2}) averages.add(1, value);
  for (const double value : {-7, 19}) averages.add(2, value);
  EXPECT_DOUBLE_EQ(averages.estimate().value, 3);
  EXPECT_DOUBLE_EQ(averages.estimate().error, std::sqrt(7.0 / 3));
}

}  // namespace
}  // namespace converge::walks
