#include "numerics/random_matrices/spiked.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "numerics/optimization/factorizations.h"
#include "numerics/random_matrices/lanczos.h"
#include "numerics/random_matrices/tridiagonal_spectrum.h"

namespace converge::random_matrices {
namespace {

TEST(TridiagonalSpectrum, MatchesAChainOfSprings) {
  constexpr int kSize = 9;
  const Tridiagonal chain{Vector::Zero(kSize), Vector::Ones(kSize - 1)};
  const double angle = std::numbers::pi / (kSize + 1);
  const auto top = topPair(chain);
  for (int k = 0; k < kSize; ++k) {
    EXPECT_NEAR(eigenvalueAt(chain, k), 2 * std::cos((k + 1) * angle), 1e-14);
    EXPECT_NEAR(std::abs(top.vector[k]), std::sqrt(0.2) * std::sin((k + 1) * angle), 1e-13);
  }
  EXPECT_EQ(countAbove(chain, 0.1), 4);
}

TEST(Lanczos, FindsEveryEigenvalueThatADenseSolverDoes) {
  constexpr Index kSize = 80;
  Random random(3, 0);
  WignerMatrix noise(kSize);
  while (noise.drawnRows() < kSize) noise.drawRow(random);
  Matrix dense(kSize, kSize);
  for (Index j = 0; j < kSize; ++j) dense.col(j) = noise.times(Vector::Unit(kSize, j));

  Lanczos lanczos(Vector::Ones(kSize));
  while (lanczos.steps() < kSize) {
    lanczos.step(noise.times(lanczos.next()));
    const auto [value, vector] = topPair(lanczos.reduced());
    const Vector estimate = lanczos.expand(vector);
    EXPECT_NEAR(lanczos.residual(vector), (noise.times(estimate) - value * estimate).norm(), 1e-12);
  }
  const Vector rising = optimization::eigenvalues(dense);
  for (Index k = 0; k < kSize; ++k) {
    EXPECT_NEAR(eigenvalueAt(lanczos.reduced(), k), rising[kSize - 1 - k], 1e-12);
  }
}

}  // namespace
}  // namespace converge::random_matrices
