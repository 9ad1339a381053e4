#include <gtest/gtest.h>

#include <vector>

#include "numerics/optimization/problems.h"
#include "numerics/optimization/separation.h"
#include "numerics/optimization/test_functions.h"

namespace converge::optimization {
namespace {

constexpr std::array kLosses = {Loss::Square, Loss::Logistic};
constexpr std::array kScalings = {Scaling::None, Scaling::Standardize, Scaling::Whiten};

std::vector<SharedObjective> everyObjective() {
  std::vector<SharedObjective> all = {doubleWell(), quadraticBowl(7), rosenbrock(), saddle()};
  Random random(1, 0);
  for (const auto loss : kLosses) {
    const auto sample = randomSample(loss, random);
    for (const auto scaling : kScalings) all.push_back(fitOf(loss, sample, 3, scaling));
  }
  return all;
}

TEST(Objectives, DerivativesMatchCentralDifferences) {
  Random random(2, 0);
  const double h = 1e-5;
  for (const auto& f : everyObjective()) {
    for (int trial = 0; trial < 5; ++trial) {
      const Vector w = randomVector(f->dimension(), random);
      const Vector g = f->gradient(w);
      const Matrix hessian = f->hessian(w);
      for (Index j = 0; j < w.size(); ++j) {
        const Vector ahead = w + h * Vector::Unit(w.size(), j);
        const Vector behind = w - h * Vector::Unit(w.size(), j);
        EXPECT_NEAR((f->value(ahead) - f->value(behind)) / (2 * h), g[j], 1e-7 * (1 + g.norm()));
        const Vector column = (f->gradient(ahead) - f->gradient(behind)) / (2 * h);
        EXPECT_LT((column - hessian.col(j)).norm(), 1e-7 * (1 + hessian.norm()));
      }
    }
  }
}

TEST(Objectives, TheirMinimaAreMinimaWithTheLowestFirst) {
  for (const auto& f : everyObjective()) {
    ASSERT_TRUE(f->hasMinimum());
    for (const auto& minimum : f->facts().minima) {
      EXPECT_LT(f->gradient(minimum).norm(), 1e-11);
      EXPECT_GT(eigenvalues(f->hessian(minimum))[0], 0);
      EXPECT_GE(f->value(minimum), f->value(f->facts().minima[0]));
    }
  }
}

TEST(Objectives, CurvatureLiesBetweenMAndLWhereThatIsClaimed) {
  Random random(3, 0);
  for (const auto& f : everyObjective()) {
    const auto [m, L, holds] = f->facts().curvature;
    if (holds == Curvature::Holds::Locally) continue;
    // At zero every probability is ½, and even logistic loss reaches its L.
    EXPECT_NEAR(eigenvalues(f->hessian(Vector::Zero(f->dimension()))).maxCoeff(), L, 1e-10 * L);
    const Vector values = eigenvalues(f->hessian(randomVector(f->dimension(), random)));
    EXPECT_LE(values.maxCoeff(), L * (1 + 1e-10));
    if (holds == Curvature::Holds::Everywhere) EXPECT_NEAR(values[0], m, 1e-10 * m);
  }
  EXPECT_NEAR(doubleWell()->facts().curvature.L, 76.914552, 1e-6);
}

TEST(Objectives, BatchGradientsAreUnbiased) {
  Random random(4, 0);
  constexpr int kDraws = 2000;
  for (const auto& f : everyObjective()) {
    const Vector w = randomVector(f->dimension(), random);
    const Vector exact = f->gradient(w);
    Vector sum = Vector::Zero(w.size());
    Vector squares = sum;
    for (int draw = 0; draw < kDraws; ++draw) {
      const Vector error = f->batchGradient(w, 3, random) - exact;
      sum += error;
      squares += error.cwiseAbs2();
    }
    for (Index j = 0; j < w.size(); ++j) EXPECT_LT(std::abs(sum[j]), 4 * std::sqrt(squares[j]));
  }
}

TEST(LinearFit, IsTheStatedLossOfItsWeightsInEveryScaling) {
  Random random(5, 0);
  const double lambda = 7;
  for (const auto loss : kLosses) {
    const auto sample = randomSample(loss, random);
    for (const auto scaling : kScalings) {
      const auto fit = fitOf(loss, sample, lambda, scaling);
      const Vector u = randomVector(4, random);
      const Vector w = fit->weights(u);
      double sum = lambda * w.tail(3).squaredNorm();
      for (Index i = 0; i < sample.y.size(); ++i) {
        const double z = w[0] + sample.x.row(i).dot(w.tail(3));
        const double y = sample.y[i];
        sum += loss == Loss::Square ? (y - z) * (y - z) : std::log1p(std::exp(z)) - y * z;
        EXPECT_NEAR(fit->predictions(u, {i})[0], z, 1e-11);
      }
      EXPECT_NEAR(fit->value(u) * fit->lossUnit(), sum / 60, 1e-12 * sum);

      const auto other = fitOf(loss, sample, 500, scaling);
      EXPECT_LT((other->weights(other->pointFrom(*fit, u)) - w).norm(), 1e-11);
    }
  }
}

TEST(LinearFit, ASketchFromFewRowsHasItsMinimumInTheSamePlace) {
  Random random(6, 0);
  const auto fit = fitOf(Loss::Logistic, randomSample(Loss::Logistic, random), 0, Scaling::Whiten);
  const Vector& best = fit->facts().minima[0];
  const auto sketch = fit->sketch(best, 15);
  EXPECT_NEAR(sketch(best), fit->value(best), 1e-14);
  for (int trial = 0; trial < 20; ++trial) {
    EXPECT_GT(sketch(best + 0.01 * randomVector(4, random)), sketch(best));
  }
}

bool isSeparable(const Matrix& x, const Vector& y) {
  SeparationTest test(x, y);
  while (!test.isDone()) test.step();
  return test.isSeparable();
}

TEST(Separation, TellsTouchingClassesFromBarelyOverlappingOnes) {
  const Vector y{{0.0, 0.0, 1.0, 1.0}};
  EXPECT_TRUE(isSeparable(Vector{{-2.0, -1.0, 1.0, 2.0}}, y));
  EXPECT_TRUE(isSeparable(Vector{{-2.0, 0.1, 0.1, 2.0}}, y));
  EXPECT_FALSE(isSeparable(Vector{{-2.0, 0.100001, 0.1, 2.0}}, y));
  EXPECT_FALSE(isSeparable(Matrix{{0.0, 0.0}, {1.0, 1.0}, {0.0, 1.0}, {1.0, 0.0}}, y));
}

TEST(Separation, IsNotMisledByAnOutlier) {
  const Vector y{{0.0, 1.0, 0.0, 1.0, 1.0}};
  EXPECT_FALSE(isSeparable(Vector{{-2.0, -1.0, 1.0, 2.0, 1e12}}, y));
}

// Wendel and Cover: 2d points in general position, with random classes, are separable by a plane
// with d weights exactly half the time.
TEST(Separation, AgreesWithCoversCount) {
  Random random(7, 0);
  constexpr int kTrials = 600;
  int separable = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Matrix x = randomVector(Index{16} * 7, random).reshaped(16, 7);
    Vector y(16);
    for (double& label : y) label = random.below(2);
    separable += isSeparable(x, y) ? 1 : 0;
  }
  EXPECT_NEAR(separable, kTrials / 2.0, 4 * std::sqrt(kTrials / 4.0));
}

TEST(Separation, FindsARareCategoryThatHasOnlyOneClass) {
  Random random(8, 0);
  for (int trial = 0; trial < 20; ++trial) {
    auto [x, y] = randomSample(Loss::Logistic, random);
    EXPECT_FALSE(isSeparable(x, y));
    // The third column repeats the first, except in one row.
    x.col(2) = 1000 * x.col(0);
    x(trial, 2) += 500;
    EXPECT_TRUE(isSeparable(x, y));
  }
}

}  // namespace
}  // namespace converge::optimization
