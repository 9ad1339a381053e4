#include "numerics/linear_algebra/general_spectrum.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace converge {
namespace {

void expectRootsOfUnity(const Eigenvalues& values, Index size) {
  ASSERT_EQ(std::ssize(values), size);
  for (Index k = 0; k < size; ++k) {
    const auto root = std::polar(1.0, 2 * std::numbers::pi * k / size);
    double nearest = INFINITY;
    for (const auto& value : values) nearest = std::min(nearest, std::abs(value - root));
    EXPECT_LT(nearest, 1e-12);
  }
}

TEST(GeneralSpectrum, ACycleHasTheRootsOfUnityInAnyUnits) {
  constexpr Index kSize = 7;
  Matrix cycle = Matrix::Zero(kSize, kSize);
  for (Index i = 0; i < kSize; ++i) cycle((i + 1) % kSize, i) = i == 0 ? 1e-18 : 1e3;
  expectRootsOfUnity(generalEigenvalues(cycle), kSize);
}

TEST(GeneralSpectrum, ALargeCycleIsSplitThoughItsShiftsLeadNowhere) {
  constexpr Index kSize = 131;
  Matrix cycle = Matrix::Zero(kSize, kSize);
  for (Index i = 0; i < kSize; ++i) cycle((i + 17) % kSize, i) = 1;
  expectRootsOfUnity(generalEigenvalues(cycle), kSize);
}

TEST(GeneralSpectrum, ALargeMatrixOfRankOneHasItsTraceAndZeros) {
  const Vector u = Vector::LinSpaced(150, 1, 2);
  const Vector v = Vector::LinSpaced(150, 3, -1);
  const auto values = generalEigenvalues(u.lazyProduct(v.transpose()));
  ASSERT_EQ(values.size(), 150);
  EXPECT_LT(std::abs(values[0] - u.dot(v)), 1e-11);
  EXPECT_LT(std::abs(values[1]), 1e-11);
}

TEST(GeneralSpectrum, ATriangularMatrixGivesItsDiagonalByModulus) {
  const Matrix lower{{1, 0, 0, 0}, {1, 1, 0, 0}, {2, 1, 1, 0}, {3, 5, 1, -2}};
  EXPECT_EQ(generalEigenvalues(lower), (Eigenvalues{-2.0, 1.0, 1.0, 1.0}));
}

}  // namespace
}  // namespace converge
