#include "numerics/inference/significance.h"

#include "numerics/statistics/distributions.h"

namespace converge::inference {
namespace {

using Family = NullLaw::Family;

double squared(double x) { return x * x; }

// Welch and Satterthwaite's degrees of freedom, written so that no square overflows.
double welchDegrees(const Summary& x, const Summary& y, double standardError) {
  const double ofX = squared(x.deviation / standardError) / x.n;
  const double ofY = squared(y.deviation / standardError) / y.n;
  return 1 / (squared(ofX) / (x.n - 1) + squared(ofY) / (y.n - 1));
}

// (estimate − null value) / standard error
Outcome locationTest(const Hypothesis& hypothesis, const Evidence& evidence) {
  const auto& [x, y, counts] = evidence;
  const double s = deviationOf(hypothesis, evidence);
  Outcome outcome{.estimate = x.mean, .standardError = s / std::sqrt(x.n)};
  if (comparesTwo(hypothesis.test)) outcome.estimate -= y.mean;
  if (hypothesis.test == Test::T) outcome.law = {Family::Student, x.n - 1};
  if (hypothesis.test == Test::Pooled) {
    outcome.standardError = s * std::sqrt(1 / x.n + 1 / y.n);
    outcome.law = {Family::Student, x.n + y.n - 2};
  }
  if (hypothesis.test == Test::Welch) {
    outcome.standardError = std::hypot(x.deviation / std::sqrt(x.n), y.deviation / std::sqrt(y.n));
    outcome.law = {Family::Student, welchDegrees(x, y, outcome.standardError)};
  }
  if (outcome.standardError > 0) {
    outcome.statistic = (outcome.estimate - hypothesis.value) / outcome.standardError;
  }
  return outcome;
}

// (n − 1) s² / σ₀², or the ratio of two variances
Outcome spreadTest(const Hypothesis& hypothesis, const Evidence& evidence) {
  const auto& [x, y, counts] = evidence;
  if (hypothesis.test == Test::Variance) {
    const double variance = squared(x.deviation);
    return {.statistic = variance > 0 ? (x.n - 1) * variance / hypothesis.value : NAN,
            .law = {Family::ChiSquared, x.n - 1},
            .estimate = variance};
  }
  const double ratio = y.deviation > 0 ? squared(x.deviation / y.deviation) : NAN;
  return {.statistic = ratio > 0 ? ratio / hypothesis.value : NAN,
          .law = {Family::Fisher, x.n - 1, y.n - 1},
          .estimate = ratio};
}

Outcome countTest(const Hypothesis& hypothesis, const CountTable& counts) {
  const auto rows = static_cast<double>(counts.rows());
  const auto columns = static_cast<double>(counts.columns);
  const double degrees = hypothesis.test == Test::Independence ? (rows - 1) * (columns - 1)
                                                               : columns - 1 - hypothesis.fitted;
  return {
      .statistic = degrees > 0 ? pearsonStatistic(counts, expectedCounts(hypothesis, counts)) : NAN,
      .law = {Family::ChiSquared, degrees},
      .estimate = counts.cells[0] / counts.rowTotals()[0]};
}

// The null value at which the statistic would equal `critical`: an end of the interval.
double valueGiving(double critical, const Hypothesis& hypothesis, const Evidence& evidence,
                   const Outcome& outcome) {
  switch (hypothesis.test) {
    case Test::Proportion:
      return wilsonBound(outcome.estimate, evidence.x.n, critical);
    case Test::Variance:
      return outcome.law.degrees * outcome.estimate / critical;
    case Test::F:
      return outcome.estimate / critical;
    default:
      return outcome.estimate - critical * outcome.standardError;
  }
}

}  // namespace

double deviationOf(const Hypothesis& hypothesis, const Evidence& evidence) {
  const auto& [x, y, counts] = evidence;
  if (hypothesis.test == Test::Proportion) {
    return std::sqrt(hypothesis.value * (1 - hypothesis.value));
  }
  if (!comparesTwo(hypothesis.test)) {
    return std::isnan(hypothesis.knownDeviation) ? x.deviation : hypothesis.knownDeviation;
  }
  const auto part = [&](const Summary& sample) {
    return sample.n > 1 ? sample.deviation * std::sqrt((sample.n - 1) / (x.n + y.n - 2)) : 0;
  };
  return std::hypot(part(x), part(y));
}

CountTable expectedCounts(const Hypothesis& hypothesis, const CountTable& observed) {
  return hypothesis.test == Test::Independence ? observed.independent()
                                               : hypothesis.shares.scaledTo(observed.total());
}

Outcome perform(const Hypothesis& hypothesis, const Evidence& evidence, const Outcome& earlier) {
  const bool counted = isAboutCounts(hypothesis.test);
  Outcome outcome = counted                          ? countTest(hypothesis, evidence.counts)
                    : isAboutSpread(hypothesis.test) ? spreadTest(hypothesis, evidence)
                                                     : locationTest(hypothesis, evidence);
  if (!outcome.isDefined()) return outcome;

  const auto alternative = counted ? Alternative::Greater : hypothesis.alternative;
  outcome.pValue = outcome.law.pValue(outcome.statistic, alternative);
  outcome.acceptance = earlier.isDefined() && earlier.law == outcome.law
                           ? earlier.acceptance
                           : outcome.law.acceptance(hypothesis.alpha, alternative);
  if (counted) {
    const double n = evidence.counts.rowTotals()[0];
    const double z = normalQuantile(hypothesis.alpha / 2);
    outcome.low = wilsonBound(outcome.estimate, n, -z);
    outcome.high = wilsonBound(outcome.estimate, n, z);
  } else {
    outcome.low = valueGiving(outcome.acceptance.high, hypothesis, evidence, outcome);
    outcome.high = valueGiving(outcome.acceptance.low, hypothesis, evidence, outcome);
  }
  return outcome;
}

}  // namespace converge::inference
