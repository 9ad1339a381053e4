#include "labs/inference/hypothesis-tests/study.h"

#include <algorithm>
#include <cmath>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/graphed_function.h"

namespace converge::hypothesis_tests {
namespace {

constexpr std::size_t kBins = 56;

double truthOf(const Analysis& analysis, const Settings& settings) {
  const auto& design = *analysis.design;
  const auto& hypothesis = analysis.question.hypothesis;
  const double typed = singleNumber(settings, "true_value");
  if (std::isnan(typed)) {
    const bool seenBelow = hypothesis.alternative == Alternative::TwoSided &&
                           analysis.outcome.estimate < hypothesis.value;
    const bool down = (seenBelow || hypothesis.alternative == Alternative::Less) &&
                      !isAboutCounts(hypothesis.test);
    const double medium = hypothesis.test == Test::Proportion ? 0.3 : 0.5;
    return design.truthAtEffect(down ? -medium : medium);
  }
  const bool noSpread = isAboutSpread(hypothesis.test) && typed == 0;
  if (typed >= design.leastTruth() && typed <= design.greatestTruth() && !noSpread) return typed;
  throw InputError("For this test the true value must lie between " +
                   formatNumber(design.leastTruth()) + " and " +
                   formatNumber(design.greatestTruth()) + ".");
}

// The bulk of the law and its critical values, and the statistic too unless it is far out.
Interval rangeAround(const Outcome& outcome, double alpha) {
  const auto& law = outcome.law;
  const double tail = std::min(alpha / 4, 0.01);
  Interval range{law.lowerQuantile(tail), law.upperQuantile(tail)};
  const double margin = 0.25 * (range.high - range.low);
  const double place =
      std::clamp(outcome.statistic, range.low - 3 * margin, range.high + 3 * margin);
  const bool reachable = place == outcome.statistic;
  range.low = std::min(range.low - margin, reachable ? place - margin / 2 : INFINITY);
  range.high = std::max(range.high + margin, reachable ? place + margin / 2 : -INFINITY);
  if (!law.isSymmetric()) range.low = std::max(range.low, 0.0);
  return range;
}

// Successes are whole, so each bin of a proportion's z holds equally many counts, and no comb
// appears.
Histogram binsFor(const Analysis& analysis) {
  const auto [low, high] = analysis.shownStatistics;
  if (analysis.question.test() != Test::Proportion) return {low, high, kBins};
  const double spacing = 1 / (analysis.question.evidence.x.n * analysis.outcome.standardError);
  const double width = spacing * std::ceil((high - low) / kBins / spacing);
  const double edge = analysis.outcome.statistic - spacing / 2;
  const double first = edge + width * std::floor((low - edge) / width);
  const double bins = std::ceil((high - first) / width);
  return {first, first + bins * width, static_cast<std::size_t>(bins)};
}

void drawPowerCurves(Analysis& analysis) {
  const auto& design = *analysis.design;
  const double n = design.size();
  const auto& evidence = analysis.question.evidence;
  const auto test = analysis.question.test();
  const double reach = isAboutCounts(test)
                           ? 9 * std::pow(analysis.outcome.law.degrees, 0.15) / std::sqrt(n)
                       : comparesTwo(test) ? 5 * std::sqrt(1 / n + 1 / evidence.y.n)
                                           : 5 / std::sqrt(n);
  analysis.powerByTruth = graphOf([&](double truth) { return design.power(truth, n); },
                                  {std::min(design.truthAtEffect(-reach), analysis.truth),
                                   std::max(design.truthAtEffect(reach), analysis.truth)},
                                  61, isAboutSpread(test));
  analysis.powerBySize =
      graphOf([&](double size) { return design.power(analysis.truth, std::round(size)); },
              {2, 3 * std::fmax(n, analysis.neededSize)}, 31, true);
  for (double& size : analysis.powerBySize.x) size = std::round(size);
}

class TestingLab : public CopyableLab<TestingLab> {
 public:
  explicit TestingLab(const Inputs& inputs)
      : analysis_(std::make_shared<const Analysis>(inputs)),
        repeats_(*analysis_, inputs.seed),
        length_(inputs.settings.integer("repeats")) {}

  void step() override { repeats_.step(*analysis_); }
  void update(const Settings& settings) override { length_ = settings.integer("repeats"); }
  Status status() const override {
    return analysis_->isRepeatable() && repeats_.count < length_ ? Status::Running
                                                                 : Status::Finished;
  }
  double pace() const override { return 160; }
  Report report() const override { return reportOf(*analysis_, repeats_); }
  std::vector<Figure> figures() const override { return figuresOf(*analysis_, repeats_); }
  std::vector<ResultTable> tables(std::size_t) const override { return tablesOf(*analysis_); }

  Values act(const Action& action) const override {
    if (action.arguments.empty() || !analysis_->design) return {};
    const auto& design = *analysis_->design;
    const double truth =
        std::clamp(action.arguments[0], design.leastTruth(), design.greatestTruth());
    return {{"true_value", Numbers{truth}}};
  }

 private:
  std::shared_ptr<const Analysis> analysis_;
  Repeats repeats_;
  int length_;
};

}  // namespace

Analysis::Analysis(const Inputs& inputs)
    : question(questionOf(inputs)), outcome(perform(question.hypothesis, question.evidence)) {
  for (auto& notice : assumptionNotices(question, outcome)) {
    question.notices.push_back(std::move(notice));
  }
  if (!outcome.isDefined()) return;
  design.emplace(question.hypothesis, question.evidence);
  truth = truthOf(*this, inputs.settings);
  power = design->power(truth, design->size());
  wantedPower = inputs.settings.number("target_power");
  neededSize = design->sizeFor(truth, wantedPower);
  shownStatistics = rangeAround(outcome, question.hypothesis.alpha);
  drawPowerCurves(*this);
}

Repeats::Repeats(const Analysis& analysis, std::uint32_t seed)
    : random(seed, 0), underNull(binsFor(analysis)), underTruth(underNull) {}

void Repeats::step(const Analysis& analysis) {
  const auto& hypothesis = analysis.question.hypothesis;
  const auto experiment = [&](double truth) {
    return perform(hypothesis, analysis.design->simulate(truth, random), analysis.outcome);
  };
  const auto withoutEffect = experiment(hypothesis.value);
  falseAlarms.add(withoutEffect.rejects());
  underNull.add(withoutEffect.statistic);

  const auto withEffect = experiment(analysis.truth);
  detections.add(withEffect.rejects());
  underTruth.add(withEffect.statistic);
  const double estimand = analysis.design->estimand(analysis.truth);
  if (!std::isnan(withEffect.low)) {
    coverage.add(withEffect.low <= estimand && estimand <= withEffect.high);
  }

  if (latest.size() == kIntervalsKept) latest.erase(latest.begin());
  latest.push_back(withEffect);
  rates.add(++count, {falseAlarms.rate(), detections.rate(), coverage.rate()});
}

std::unique_ptr<Lab> start(const Inputs& inputs) { return std::make_unique<TestingLab>(inputs); }

}  // namespace converge::hypothesis_tests
