#include "numerics/statistics/distributions.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace converge {
namespace {

TEST(Distributions, FarTailsKeepTheirDigits) {
  EXPECT_NEAR(normalUpperTail(10) / 7.619853e-24, 1, 1e-6);
  EXPECT_NEAR(chiSquaredUpperTail(200, 5) / 2.840623e-41, 1, 1e-6);
}

TEST(Distributions, MatchClosedForms) {
  EXPECT_NEAR(normalQuantile(0.995), 2.57582930, 1e-8);
  // χ² with two degrees is exponential, and t with one is Cauchy.
  EXPECT_NEAR(chiSquaredLowerTail(3, 2), 1 - std::exp(-1.5), 1e-15);
  EXPECT_NEAR(chiSquaredQuantile(0.5, 2), 2 * std::numbers::ln2, 1e-14);
  EXPECT_NEAR(studentUpperTail(1, 1), 0.25, 1e-15);
  EXPECT_NEAR(studentQuantile(0.975, 1), std::tan(0.475 * std::numbers::pi), 1e-12);
}

TEST(Distributions, AreUndefinedForBadArguments) {
  EXPECT_TRUE(std::isnan(chiSquaredUpperTail(1, 0)));
  EXPECT_TRUE(std::isnan(studentQuantile(0.975, 0)));
  EXPECT_TRUE(std::isnan(normalQuantile(2)));
  EXPECT_EQ(chiSquaredUpperTail(INFINITY, 3), 0);
}

}  // namespace
}  // namespace converge
