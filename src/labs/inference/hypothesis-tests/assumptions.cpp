#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/inference/hypothesis-tests/question.h"

namespace converge::hypothesis_tests {
namespace {

Notice whyUndefined(const Question& question) {
  const auto& [x, y, counts] = question.evidence;
  const bool two = comparesTwo(question.test());
  if (isAboutCounts(question.test())) {
    return {"one-category", "With a single category there is nothing to compare.", true};
  }
  if (x.deviation != 0 && (!two || y.deviation != 0)) {
    return {"too-few-values", "A variance cannot be estimated from a single value.", true};
  }
  Names constant;
  if (x.deviation == 0) constant.push_back(question.samples[0].name);
  if (two && y.deviation == 0) constant.push_back(question.samples[1].name);
  return {"no-variance",
          "There is no variance in " + formatList(constant) +
              ", so the statistic, the p-value and the interval are undefined.",
          true};
}

void checkExpected(const Numbers& expected, Notices& notices) {
  const auto small = std::ranges::count_if(expected, [](double count) { return count < 5; });
  if (small == 0) return;
  notices.push_back({"small-expected-counts",
                     "Expected counts below 5: " + formatCount(small) + " of " +
                         formatCount(expected.size()) + ", the least being " +
                         formatNumber(std::ranges::min(expected)) +
                         ". The p-value rests on large counts, so it is only rough.",
                     true});
}

void checkTable(const Question& question, Notices& notices) {
  const auto& counts = question.evidence.counts;
  checkExpected(expectedCounts(question.hypothesis, counts).cells, notices);
  if (counts.lastRowIsTotal() || counts.lastColumnIsTotal()) {
    notices.push_back({"totals-included",
                       "The last category equals the sum of the others. If it is a total, leave it "
                       "out: it has been tested as a category.",
                       counts.cells.size() > 3});
  }
  if (question.hypothesis.alternative != Alternative::TwoSided) {
    notices.push_back({"alternative-unused",
                       "A χ² test of counts has no side to choose: a departure in any direction "
                       "raises χ², so its upper tail is used."});
  }
}

// Skewness spoils a test of means until n is large. Heavy tails spoil one of variances at any n.
void checkShape(const Sample& sample, const Summary& summary, bool spread, Notices& notices) {
  if (sample.values.size() < 5 || !(summary.deviation > 0)) return;
  const double n = summary.n;
  const double scale = summary.deviation * std::sqrt((n - 1) / n);
  double skewness = 0;
  double excess = -3;
  for (const double value : sample.values) {
    const double z = (value - summary.mean) / scale;
    skewness += z * z * z / n;
    excess += z * z * z * z / n;
  }
  const bool skewed =
      std::abs(skewness) > 2.5 * std::sqrt(6 / (n + 6)) && n < 28 + 25 * skewness * skewness;
  const bool tailed = spread && std::abs(excess) > std::max(0.5, 2.5 * std::sqrt(24 / n));
  if (!skewed && !tailed) return;
  notices.push_back({"not-normal",
                     "The test assumes normal values, but " + sample.name + " has skewness " +
                         formatNumber(skewness, 2) + " and excess kurtosis " +
                         formatNumber(excess, 2) + ". Its p-value may be off.",
                     true});
}

void checkSamples(const Question& question, Notices& notices) {
  const auto& [x, y, counts] = question.evidence;
  const auto test = question.test();
  checkShape(question.samples[0], x, isAboutSpread(test), notices);
  checkShape(question.samples[1], y, isAboutSpread(test), notices);
  if (test == Test::Z && std::isnan(question.hypothesis.knownDeviation)) {
    notices.push_back({"sigma-estimated",
                       "No known σ is given, so the sample's deviation stands in. That makes p "
                       "too small in a small sample, which the t test allows for.",
                       x.n < 30});
  }
  if (x.deviation == 0 || (comparesTwo(test) && y.deviation == 0)) {
    notices.push_back({"constant-sample",
                       "All values of " + question.samples[x.deviation == 0 ? 0 : 1].name +
                           " are equal, which normal values never are. Were they rounded?",
                       true});
  }
  if (test == Test::Pooled && (x.deviation > 2 * y.deviation || y.deviation > 2 * x.deviation)) {
    notices.push_back({"unequal-variances",
                       "The pooled test assumes one variance, but the deviations are " +
                           formatNumber(x.deviation) + " and " + formatNumber(y.deviation) +
                           ". Use Welch's test.",
                       true});
  }
}

}  // namespace

Notices assumptionNotices(const Question& question, const Outcome& outcome) {
  if (!outcome.isDefined()) return {whyUndefined(question)};
  Notices notices;
  if (isAboutCounts(question.test())) {
    checkTable(question, notices);
  } else if (question.test() == Test::Proportion) {
    const double n = question.evidence.x.n;
    checkExpected({n * question.hypothesis.value, n - n * question.hypothesis.value}, notices);
  } else {
    checkSamples(question, notices);
  }
  if (outcome.pValue <= kLeastExactP) {
    notices.push_back(
        {"p-underflow", "The p-value is below 10⁻²⁴⁰, where it may lose its digits or show as 0."});
  }
  return notices;
}

}  // namespace converge::hypothesis_tests
