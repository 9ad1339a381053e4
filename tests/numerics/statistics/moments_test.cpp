#include "numerics/statistics/moments.h"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace converge {
namespace {

Moments of(const std::vector<double>& values) { return moments(values); }

TEST(Moments, DivideByOneLessThanTheCountAndSkipMissingValues) {
  const auto result = of({2, NAN, 4, 9});
  EXPECT_EQ(result.count, 3U);
  EXPECT_DOUBLE_EQ(result.mean, 5);
  EXPECT_DOUBLE_EQ(result.deviation, std::sqrt(13.0));
}

TEST(Moments, TellAConstantFromATinyColumn) {
  EXPECT_TRUE(of({0.1, 0.1, 0.1}).constant());
  EXPECT_EQ(of({0.1, 0.1, 0.1}).deviation, 0);
  EXPECT_DOUBLE_EQ(of({1e-19, 2e-19, 3e-19}).deviation, 1e-19);
}

TEST(Moments, SurviveOffsetsAndExtremeScales) {
  EXPECT_EQ(of({1e15 - 1, 1e15, 1e15 + 1}).deviation, 1);
  EXPECT_DOUBLE_EQ(of({-1e300, 0, 1e300}).deviation, 1e300);
  EXPECT_DOUBLE_EQ(of({-1e-300, 0, 1e-300}).deviation, 1e-300);
}

// 1 … n has the mean (n + 1)/2 and the variance n(n + 1)/12.
TEST(Moments, HoldAtEveryLengthAndWithGaps) {
  std::vector<double> values{1e9 + 1};
  for (int n = 2; n < 140; ++n) {
    if (n % 5 == 0) values.push_back(NAN);
    values.push_back(1e9 + n);
    const auto result = of(values);
    ASSERT_EQ(result.count, static_cast<std::size_t>(n));
    ASSERT_EQ(result.max - result.min, n - 1);
    ASSERT_EQ(result.mean, 1e9 + (n + 1) / 2.0);
    ASSERT_DOUBLE_EQ(result.deviation, std::sqrt(n * (n + 1) / 12.0));
  }
}

TEST(Moments, AreUndefinedWithoutEnoughValues) {
  EXPECT_TRUE(std::isnan(of({}).mean));
  EXPECT_TRUE(std::isnan(of({3}).deviation));
}

}  // namespace
}  // namespace converge
