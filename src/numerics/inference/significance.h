#pragma once

#include <cmath>

#include "numerics/inference/counts.h"
#include "numerics/inference/null_law.h"

// The classical tests, each with the confidence interval that agrees with it.

namespace converge::inference {

// A paired test is T on the differences.
enum class Test { Z, Proportion, T, Pooled, Welch, Variance, F, GoodnessOfFit, Independence };

constexpr bool comparesTwo(Test test) {
  return test == Test::Pooled || test == Test::Welch || test == Test::F;
}
constexpr bool isAboutSpread(Test test) { return test == Test::Variance || test == Test::F; }
constexpr bool isAboutCounts(Test test) {
  return test == Test::GoodnessOfFit || test == Test::Independence;
}

struct Summary {
  double n = 0;
  double mean = 0;       // or the share of successes
  double deviation = 0;  // divides by n − 1
};

struct Evidence {
  Summary x, y;
  CountTable counts;
};

struct Hypothesis {
  Test test = Test::T;
  Alternative alternative = Alternative::TwoSided;
  double alpha = 0.05;
  // The mean, difference of means, proportion, variance or ratio of variances that H₀ claims.
  double value = 0;
  // For Z. Where it is not known, the sample's deviation stands in.
  double knownDeviation = NAN;
  // For GoodnessOfFit, in any scale.
  CountTable shares;
  // How many parameters of those shares were estimated from the counts.
  double fitted = 0;
};

// Whatever the evidence leaves undefined is NaN.
struct Outcome {
  double statistic = NAN;
  double pValue = NAN;
  NullLaw law;
  Acceptance acceptance{NAN, NAN};
  // With counts, these are about the share of the first cell in its row.
  double estimate = NAN;
  double standardError = NAN;
  double low = NAN;
  double high = NAN;

  bool isDefined() const { return !std::isnan(statistic); }
  bool rejects() const { return acceptance.rejects(statistic); }
};

// The deviation of one value, as a test of means takes it.
double deviationOf(const Hypothesis& hypothesis, const Evidence& evidence);

CountTable expectedCounts(const Hypothesis& hypothesis, const CountTable& observed);

// Critical values are dear, so those of an earlier outcome are reused where its law is the same.
Outcome perform(const Hypothesis& hypothesis, const Evidence& evidence,
                const Outcome& earlier = {});

}  // namespace converge::inference
