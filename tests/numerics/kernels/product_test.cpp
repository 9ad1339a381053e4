#include "numerics/kernels/product.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <vector>

#include "numerics/kernels/quads.h"
#include "numerics/random/generator.h"

namespace converge::kernels {
namespace {

// Small whole numbers, whose sums are exact in any order.
std::vector<float> wholeNumbers(int count, double density, Random& random) {
  std::vector<float> values(count);
  for (float& value : values) value = random.uniform() < density ? random.below(9) - 4.0F : 0;
  return values;
}

void addProductPlainly(float* c, const FloatView& a, const FloatView& b) {
  for (int i = 0; i < a.rows; ++i) {
    for (int j = 0; j < b.columns; ++j) {
      for (int k = 0; k < a.columns; ++k) c[i * b.columns + j] += a(i, k) * b(k, j);
    }
  }
}

template <class Number>
View<Number> viewOf(const std::vector<Number>& values, int rows, int columns, bool byColumns) {
  return byColumns ? View<Number>{values.data(), columns, rows}.transposed()
                   : View<Number>{values.data(), rows, columns};
}

void expectPlainProduct(int rows, int depth, int columns, double density, Random& random) {
  const auto left = wholeNumbers(rows * depth, density, random);
  const auto right = wholeNumbers(depth * columns, 1, random);
  for (int layout = 0; layout < 4; ++layout) {
    const FloatView a = viewOf(left, rows, depth, layout % 2 == 1);
    const FloatView b = viewOf(right, depth, columns, layout >= 2);
    // What lies past the end of C must stay as it is.
    auto ours = wholeNumbers(rows * columns + 64, 1, random);
    auto plain = ours;
    std::vector<double> precise(ours.begin(), ours.end());
    const std::vector<double> preciseLeft(left.begin(), left.end());
    const std::vector<double> preciseRight(right.begin(), right.end());
    addProduct(precise.data(), viewOf(preciseLeft, rows, depth, layout % 2 == 1),
               viewOf(preciseRight, depth, columns, layout >= 2));
    addProduct(ours.data(), a, b);
    addProductPlainly(plain.data(), a, b);
    ASSERT_TRUE(ours == plain && std::ranges::equal(precise, plain))
        << rows << " × " << depth << " × " << columns << ", " << layout;
  }
}

TEST(Product, AgreesWithThePlainLoopsAtEveryEdgeOfATile) {
  Random random(1, 0);
  for (int rows = 1; rows <= 13; ++rows) {
    for (int columns = 1; columns <= 25; ++columns) {
      for (const int depth : {1, 2, 7}) expectPlainProduct(rows, depth, columns, 1, random);
    }
  }
}

TEST(Product, AgreesWithThePlainLoopsAcrossBlocks) {
  Random random(2, 0);
  for (const auto [rows, depth, columns] : std::vector<std::array<int, 3>>{{395, 389, 11},
                                                                           {5, 787, 67},
                                                                           {515, 3, 33},
                                                                           {64, 256, 32},
                                                                           {263, 61, 96},
                                                                           {7, 1091, 64}}) {
    for (const double density : {1.0, 0.15, 0.0}) {
      expectPlainProduct(rows, depth, columns, density, random);
    }
  }
}

TEST(Quads, ExpAgreesWithTheLibrary) {
  for (int i = -4000; i <= 4000; ++i) {
    const float x = i / 100.0F;
    ASSERT_NEAR(exp(splat(x))[0] / std::exp(static_cast<double>(x)), 1, 3e-7) << x;
  }
  EXPECT_EQ(exp(splat(1e30F))[0], exp(splat(40))[0]);
  EXPECT_TRUE(std::isnan(exp(splat(NAN))[0]));
}

}  // namespace
}  // namespace converge::kernels
