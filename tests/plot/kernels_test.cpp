#include "plot/kernels.h"

#include <gtest/gtest.h>

#include <array>

#include "numerics/random/generator.h"
#include "plot/colormap.h"

namespace converge {
namespace {

template <class Number>
std::vector<Number> awkwardValues(Random& random, int count) {
  constexpr std::array<Number, 4> kOdd = {NAN, INFINITY, -INFINITY, 0};
  std::vector<Number> values(count);
  for (auto& value : values) {
    value = random.uniform() < 0.3 ? kOdd[random.below(kOdd.size())] : random.normal();
  }
  return values;
}

TEST(PlotKernels, FindTheExtentThatThePlainLoopFinds) {
  Random random(1, 0);
  for (int trial = 0; trial < 400; ++trial) {
    const auto values = awkwardValues<double>(random, trial % 12);
    Extent quick, plain;
    includeAll(quick, values);
    for (const double value : values) plain.include(value);
    EXPECT_EQ(quick.low, plain.low);
    EXPECT_EQ(quick.high, plain.high);
    EXPECT_EQ(quick.lowestPositive, plain.lowestPositive);
  }
}

TEST(PlotKernels, GiveTheShadesThatThePlainLoopGives) {
  Random random(2, 0);
  for (const Interval range : {Interval{-1, 2}, {0, 0}, {-1e300, 1e300}, {0, 1e-300}}) {
    for (int count = 0; count < 20; ++count) {
      const auto values = awkwardValues<float>(random, count);
      std::vector<std::uint8_t> shades(count);
      shadeEvenly(values, range, 0.5, shades);
      for (int i = 0; i < count; ++i) {
        const double share = (values[i] - range.low) / (range.high - range.low);
        EXPECT_EQ(shades[i], toShade(std::isnan(share) ? 0.5 : share));
      }
    }
  }
}

}  // namespace
}  // namespace converge
