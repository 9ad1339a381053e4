#include "numerics/linear_algebra/general_spectrum.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace converge {
namespace {

TEST(GeneralSpectrum, ACycleHasTheRootsOfUnityInAnyUnits) {
  constexpr Index kSize = 7;
  Matrix cycle = Matrix::Zero(kSize, kSize);
  for (Index i = 0; i < kSize; ++i) cycle((i + 1) % kSize, i) = i == 0 ? 1e-18 : 1e3;
  const auto values = generalEigenvalues(cycle);
  for (Index k = 0; k < kSize; ++k) {
    const auto root = std::polar(1.0, 2 * std::numbers::pi * k / kSize);
    double nearest = INFINITY;
    for (const auto& value : values) nearest = std::min(nearest, std::abs(value - root));
    EXPECT_LT(nearest, 1e-12);
  }
}

TEST(GeneralSpectrum, ATriangularMatrixGivesItsDiagonalByModulus) {
  const Matrix lower{{1, 0, 0, 0}, {1, 1, 0, 0}, {2, 1, 1, 0}, {3, 5, 1, -2}};
  EXPECT_EQ(generalEigenvalues(lower), (Eigenvalues{-2.0, 1.0, 1.0, 1.0}));
}

}  // namespace
}  // namespace converge
