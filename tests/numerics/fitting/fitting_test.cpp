#include <gtest/gtest.h>

#include <cmath>
#include <memory>

#include "numerics/fitting/minimiser.h"
#include "numerics/fitting/periodogram.h"
#include "numerics/fitting/profile.h"
#include "numerics/random/generator.h"

namespace converge::fitting {
namespace {

// θ₀ + exp(θ₁) x: a line, whose contours bend in these parameters.
class BentLine : public Curve {
  double value(std::span<const double> at) const override {
    return at[0] + std::exp(at[1]) * at[2];
  }
  void gradient(std::span<const double> at, std::span<double> slopes) const override {
    slopes[0] = 1;
    slopes[1] = std::exp(at[1]) * at[2];
    slopes[2] = std::exp(at[1]);
  }
};

// The slope is 1 ± σ/√2.
FitProblem threePoints(double error, std::vector<double> errorsOfX = {}) {
  return {std::make_shared<BentLine>(),
          {{{0, 1, 2}}, {0, 1, 2}, {error, error, error}, std::move(errorsOfX)}};
}

Minimiser solved(const FitProblem& problem) {
  Minimiser minimiser(problem, Vector::Constant(2, 1.5), {{0, 1}, {0}});
  minimiser.run(100, 1e-10);
  return minimiser;
}

TEST(Fitting, LimitsFollowAChangeOfParameters) {
  const Freedom freedom{{0, 1}, {0}};
  const auto problem = threePoints(0.5);
  const auto limits = profileLimits({problem, freedom, solved(problem).point()}, 1);
  EXPECT_NEAR(std::exp(limits.low.point.at[1]), 1 - 0.5 / std::sqrt(2), 2e-4);
  EXPECT_NEAR(std::exp(limits.high.point.at[1]), 1 + 0.5 / std::sqrt(2), 2e-4);

  // Here a slope of zero is within one error, so its logarithm has no lower limit.
  const auto vague = threePoints(2);
  EXPECT_EQ(profileLimits({vague, freedom, solved(vague).point()}, 1).low.kind, Limit::Kind::Open);
}

TEST(Fitting, AContourLiesAtItsHeight) {
  const Freedom freedom{{0, 1}, {0}};
  const auto problem = threePoints(0.3);
  const auto contour = profileContour({problem, freedom, solved(problem).point()}, 1, 0, 4);
  EXPECT_NEAR(std::exp(contour.x.front()), 1 - 0.6 / std::sqrt(2), 1e-3);
  for (std::size_t i = 0; i < contour.x.size(); ++i) {
    for (const double height : {contour.low[i], contour.high[i]}) {
      Vector at(2);
      at << height, contour.x[i];
      EXPECT_NEAR(problem.cost(at), 4, 0.09);
    }
  }
}

TEST(Fitting, ErrorsInXAddToThoseInYThroughTheSlope) {
  const auto problem = threePoints(0.3, {0.4, 0.4, 0.4});
  EXPECT_NEAR(solved(problem).model().uncertainty().error(1), 0.5 / std::sqrt(2), 1e-9);
}

TEST(Fitting, ManyPointsGiveTheClosedFormAtOnceOrInRehearsal) {
  constexpr int kRows = 30'001;
  Observations line{.inputs = {{}}};
  for (int x = 0; x < kRows; ++x) {
    line.inputs[0].push_back(x);
    line.y.push_back(3 + x);
  }
  const FitProblem problem(std::make_shared<BentLine>(), line);
  const auto direct = solved(problem);
  EXPECT_NEAR(direct.point().at[0], 3, 1e-8);
  const double slopeError = std::sqrt(12 / (std::pow(kRows, 3) - kRows));
  EXPECT_NEAR(direct.model().uncertainty().error(1) / slopeError, 1, 1e-10);

  Rehearsal rehearsal;
  Vector rehearsed;
  int attempts = 1;
  while (!rehearsal.attempt([&] { rehearsed = solved(problem).point().at; })) ++attempts;
  EXPECT_GT(attempts, direct.steps());
  EXPECT_TRUE(rehearsed == direct.point().at);
}

TEST(Fitting, TheDevianceTestIsCalibratedAtLowCounts) {
  constexpr int kTrials = 400;
  const std::vector<double> means(60, 0.8);
  Random random(1, 0);
  int rejected = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    double deviance = 0;
    for (const double mean : means) {
      int count = 0;
      for (double time = 0; (time -= std::log(1 - random.uniform())) < mean;) ++count;
      deviance += 2 * (mean - count + (count > 0 ? count * std::log(count / mean) : 0));
    }
    rejected += devianceUpperTail(deviance, means, 0) < 0.2;
  }
  EXPECT_NEAR(rejected, 0.2 * kTrials, 3 * std::sqrt(0.16 * kTrials));
}

TEST(Fitting, ThePeriodogramFindsTwoTonesAtUnevenPlaces) {
  Random random(2, 0);
  std::vector<double> x, y;
  for (int i = 0; i < 200; ++i) {
    x.push_back(random.uniform(1000, 1050));
    y.push_back(7 + 2 * std::sin(3 * x.back()) + std::cos(8 * x.back()));
  }
  const auto frequencies = strongestFrequencies(x, y, 2);
  EXPECT_NEAR(frequencies[0], 3, 0.03);
  EXPECT_NEAR(frequencies[1], 8, 0.03);
}

}  // namespace
}  // namespace converge::fitting
