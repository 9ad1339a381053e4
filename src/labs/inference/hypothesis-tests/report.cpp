#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/inference/hypothesis-tests/study.h"
#include "numerics/statistics/distributions.h"

namespace converge::hypothesis_tests {
namespace {

const char* testName(const Question& question) {
  constexpr const char* kNames[] = {
      "z test",        "z test of a proportion", "One-sample t test",
      "Pooled t test", "Welch's t test",         "χ² test of a variance",
      "F test",        "χ² goodness of fit",     "χ² test of independence"};
  return question.paired ? "Paired t test" : kNames[static_cast<int>(question.test())];
}

// What there is evidence for, if H₀ is rejected.
std::string claimOf(const Question& question) {
  if (question.test() == Test::GoodnessOfFit) return "the counts depart from " + question.subject;
  if (question.test() == Test::Independence) return question.subject + " are associated";
  constexpr const char* kRelations[] = {" differs from ", " is below ", " is above "};
  return question.subject + kRelations[static_cast<int>(question.hypothesis.alternative)] +
         formatNumber(question.hypothesis.value, 15);
}

std::string confidenceOf(const Question& question) {
  return formatPercent(1 - question.hypothesis.alpha, 10);
}

std::string intervalText(const Question& question, const Outcome& outcome) {
  const double reach = std::fmin(outcome.estimate - outcome.low, outcome.high - outcome.estimate);
  const auto end = [&](double value) { return formatWithin(value, std::abs(reach) / 10); };
  return " The " + confidenceOf(question) + " confidence interval runs from " + end(outcome.low) +
         " to " + end(outcome.high) + ".";
}

std::string conclusionOf(const Question& question, const Outcome& outcome) {
  const std::string name = testName(question);
  if (!outcome.isDefined()) return name + ": the statistic is undefined, so nothing is concluded.";
  const auto level = " at the " + formatPercent(question.hypothesis.alpha, 6) + " level: ";
  return name + ": " + statisticSymbol(outcome.law) + " = " + formatNumber(outcome.statistic, 4) +
         (outcome.pValue > kLeastExactP ? ", p = " + formatNumber(outcome.pValue)
                                        : ", p < 10⁻²⁴⁰") +
         (outcome.rejects()
              ? ". H₀ is rejected" + level + "there is evidence that "
              : ". H₀ is not rejected" + level + "there is too little evidence that ") +
         claimOf(question) + "." +
         (isAboutCounts(question.test()) ? "" : intervalText(question, outcome));
}

class MetricList {
 public:
  void show(const char* key, const std::string& label, double value, const char* help) {
    metrics.push_back({key, label, value, help});
  }
  void keep(const std::string& key, const std::string& label, double value, const char* help) {
    metrics.push_back({.key = key, .label = label, .value = value, .help = help, .quiet = true});
  }
  void showRate(const std::string& key, const std::string& label, const Tally& tally,
                double predicted, const char* help) {
    metrics.push_back({key, label, tally.rate(), help, tally.error(), true});
    keep(key + "_error", label + ", error", tally.error(), "Its standard error.");
    keep("predicted_" + key, label + ", in theory", predicted, "By the test's own assumptions.");
  }

  std::vector<Metric> metrics;
};

void addEstimates(const Question& question, const Outcome& outcome, MetricList& list) {
  list.keep("estimate", "Estimate", outcome.estimate, "Of what H₀ is about.");
  list.keep("ci_low", "Interval, from", outcome.low, "Unbounded where only one side is tested.");
  list.keep("ci_high", "Interval, to", outcome.high, "Unbounded where only one side is tested.");
  if (isAboutSpread(question.test())) {
    list.keep("sd_low", "Deviation, from", std::sqrt(outcome.low), "The root of ci_low.");
    list.keep("sd_high", "Deviation, to", std::sqrt(outcome.high), "The root of ci_high.");
    return;
  }
  const auto cutoff = [&](double critical) {
    return question.hypothesis.value + critical * outcome.standardError;
  };
  list.keep("standard_error", "Standard error", outcome.standardError, "The statistic's divisor.");
  list.keep("cutoff_low", "Lower cut-off", cutoff(outcome.acceptance.low),
            "An estimate below it rejects H₀.");
  list.keep("cutoff_high", "Upper cut-off", cutoff(outcome.acceptance.high),
            "An estimate above it rejects H₀.");
}

void addTest(const Question& question, const Outcome& outcome, MetricList& list) {
  const auto& law = outcome.law;
  const bool normal = law.family == NullLaw::Family::Normal;
  list.show("statistic", "Statistic", outcome.statistic, "How far the data lies from H₀.");
  list.show("p_value", "p-value", outcome.pValue,
            "The chance of a statistic at least this extreme if H₀ is true. It is not the chance "
            "that H₀ is true.");
  list.show("df", "Degrees of freedom", normal ? NAN : law.degrees, "For F, of the numerator.");
  list.metrics.back().quiet = normal;
  if (question.test() == Test::F) {
    list.show("df_denominator", "Denominator's degrees", law.denominatorDegrees,
              "The size of the second sample, less 1.");
  }
  list.keep("critical_low", "Lower critical value", outcome.acceptance.low,
            "A statistic below it rejects H₀.");
  list.keep("critical_high", "Upper critical value", outcome.acceptance.high,
            "A statistic above it rejects H₀.");
  if (!isAboutCounts(question.test())) return addEstimates(question, outcome, list);

  const auto& counts = question.evidence.counts;
  if (counts.rows() != 2 || counts.columns != 2) return;
  list.show("yates_p_value", "p-value by Yates",
            law.upperTail(pearsonStatistic(counts, counts.independent(), 0.5)),
            "With the continuity correction that SciPy and R apply to a 2 × 2 table by default.");
}

void addRepeats(const Analysis& analysis, const Repeats& repeats, MetricList& list) {
  const double alpha = analysis.question.hypothesis.alpha;
  const auto& [hits, trials] = repeats.detections;
  list.showRate("type_one_rate", "Type I errors", repeats.falseAlarms, alpha,
                "How often simulated experiments reject a true H₀. It should be α.");
  list.showRate("type_two_rate", "Type II errors", {trials - hits, trials}, 1 - analysis.power,
                "How often they miss the true value's effect: 100 % less the power.");
  list.showRate("coverage", "Intervals covering", repeats.coverage, 1 - alpha,
                "How often their intervals hold the true value. It should be 1 − α.");
  list.keep("power", "Power", repeats.detections.rate(), "How often they detect the effect.");
  list.keep("power_error", "Power, error", repeats.detections.error(), "Its standard error.");
}

void addDesign(const Analysis& analysis, MetricList& list) {
  list.keep("predicted_power", "Power, in theory", analysis.power, "At the true value.");
  list.keep(
      "true_value", "Supposed truth", analysis.truth,
      "The true value of the simulated experiments: a medium effect, unless you choose another.");
  const double effect = std::abs(analysis.truth - analysis.question.hypothesis.value);
  const std::string size = comparesTwo(analysis.question.test()) ? "n₁" : "n";
  list.show("needed_n",
            size + " to detect " + (isAboutCounts(analysis.question.test()) ? "w = " : "") +
                formatWithin(analysis.truth, effect),
            analysis.neededSize,
            "The sample size with the wanted power at the supposed truth. Of two samples it is the "
            "first's, and the second keeps its ratio.");
}

ResultTable countsTable(const Question& question) {
  const auto& counts = question.evidence.counts;
  const auto expected = expectedCounts(question.hypothesis, counts).cells;
  const auto totals = counts.rowTotals();
  const double z = normalQuantile(question.hypothesis.alpha / 2);
  Names names;
  Numbers residuals, shares, lows, highs;
  for (std::size_t i = 0; i < counts.cells.size(); ++i) {
    const double n = totals[i / counts.columns];
    names.push_back(question.cellName(i));
    residuals.push_back((counts.cells[i] - expected[i]) / std::sqrt(expected[i]));
    shares.push_back(counts.cells[i] / n);
    lows.push_back(wilsonBound(shares.back(), n, -z));
    highs.push_back(wilsonBound(shares.back(), n, z));
  }
  return {"counts",
          "Counts, with a " + confidenceOf(question) + " interval for each share",
          {{"category", "Category", names},
           {"observed", "Observed", counts.cells},
           {"expected", "Expected", expected},
           {"residual", "(O − E)/√E", residuals},
           {"share", counts.rows() > 1 ? "Share of its row" : "Share", shares},
           {"low", "From", lows},
           {"high", "To", highs}}};
}

ResultTable samplesTable(const Question& question) {
  Names names;
  Numbers sizes, means, deviations;
  for (const auto& sample : {question.evidence.x, question.evidence.y}) {
    if (sample.n == 0) continue;
    names.push_back(question.samples[names.size()].name);
    sizes.push_back(sample.n);
    means.push_back(sample.mean);
    deviations.push_back(sample.deviation);
  }
  ResultTable table{"samples", "Samples", {{"sample", "Sample", names}, {"n", "n", sizes}}};
  if (!std::isnan(means[0])) table.columns.push_back({"mean", "Mean", means});
  if (!std::isnan(deviations[0])) table.columns.push_back({"sd", "Deviation (n − 1)", deviations});
  return table;
}

}  // namespace

const char* statisticSymbol(const NullLaw& law) {
  constexpr const char* kSymbols[] = {"z", "t", "χ²", "F"};
  return kSymbols[static_cast<int>(law.family)];
}

Report reportOf(const Analysis& analysis, const Repeats& repeats) {
  const auto& question = analysis.question;
  MetricList list;
  addTest(question, analysis.outcome, list);
  Report report{conclusionOf(question, analysis.outcome), {}, question.notices, question.hints};
  if (std::ranges::any_of(report.notices, &Notice::warning)) {
    report.sentence += " Read the warning before you rely on this.";
  }
  if (analysis.isRepeatable()) addRepeats(analysis, repeats, list);
  if (analysis.design) {
    addDesign(analysis, list);
    report.hints.push_back({"true_value", Numbers{analysis.truth}});
  }
  if (analysis.design && std::isnan(analysis.neededSize)) {
    report.notices.push_back({"power-out-of-reach",
                              "No sample size gives the wanted power: the true value is too near "
                              "H₀, or on the side that is not tested."});
  }
  report.metrics = std::move(list.metrics);
  return report;
}

std::vector<ResultTable> tablesOf(const Analysis& analysis) {
  const auto& question = analysis.question;
  if (isAboutCounts(question.test())) return {countsTable(question)};
  const auto& outcome = analysis.outcome;
  ResultTable interval{"interval",
                       confidenceOf(question) + " confidence interval",
                       {{"quantity", "Of", Names{question.subject}},
                        {"estimate", "Estimate", Numbers{outcome.estimate}},
                        {"low", "From", Numbers{outcome.low}},
                        {"high", "To", Numbers{outcome.high}}}};
  if (isAboutSpread(question.test())) {
    std::get<Names>(interval.columns[0].values).emplace_back("its square root");
    for (std::size_t i = 1; i < interval.columns.size(); ++i) {
      auto& values = std::get<Numbers>(interval.columns[i].values);
      values.push_back(std::sqrt(values[0]));
    }
  }
  return {interval, samplesTable(question)};
}

}  // namespace converge::hypothesis_tests
