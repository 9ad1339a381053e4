#include <algorithm>
#include <cmath>
#include <numeric>

#include "lab/wording.h"
#include "labs/inference/hypothesis-tests/study.h"
#include "labs/shared/graphed_function.h"
#include "labs/shared/law_plots.h"

namespace converge::hypothesis_tests {
namespace {

constexpr Interval kRates{0, 1.04};
constexpr Interval kPowers{0, 1.18};

std::string estimandName(const Question& question) {
  const auto test = question.test();
  if (isAboutCounts(test)) return "share of " + quoted(question.cellName(0));
  if (isAboutSpread(test)) return test == Test::F ? "ratio of variances" : "variance";
  if (test == Test::Proportion) return "proportion";
  return comparesTwo(test) ? "difference of means" : question.paired ? "mean difference" : "mean";
}

// The values of the statistic that are less extreme than the one observed.
Acceptance lessExtreme(const Analysis& analysis) {
  const auto& outcome = analysis.outcome;
  const auto& law = outcome.law;
  const auto side = isAboutCounts(analysis.question.test())
                        ? Alternative::Greater
                        : analysis.question.hypothesis.alternative;
  if (side == Alternative::Less) return {outcome.statistic, INFINITY};
  if (side == Alternative::Greater) return {-INFINITY, outcome.statistic};
  if (outcome.pValue < 1e-12) return {-INFINITY, INFINITY};
  return law.acceptance(outcome.pValue, side);
}

Figure nullFigure(const Analysis& analysis, const Repeats& repeats) {
  const auto& outcome = analysis.outcome;
  const auto [low, high] = analysis.shownStatistics;
  const Graphed density = [&](double x) { return outcome.law.density(x); };
  const auto curve = graphOf(density, {low, high}, 241);
  // A pole at zero is cut off.
  const double top = 1.3 * *std::max_element(curve.y.begin() + 3, curve.y.end());
  const Graphed capped = [&](double x) { return std::fmin(density(x), 2 * top); };
  const auto inner = lessExtreme(analysis);
  const std::string symbol = statisticSymbol(outcome.law);
  const double place =
      std::clamp(outcome.statistic, low + (high - low) / 200, high - (high - low) / 200);
  const bool beyond = outcome.statistic < low || outcome.statistic > high;

  Figure figure{.id = "null",
                .title = "The statistic if H₀ were true",
                .description =
                    "The null distribution, with the p-value as the area beyond the observed "
                    "statistic, and the statistics of simulated experiments with and without an "
                    "effect.",
                .x = {symbol, analysis.shownStatistics},
                .y = {"density", Interval{0, top}}};
  auto& layers = figure.layers;
  for (const Interval rejected :
       {Interval{low, outcome.acceptance.low}, {outcome.acceptance.high, high}}) {
    if (rejected.low < rejected.high)
      layers.push_back({"", Span{rejected, "reject H₀"}, {Ink::Muted}});
  }
  const Style tail{.ink = Ink::Red, .opacity = 0.6F};
  layers.push_back({"p-value", areaUnder(capped, {low, std::min(inner.low, high)}), tail});
  layers.push_back({"", areaUnder(capped, {std::max(inner.high, low), high}), tail});
  if (analysis.isRepeatable()) {
    layers.push_back({"simulated effect",
                      probability::histogramOutline(repeats.underTruth),
                      {Ink::Green, 1.5F}});
    layers.push_back(
        {"simulated H₀", probability::histogramOutline(repeats.underNull), {Ink::Blue, 1.5F}});
  }
  layers.push_back({"null law", curve, {.ink = Ink::Text, .theory = true}});
  layers.push_back(
      {symbol + " = " + formatNumber(outcome.statistic) + (beyond ? ", off scale" : ""),
       Rule{beyond ? place : outcome.statistic, true},
       {Ink::Red}});
  return figure;
}

Figure intervalsFigure(const Analysis& analysis, const Repeats& repeats) {
  const auto& design = *analysis.design;
  const auto test = analysis.question.test();
  const double estimand = design.estimand(analysis.truth);
  const double reach = 6.5 * analysis.outcome.standardError;
  Interval range{estimand - reach, estimand + reach};
  if (isAboutSpread(test)) {
    const auto& law = analysis.outcome.law;
    const double factor = law.upperQuantile(0.005) / law.lowerQuantile(0.005);
    range = {estimand / factor, estimand * factor};
  } else if (isAboutCounts(test) || test == Test::Proportion) {
    const double n =
        isAboutCounts(test) ? analysis.question.evidence.counts.rowTotals()[0] : design.size();
    range = {wilsonBound(estimand, n, 6), wilsonBound(estimand, n, -6)};
  }
  Line covering, missing;
  Points estimates{.radius = 1.5F};
  for (const auto& outcome : repeats.latest) {
    auto& line = outcome.low <= estimand && estimand <= outcome.high ? covering : missing;
    const auto place = static_cast<double>(estimates.x.size() + 1);
    line.x.insert(line.x.end(), {place, place, NAN});
    line.y.insert(line.y.end(),
                  {std::max(outcome.low, range.low), std::min(outcome.high, range.high), NAN});
    estimates.x.push_back(place);
    estimates.y.push_back(outcome.estimate);
  }
  return {.id = "intervals",
          .title = "Intervals of simulated experiments",
          .description =
              "The confidence intervals of the latest experiments, and the true value "
              "that most of them cover.",
          .x = {"latest experiments", Interval{0, Repeats::kIntervalsKept + 1}},
          .y = {estimandName(analysis.question), range, isAboutSpread(test)},
          .layers = {{"covers", covering},
                     {"misses", missing, {Ink::Orange, 3}},
                     {"", estimates, {Ink::Text}},
                     {"supposed truth", Rule{estimand}, {.ink = Ink::Text, .theory = true}}}};
}

Figure ratesFigure(const Analysis& analysis, const Repeats& repeats) {
  using Rates = Repeats::Rates;
  const double alpha = analysis.question.hypothesis.alpha;
  Figure figure{.id = "rates",
                .title = "Rates over the repeats",
                .description =
                    "How often intervals cover, the effect is detected, and a true H₀ "
                    "is rejected, each beside its theory.",
                .x = {.label = "experiments", .integer = true},
                .y = {"rate", kRates}};
  const auto add = [&](const char* name, double Rates::* rate, double theory, Ink ink) {
    figure.layers.push_back({name, Line{repeats.rates.steps(), repeats.rates.series(rate)}, {ink}});
    figure.layers.push_back({"", Rule{theory}, {.ink = ink, .width = 1.5F, .theory = true}});
  };
  add("coverage", &Rates::coverage, 1 - alpha, Ink::Violet);
  add("power", &Rates::detections, analysis.power, Ink::Green);
  add("type I errors", &Rates::falseAlarms, alpha, Ink::Blue);
  return figure;
}

Figure powerFigure(const Analysis& analysis) {
  const auto& question = analysis.question;
  return {.id = "power",
          .title = "Power against the truth",
          .description =
              "The chance of rejecting H₀ at the present sample size, for each value "
              "that might be true.",
          .hint = "Drag the true value.",
          .x = {.label = isAboutCounts(question.test()) ? "effect size w"
                                                        : "true " + estimandName(question),
                .log = isAboutSpread(question.test())},
          .y = {"power", kPowers},
          .layers = {
              {"", analysis.powerByTruth, {.ink = Ink::Green, .theory = true}},
              {"", Rule{question.hypothesis.value, true, "H₀"}, {Ink::Muted, 1}},
              {"", Handle{analysis.truth, analysis.power, "true_value", "truth"}, {Ink::Green}}}};
}

Figure sizeFigure(const Analysis& analysis) {
  return {.id = "sample-size",
          .title = "Power against sample size",
          .description =
              "The chance of detecting the true value's effect as the sample grows, "
              "with the present size and the size needed.",
          .x = {.label = comparesTwo(analysis.question.test()) ? "size of the first sample" : "n",
                .log = true},
          .y = {"power", kPowers},
          .layers = {{"", analysis.powerBySize, {.ink = Ink::Green, .theory = true}},
                     {"", Rule{analysis.wantedPower, false, "wanted"}, {Ink::Muted, 1}},
                     {"now",
                      Points{.x = {analysis.design->size()}, .y = {analysis.power}, .radius = 5},
                      {Ink::Green}},
                     {"needed",
                      Points{.x = {analysis.neededSize}, .y = {analysis.wantedPower}, .radius = 5},
                      {Ink::Orange}}}};
}

Figure countsFigure(const Names& names, const Numbers& observed, const Numbers& expected) {
  Numbers places(names.size());
  std::iota(places.begin(), places.end(), 0);
  return {.id = "data",
          .title = "The counts",
          .description = "The count of each category, and the count that H₀ expects.",
          .x = {"count"},
          .y = {.categories = names},
          .layers = {{"observed", Bars{places, observed, 0.7, true}},
                     {"expected",
                      Points{.x = expected, .y = places, .radius = 5, .shape = Shape::Diamond},
                      {Ink::Text}}}};
}

Figure samplesFigure(const Question& question) {
  constexpr std::size_t kMostShown = 1000;
  Names names;
  Points points{.radius = 2.5F};
  ErrorBars summaries;
  for (const auto& summary : {question.evidence.x, question.evidence.y}) {
    if (summary.n == 0) continue;
    const auto place = static_cast<double>(names.size());
    const auto& sample = question.samples[names.size()];
    names.push_back(sample.name);
    for (std::size_t i = 0; i < sample.values.size(); i += 1 + sample.values.size() / kMostShown) {
      points.x.push_back(place - 0.35 + 0.25 * std::fmod(0.618034 * static_cast<double>(i), 1));
      points.y.push_back(sample.values[i]);
      points.rows.push_back(sample.rows[i]);
    }
    summaries.x.push_back(place);
    summaries.y.push_back(std::isnan(summary.mean) ? 0 : summary.mean);
    summaries.error.push_back(std::isnan(summary.deviation) ? 0 : summary.deviation);
  }
  return {
      .id = "data",
      .title = "The data",
      .description =
          "Each sample's mean and standard deviation, beside its values where "
          "these are known.",
      .x = {.range = Interval{-0.6, static_cast<double>(names.size()) - 0.4}, .categories = names},
      .y = {std::isnan(question.evidence.x.mean) ? "distance from the mean" : question.quantity},
      .layers = {{"", points, {.opacity = 0.6F}}, {"mean ± deviation", summaries, {Ink::Text}}}};
}

Figure dataFigure(const Question& question) {
  const auto& [x, y, counts] = question.evidence;
  if (question.test() == Test::Proportion) {
    const auto split = [&](double share) { return Numbers{x.n * share, x.n * (1 - share)}; };
    return countsFigure({"successes", "failures"}, split(x.mean), split(question.hypothesis.value));
  }
  if (!isAboutCounts(question.test())) return samplesFigure(question);
  Names names(counts.cells.size());
  for (std::size_t cell = 0; cell < names.size(); ++cell) names[cell] = question.cellName(cell);
  return countsFigure(names, counts.cells, expectedCounts(question.hypothesis, counts).cells);
}

}  // namespace

std::vector<Figure> figuresOf(const Analysis& analysis, const Repeats& repeats) {
  const auto& question = analysis.question;
  auto data = dataFigure(question);
  if (!analysis.design) return {data};
  if (!analysis.isRepeatable()) return {nullFigure(analysis, repeats), data, powerFigure(analysis)};
  std::vector figures{nullFigure(analysis, repeats), intervalsFigure(analysis, repeats),
                      ratesFigure(analysis, repeats), powerFigure(analysis), sizeFigure(analysis)};
  // Values and counts matter more than their simulated repeats, and a typed summary less.
  const bool onlySummary = question.samples[0].values.empty() && !isAboutCounts(question.test());
  figures.insert(figures.begin() + (onlySummary ? 3 : 1), std::move(data));
  return figures;
}

}  // namespace converge::hypothesis_tests
