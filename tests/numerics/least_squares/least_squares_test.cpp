#include <gtest/gtest.h>

#include <array>
#include <vector>

#include "numerics/least_squares/solution.h"
#include "numerics/random/generator.h"

namespace converge::least_squares {
namespace {

TEST(WideNumber, KeepsThirtyDigits) {
  EXPECT_EQ((Wide(1) + 1e-25 - 1).high, 1e-25);
  EXPECT_NEAR((Wide(1) / 3 * 3 - 1).high, 0, 1e-31);
  EXPECT_NEAR((squareRoot(2) * squareRoot(2) - 2).high, 0, 1e-30);
  EXPECT_EQ(exactProduct(0x1p30 + 1, 0x1p30 - 1).low, -1);
}

TEST(WideMatrix, ReflectsRowsWhoseSquaresAreOutOfRange) {
  for (const double unit : {1e-200, 1.0, 1e200}) {
    auto triangle = zeros(2, 2);
    absorb(triangle, {{3 * unit, 4 * unit}, {5, 0}});
    EXPECT_DOUBLE_EQ(std::abs(triangle[0][0].high), 5 * unit);
    EXPECT_DOUBLE_EQ(std::abs(triangle[1][0].high), 3);
    EXPECT_DOUBLE_EQ(std::abs(triangle[1][1].high), 4);
  }
}

// For x = 1, 2, 3 and λ = 2, XᵀX + λI is [[3, 6], [6, 16]], with the inverse [[16, −6], [−6,
// 3]]/12.
TEST(LeastSquaresSolution, DrawsHaveThePosteriorCovariance) {
  const std::array extents{Extent{1, 3}};
  RowFactor factor(std::make_shared<const PowerBasis>(extents, 1, true));
  factor.add(std::array{1.0, 2.0, 3.0}, std::array{1.0, 3.0, 5.0}, std::array{1.0, 1.0, 1.0});
  const Solution solution(factor, 2);

  constexpr int kDraws = 4000;
  Random random(1, 0);
  std::array<double, 3> sums{};
  for (int draw = 0; draw < kDraws; ++draw) {
    const auto w = solution.drawn(std::array{random.normal(), random.normal()}).coefficients();
    sums[0] += (w[0] - 1) * (w[0] - 1);
    sums[1] += (w[0] - 1) * (w[1] - 1);
    sums[2] += (w[1] - 1) * (w[1] - 1);
  }
  const double tolerance = 4 * std::sqrt(2.4 / kDraws);
  EXPECT_NEAR(sums[0] / kDraws / (16.0 / 12), 1, tolerance);
  EXPECT_NEAR(sums[1] / kDraws / (-6.0 / 12), 1, tolerance);
  EXPECT_NEAR(sums[2] / kDraws / (3.0 / 12), 1, tolerance);
}

}  // namespace
}  // namespace converge::least_squares
