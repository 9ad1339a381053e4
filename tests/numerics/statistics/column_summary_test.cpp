#include "numerics/statistics/column_summary.h"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace converge {
namespace {

using Doubles = std::vector<double>;
using Counts = std::vector<std::size_t>;

Correlation correlationOf(const Doubles& x, const Doubles& y) {
  CorrelationMatrix matrix;
  matrix.addColumn(x);
  return matrix.addColumn(y).front();
}

Counts binsOf(const Doubles& values, std::size_t most) {
  return binCounts(values, moments(values), most);
}

// For 1, 2, 3, 4 against 1, 3, 2, 4: Σab = 4 and Σa² = Σb² = 5.
TEST(Correlation, IsTheSameAtAnyOffsetAndScale) {
  EXPECT_NEAR(correlationOf({1, 2, 3, 4}, {1, 3, 2, 4}).r, 0.8, 1e-15);
  EXPECT_NEAR(correlationOf({1e-300, 2e-300, 3e-300, 4e-300}, {-1e300, -3e300, -2e300, -4e300}).r,
              -0.8, 1e-15);
  const double large = 0x1p52;
  EXPECT_NEAR(correlationOf({large + 1, large + 2, large + 3, large + 4}, {1, 3, 2, 4}).r, 0.8,
              1e-15);
}

TEST(Correlation, UsesOnlyTheRowsThatBothColumnsHave) {
  const auto found = correlationOf({1, 2, 1e15, 3, NAN, 4}, {1, 3, NAN, 2, -1e15, 4});
  EXPECT_NEAR(found.r, 0.8, 1e-15);
  EXPECT_EQ(found.pairs, 4U);
}

TEST(Correlation, IsUndefinedWithoutSpread) {
  EXPECT_TRUE(std::isnan(correlationOf({0.1, 0.1, 0.1}, {1, 2, 3}).r));
  EXPECT_TRUE(std::isnan(correlationOf({0.1, 0.1, 0.1, 7}, {1, 2, 3, NAN}).r));
  EXPECT_TRUE(std::isnan(correlationOf({1, NAN}, {NAN, 2}).r));
  EXPECT_TRUE(std::isnan(correlationOf({1}, {2}).r));
}

TEST(Correlation, RowsEndOnTheDiagonal) {
  CorrelationMatrix matrix;
  matrix.addColumn({1, 2, 3});
  matrix.addColumn({3, 2, 1});
  const auto row = matrix.addColumn({2, 4, 6});
  ASSERT_EQ(row.size(), 3U);
  EXPECT_DOUBLE_EQ(row[0].r, 1);
  EXPECT_DOUBLE_EQ(row[1].r, -1);
  EXPECT_DOUBLE_EQ(row[2].r, 1);
}

TEST(BinCounts, HoldEveryValueIncludingTheGreatest) {
  EXPECT_EQ(binsOf({0, 0.1, NAN, 0.6, 1}, 4), (Counts{2, 0, 1, 1}));
  EXPECT_EQ(binsOf({-1.5e308, 1e307, 1.5e308}, 2), (Counts{1, 2}));
  EXPECT_EQ(binsOf({0.1, 0.1}, 4), (Counts{2}));
  EXPECT_EQ(binsOf({NAN}, 4), Counts{});
}

TEST(BinCounts, ShowNoCombForWholeNumbers) {
  EXPECT_EQ(binsOf({1, 2, 3, 4, 5, 6}, 20), (Counts{1, 1, 1, 1, 1, 1}));
  EXPECT_EQ(binsOf({1, 2, 3, 4, 5, 6}, 4), (Counts{2, 2, 2}));
}

}  // namespace
}  // namespace converge
