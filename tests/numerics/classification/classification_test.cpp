#include <gtest/gtest.h>

#include <array>

#include "numerics/classification/hull.h"
#include "numerics/classification/risk.h"
#include "numerics/classification/separability.h"
#include "support/matrices.h"

namespace converge::classification {
namespace {

Basis basisOf(const Matrix& x) {
  Basis basis(x.cols());
  for (double share = 0; share < 1;) share = basis.step(x);
  return basis;
}

// In a plane, a separating line can be moved until it meets two of the points.
bool someLineSeparates(const Matrix& x, const Labels& labels) {
  for (Index a = 0; a < x.rows(); ++a) {
    for (Index b = 0; b < x.rows(); ++b) {
      double least = 0;
      double most = 0;
      for (Index i = 0; i < x.rows(); ++i) {
        const double side =
            (x(b, 0) - x(a, 0)) * (x(i, 1) - x(a, 1)) - (x(b, 1) - x(a, 1)) * (x(i, 0) - x(a, 0));
        least = std::min(least, labels[i] == 1 ? side : -side);
        most = std::max(most, labels[i] == 1 ? side : -side);
      }
      if (least == 0 && most > 0) return true;
    }
  }
  return false;
}

TEST(Separability, AgreesWithExactGeometryOnAGridInAnyUnits) {
  Random random(1, 0);
  std::array<int, 2> seen{};
  for (int trial = 0; trial < 400; ++trial) {
    Matrix grid(12, 2);
    Matrix x(12, 2);
    Labels labels;
    for (Index i = 0; i < grid.rows(); ++i) {
      grid(i, 0) = random.below(5);
      grid(i, 1) = random.below(5);
      x(i, 0) = 1e-9 * (0.1 * grid(i, 0) + 7);
      x(i, 1) = 1e6 + 0.3 * grid(i, 1);
      labels.push_back(i < 2 ? i : grid(i, 0) - grid(i, 1) + random.normal() > 0);
      if (i < 2 && trial % 2 == 0) labels.back() = grid(i, 0) > grid(i, 1);
    }
    if (std::ranges::count(labels, labels[0]) == grid.rows()) continue;
    Separability test(x, basisOf(x), labels, 2);
    while (!test.isDone()) test.step();
    const bool expected = someLineSeparates(grid, labels);
    ++seen[expected ? 1 : 0];
    EXPECT_EQ(test.verdict(), expected ? Overlap::Separable : Overlap::Overlapping) << trial;
  }
  EXPECT_GT(std::min(seen[0], seen[1]), 50);
}

TEST(ClassifierBasis, WhitensAndDropsWhatOtherFeaturesDetermine) {
  Matrix x = randomMatrix(300, 5);
  x.col(1) *= 1e-30;
  x.col(3) = 1e20 * (x.col(0) - x.col(2));
  x.col(4).setConstant(0.1);
  const Matrix rows = basisOf(x).coordinatesOf(x).rightCols(3);
  EXPECT_EQ(basisOf(x).independent().size(), 3U);
  EXPECT_LT(distance(product(rows.transpose(), rows), 300 * Matrix::Identity(3, 3)), 1e-9);
}

TEST(Risk, GradientsMatchFiniteDifferences) {
  const Matrix x = randomMatrix(30, 3);
  const Basis basis = basisOf(x);
  for (const Loss loss : {Loss::Square, Loss::Perceptron, Loss::Logistic}) {
    for (const Index scores : {1, 3}) {
      Examples examples{.rows = basis.coordinatesOf(x)};
      for (Index i = 0; i < x.rows(); ++i) examples.labels.push_back(i % (scores == 1 ? 2 : 3));
      const Risk risk(std::make_shared<Examples>(examples), basis.transform(), loss, scores, 0.7);
      const Iterate at = risk.at(randomMatrix(4, scores, 2));
      const Matrix nudge = 1e-6 * randomMatrix(4, scores, 3);
      const double change = risk.at(at.weights + nudge).value - risk.at(at.weights - nudge).value;
      EXPECT_NEAR(change / 2, at.gradient.cwiseProduct(nudge).sum(), 1e-13);
    }
  }
}

TEST(ConvexHull, KeepsOnlyTheCorners) {
  const std::vector<Corner> square = {{0, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 0}};
  EXPECT_EQ(convexHull({{1, 1}, {2, 2}, {0, 2}, {1, 0}, {2, 0}, {0, 0}, {2, 2}, {0, 1}}), square);
  const std::vector<Corner> segment = {{0, 1}, {3, 1}, {0, 1}};
  EXPECT_EQ(convexHull({{3, 1}, {0, 1}, {2, 1}}), segment);
}

}  // namespace
}  // namespace converge::classification
