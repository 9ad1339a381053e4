#include <gtest/gtest.h>

#include "numerics/optimization/problems.h"
#include "numerics/optimization/rates.h"
#include "numerics/optimization/test_functions.h"

namespace converge::optimization {
namespace {

// The bowl of condition number 10 has curvatures 0.2 along this direction and 2 across it.
Vector along() { return Vector{{std::sqrt(0.75), 0.5}}; }
Vector across() { return Vector{{-0.5, std::sqrt(0.75)}}; }
Vector centre() { return Vector{{1.0, 0.5}}; }

Vector errorAfter(int steps, const Vector& firstError, const Tuning& tuning) {
  auto descent = descentFrom(quadraticBowl(10), centre() + firstError, tuning);
  for (int step = 0; step < steps; ++step) descent.step();
  return descent.iterate().w - centre();
}

Outcome outcomeOf(const SharedObjective& f, const Tuning& tuning) {
  return finished(descentFrom(f, f->facts().start, tuning)).outcome();
}

TEST(UpdateRules, PlainDescentShrinksEachDirectionByItsOwnFactor) {
  const Vector expected = std::pow(1 - 0.7 * 0.2, 9) * along() + std::pow(1 - 1.4, 9) * across();
  EXPECT_LT((errorAfter(9, along() + across(), {Method::Plain, 0.7}) - expected).norm(), 1e-14);
}

// At the optimal settings the recursion has a double root ρ, and the error is (1 + (1 − ρ)t)ρᵗ.
TEST(UpdateRules, MomentumIsCriticallyDampedAtItsOptimalSettings) {
  const double rootR = std::sqrt(0.1);
  for (const auto& [method, rho] : {std::pair{Method::HeavyBall, (1 - rootR) / (1 + rootR)},
                                    std::pair{Method::Nesterov, 1 - rootR}}) {
    const auto curvature = quadraticBowl(10)->facts().curvature;
    const Tuning tuning = bestTuning({method}, curvature);
    const Vector expected = (1 + (1 - rho) * 12) * std::pow(rho, 12) * along();
    EXPECT_LT((errorAfter(12, along(), tuning) - expected).norm(), 1e-13);
    EXPECT_NEAR(*contraction(tuning, curvature), rho, 1e-7);
  }
}

TEST(UpdateRules, LineSearchMeetsKantorovichsWorstCase) {
  const Vector worst = 10 * along() + across();
  const Vector expected = std::pow(9.0 / 11, 6) * worst;
  EXPECT_LT((errorAfter(6, worst, {Method::LineSearch}) - expected).norm(), 1e-11);
}

TEST(UpdateRules, LineSearchNeverClimbs) {
  Random random(1, 0);
  for (const auto& f : {doubleWell(), rosenbrock(), saddle()}) {
    for (int trial = 0; trial < 50; ++trial) {
      auto descent = descentFrom(f, 2 * randomVector(f->dimension(), random), {Method::LineSearch});
      for (int step = 0; step < 5; ++step) {
        const double before = descent.loss();
        descent.step();
        EXPECT_LE(descent.loss(), before + 1e-12 * std::abs(before));
      }
    }
  }
}

TEST(UpdateRules, NewtonSolvesAQuadraticAtOnceAndFollowsTheTangentOtherwise) {
  EXPECT_LT(errorAfter(1, 3 * along() - across(), {Method::Newton}).norm(), 1e-14);
  auto descent = descentFrom(doubleWell(), Vector{{2.0}}, {Method::Newton});
  descent.step();
  EXPECT_NEAR(descent.iterate().w[0], 2 - 10.0 / 36, 1e-15);
}

TEST(UpdateRules, AdamTakesItsFirstTwoStepsAsPublished) {
  auto descent = descentFrom(doubleWell(), Vector{{3.0}}, {Method::Adam, 1, 0.9});
  descent.step();
  EXPECT_NEAR(descent.iterate().w[0], 2, 1e-9);
  descent.step();
  // The gradients were 74 and 10.
  const double mean = (0.9 * 74 + 10) / 1.9;
  const double meanSquare = (0.999 * 74 * 74 + 10 * 10) / 1.999;
  EXPECT_NEAR(descent.iterate().w[0], 2 - mean / std::sqrt(meanSquare), 1e-8);
}

// At γ = 1/h each step forgets the last, and leaves an error of variance γ²/B.
TEST(UpdateRules, StochasticStepsScatterAsOneOverTheBatchSize) {
  constexpr int kSteps = 4000;
  auto descent = descentFrom(quadraticBowl(1), centre(), {Method::Stochastic, 0.5, 0, 4});
  double sum = 0;
  for (int step = 0; step < kSteps; ++step) {
    descent.step();
    sum += (descent.iterate().w - centre()).squaredNorm();
  }
  const double expected = 2 * 0.25 / 4;
  EXPECT_NEAR(sum / kSteps, expected, 4 * expected / std::sqrt(kSteps));
}

TEST(Rates, TheOptimalSettingsGiveTheTextbookFactors) {
  const auto f = quadraticBowl(3);
  const Vector& start = f->facts().start;
  const Iterate rest{start, start};
  const auto& curvature = f->facts().curvature;
  EXPECT_NEAR(boundsFrom(*f, rest, {Method::Plain, 0.5}).gap->factor, 2.0 / 3, 1e-15);
  EXPECT_NEAR(boundsFrom(*f, rest, bestTuning({}, curvature)).distance->factor, 0.25, 1e-15);
  const auto nesterov = *boundsFrom(*f, rest, bestTuning({Method::Nesterov}, curvature)).gap;
  EXPECT_NEAR(nesterov.factor, 1 - std::sqrt(1.0 / 3), 1e-15);
  EXPECT_NEAR(nesterov.scale, 2 * f->value(start), 1e-13);
  const auto heavyBall = boundsFrom(*f, rest, bestTuning({Method::HeavyBall}, curvature));
  EXPECT_NEAR(heavyBall.distanceSlope->factor, std::pow(2 - std::sqrt(3), 2), 1e-7);
  EXPECT_FALSE(heavyBall.gap || heavyBall.distance);
}

TEST(Rates, NoBoundIsGivenOutsideItsHypotheses) {
  const auto hasAny = [](const SharedObjective& f, const Tuning& tuning) {
    const auto bounds = boundsFrom(*f, {f->facts().start, f->facts().start}, tuning);
    return bounds.gap || bounds.distance || bounds.distanceSlope || bounds.gapTimesSteps;
  };
  EXPECT_FALSE(hasAny(doubleWell(), {Method::Plain, 0.001}));
  EXPECT_FALSE(hasAny(quadraticBowl(10), {Method::Plain, 1.01}));
  EXPECT_FALSE(hasAny(quadraticBowl(10), {Method::Nesterov, 0.6, 0.9}));
  EXPECT_FALSE(hasAny(quadraticBowl(10), {Method::Nesterov, 0.5, 0.3}));
  EXPECT_FALSE(hasAny(quadraticBowl(10), {Method::Stochastic, 0.5}));
  EXPECT_FALSE(hasAny(quadraticBowl(10), {Method::Adam, 0.5, 0.9}));
}

// Returns whether there was a bound to hold.
bool expectBoundsHold(Descent& descent) {
  const Objective& f = descent.objective();
  const auto bounds = boundsFrom(f, descent.iterate(), descent.tuning());
  const auto within = [](double value, double bound) {
    return !(value > bound * (1 + 1e-7) + 1e-20);
  };
  for (int t = 1; t <= 40; ++t) {
    descent.step();
    const Vector& w = descent.iterate().w;
    const double distance = (w - f.facts().minima[0]).squaredNorm();
    EXPECT_TRUE(!bounds.gap || within(f.gap(w), bounds.gap->after(t)));
    EXPECT_TRUE(!bounds.distance || within(distance, bounds.distance->after(t)));
    EXPECT_TRUE(!bounds.gapTimesSteps || within(f.gap(w), *bounds.gapTimesSteps / t));
  }
  return bounds.gap || bounds.gapTimesSteps;
}

TEST(Rates, BoundsHoldFromRestAndAfterAChangeInMidRun) {
  Random random(2, 0);
  for (const auto method : {Method::Plain, Method::Nesterov, Method::LineSearch}) {
    int checked = 0;
    for (int trial = 0; trial < 90; ++trial) {
      const auto loss = trial % 3 == 1 ? Loss::Square : Loss::Logistic;
      const auto f = trial % 3 == 0 ? quadraticBowl(std::exp(random.uniform(0, 6)))
                                    : fitOf(loss, randomSample(loss, random), 1, Scaling::None);
      Tuning tuning = bestTuning({method}, f->facts().curvature);
      auto descent = descentFrom(f, 3 * randomVector(f->dimension(), random), tuning);
      for (int change = 0; change < 3; ++change) {
        checked += expectBoundsHold(descent) ? 1 : 0;
        tuning.rate = random.uniform(0.2, method == Method::Plain ? 2 : 1) / f->facts().curvature.L;
        tuning.momentum = random.uniform(0.8, 0.99);
        descent.retune(tuning, descent.stopping());
      }
    }
    EXPECT_GT(checked, 100);
  }
}

TEST(Descent, EachMethodTurnsUnstableExactlyAtItsLimit) {
  for (const auto method : {Method::Plain, Method::HeavyBall, Method::Nesterov}) {
    for (const double momentum : {0.0, 0.5, 0.9}) {
      const double limit = *rateLimit({method, 0, momentum}, 2);
      const auto at = [&](double share) {
        return outcomeOf(quadraticBowl(10), {method, share * limit, momentum});
      };
      EXPECT_EQ(at(0.999), Outcome::Minimum);
      EXPECT_EQ(at(1.001), Outcome::Diverged);
    }
  }
  EXPECT_EQ(outcomeOf(quadraticBowl(10), {Method::Plain, 1}), Outcome::Oscillating);
}

TEST(Descent, SlowSwingsAreNotTakenForACycle) {
  EXPECT_EQ(outcomeOf(quadraticBowl(1000), {Method::HeavyBall, 0.01, 0.999}), Outcome::Minimum);
  EXPECT_EQ(outcomeOf(rosenbrock(), {Method::Plain, 0.001}), Outcome::Minimum);
}

TEST(Descent, NamesThePlaceWhereItStops) {
  const auto top = finished(descentFrom(doubleWell(), Vector{{0.3}}, {Method::Newton}));
  EXPECT_EQ(top.outcome(), Outcome::Maximum);
  EXPECT_NEAR(top.iterate().w[0], 0.16825440, 1e-8);
  const auto deep = finished(descentFrom(doubleWell(), Vector{{0.1}}, {Method::Plain, 0.01}));
  EXPECT_EQ(deep.outcome(), Outcome::Minimum);
  EXPECT_NEAR(deep.iterate().w[0], -1.81003793, 1e-8);
  EXPECT_EQ(outcomeOf(doubleWell(), {Method::Plain, 0.01}), Outcome::LocalMinimum);
  EXPECT_EQ(outcomeOf(doubleWell(), {Method::Plain, 0.1}), Outcome::Oscillating);
  EXPECT_EQ(outcomeOf(doubleWell(), {Method::Plain, 100}), Outcome::Diverged);
  EXPECT_EQ(outcomeOf(saddle(), {Method::Newton}), Outcome::Saddle);
  EXPECT_EQ(outcomeOf(saddle(), {Method::Plain, 0.2}), Outcome::Minimum);
  EXPECT_EQ(outcomeOf(saddle(), {Method::Plain, 1e-30}), Outcome::Stalled);
  EXPECT_EQ(outcomeOf(saddle(), {Method::Stochastic, 0.1}), Outcome::Noise);
}

}  // namespace
}  // namespace converge::optimization
