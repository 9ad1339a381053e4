#include "numerics/inference/design.h"

#include <algorithm>
#include <cmath>

#include "numerics/inference/draws.h"
#include "numerics/statistics/distributions.h"
#include "numerics/statistics/test_distributions.h"

namespace converge::inference {
namespace {

// P(T > t) for t ≥ 0. Boost's series is slow where the shift dwarfs the numerator's own scatter.
double shiftedStudentTail(double t, double degrees, double shift) {
  if (shift < -40 || std::isinf(t)) return 0;
  if (shift > 1000) return chiSquaredLowerTail(degrees * std::pow(shift / t, 2), degrees);
  return noncentralStudentUpperTail(t, degrees, shift);
}

// In a normal sample, the mean and the variance are independent.
Summary drawSummary(double n, double mean, double deviation, Random& random) {
  return {n, mean + deviation / std::sqrt(n) * random.normal(),
          deviation * std::sqrt(drawChiSquared(n - 1, random) / (n - 1))};
}

// Counts that agree exactly with H₀ show no direction, so their first cells are made to.
CountTable nudged(CountTable counts) {
  counts.cells[0] += 0.5;
  counts.cells[1] -= 0.5;
  if (counts.rows() > 1) {
    counts.cells[counts.columns] -= 0.5;
    counts.cells[counts.columns + 1] += 0.5;
  }
  return counts;
}

}  // namespace

Design::Design(const Hypothesis& hypothesis, const Evidence& evidence)
    : hypothesis_(hypothesis), evidence_(evidence) {
  if (!isAboutCounts(hypothesis.test)) return;
  const auto expected = expectedCounts(hypothesis, evidence.counts);
  const bool agrees = pearsonStatistic(evidence.counts, expected) < 1e-12;
  nullShares_ = expected.scaledTo(1);
  departure_ = (agrees ? nudged(evidence.counts) : evidence.counts).scaledTo(1);
  const double w = std::sqrt(pearsonStatistic(departure_, nullShares_));
  for (std::size_t i = 0; i < departure_.cells.size(); ++i) {
    departure_.cells[i] = (departure_.cells[i] - nullShares_.cells[i]) / w;
  }
}

double Design::leastTruth() const {
  const auto test = hypothesis_.test;
  return isAboutCounts(test) || isAboutSpread(test) || test == Test::Proportion ? 0 : -INFINITY;
}

double Design::greatestTruth() const {
  double greatest = hypothesis_.test == Test::Proportion ? 1 : INFINITY;
  for (std::size_t i = 0; i < departure_.cells.size(); ++i) {
    if (departure_.cells[i] >= 0) continue;
    greatest = std::min(greatest, -nullShares_.cells[i] / departure_.cells[i]);
  }
  return greatest;
}

double Design::truthAtEffect(double effect) const {
  if (isAboutSpread(hypothesis_.test)) return hypothesis_.value * std::pow(4, effect);
  const double unit = isAboutCounts(hypothesis_.test) ? 0.6 : deviationOf(hypothesis_, evidence_);
  return std::clamp(hypothesis_.value + effect * unit, leastTruth(), greatestTruth());
}

CountTable Design::probabilities(double truth) const {
  CountTable shares = nullShares_;
  for (std::size_t i = 0; i < shares.cells.size(); ++i) {
    shares.cells[i] = std::max(shares.cells[i] + truth * departure_.cells[i], 0.0);
  }
  return shares;
}

double Design::estimand(double truth) const {
  if (!isAboutCounts(hypothesis_.test)) return truth;
  const auto shares = probabilities(truth);
  return shares.cells[0] / shares.rowTotals()[0];
}

double Design::size() const {
  return isAboutCounts(hypothesis_.test) ? evidence_.counts.total() : evidence_.x.n;
}

double Design::power(double truth, double size) const {
  Evidence resized = evidence_;
  resized.x.n = size;
  if (comparesTwo(hypothesis_.test)) resized.y.n = std::ceil(evidence_.y.n * size / evidence_.x.n);
  if (hypothesis_.test == Test::Pooled) {
    // Other sizes would weigh the two deviations differently, and so change the effect's size.
    resized.x.deviation = resized.y.deviation = deviationOf(hypothesis_, evidence_);
  }
  const auto outcome = perform(hypothesis_, resized);
  if (!outcome.isDefined()) return NAN;
  const auto& law = outcome.law;
  const auto [low, high] = outcome.acceptance;

  if (isAboutCounts(hypothesis_.test)) {
    const double noncentrality = size * truth * truth;
    return noncentrality > 1e5 ? 1
                               : noncentralChiSquaredUpperTail(high, law.degrees, noncentrality);
  }
  if (isAboutSpread(hypothesis_.test)) {
    const double stretch = truth / hypothesis_.value;
    return law.lowerTail(low / stretch) + law.upperTail(high / stretch);
  }
  const double shift = (truth - hypothesis_.value) / outcome.standardError;
  if (law.family == NullLaw::Family::Student) {
    return shiftedStudentTail(high, law.degrees, shift) +
           shiftedStudentTail(-low, law.degrees, -shift);
  }
  const double scatter = hypothesis_.test == Test::Proportion
                             ? std::sqrt(truth * (1 - truth)) / deviationOf(hypothesis_, evidence_)
                             : 1;
  return normalUpperTail((high - shift) / scatter) + normalUpperTail((shift - low) / scatter);
}

double Design::sizeFor(double truth, double wantedPower) const {
  double tooFew = 0;
  double enough = 1;
  while (!(power(truth, enough) >= wantedPower)) {
    if (enough > 1e9) return NAN;
    tooFew = enough;
    enough *= 2;
  }
  while (enough - tooFew > 1) {
    const double middle = std::floor((tooFew + enough) / 2);
    (power(truth, middle) >= wantedPower ? enough : tooFew) = middle;
  }
  return enough;
}

Evidence Design::simulate(double truth, Random& random) const {
  const auto& [x, y, counts] = evidence_;
  const auto test = hypothesis_.test;
  if (isAboutCounts(test)) return {.counts = drawMultinomial(size(), probabilities(truth), random)};
  if (test == Test::Proportion) return {{x.n, drawBinomial(x.n, truth, random) / x.n}};

  const double common = deviationOf(hypothesis_, evidence_);
  const auto ownOrCommon = [&](const Summary& sample) {
    return comparesTwo(test) && sample.n > 1 ? sample.deviation : common;
  };
  const bool spread = isAboutSpread(test);
  Evidence drawn{drawSummary(x.n, truth, spread ? std::sqrt(truth) : ownOrCommon(x), random)};
  if (comparesTwo(test)) drawn.y = drawSummary(y.n, 0, spread ? 1 : ownOrCommon(y), random);
  return drawn;
}

}  // namespace converge::inference
