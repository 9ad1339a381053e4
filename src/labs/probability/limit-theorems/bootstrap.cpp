#include <algorithm>
#include <cmath>
#include <optional>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/probability/limit-theorems/population.h"
#include "labs/shared/law_plots.h"
#include "numerics/probability/bootstrap.h"
#include "numerics/probability/correlation.h"
#include "numerics/statistics/moments.h"
#include "numerics/statistics/running_moments.h"
#include "numerics/statistics/sorted_sample.h"

namespace converge::probability {
namespace {

constexpr std::size_t kMostResampled = 100'000;

// The one sample that is at hand.
struct Observed {
  Numbers values;
  Statistic statistic = Statistic::Mean;
  std::string name;
  double estimate = 0;
  // s/√n
  double standardError = 0;
  Notices doubts;
};

Notices doubtsAbout(const Observed& sample, bool fromColumn) {
  const std::span values(sample.values);
  const auto n = values.size();
  Notices doubts;
  if (n < 20) {
    doubts.push_back(
        {"small-sample",
         "With only " + formatCount(n, "value") +
             ", the bootstrap's error is rough, and tends to be too small. Quote the interval.",
         true});
  }
  const double neighbours = correlationOf(values.first(n - 1), values.last(n - 1)).value;
  if (fromColumn && neighbours > 3 / std::sqrt(n)) {
    doubts.push_back({"rows-correlated",
                      "Neighbouring rows are alike (correlation " + formatNumber(neighbours, 2) +
                          "). That is harmless if they were sorted, but if they were measured in "
                          "this order, the error is too small.",
                      true});
  }
  return doubts;
}

Observed observe(const Population& population, const Settings& settings, Random& random) {
  const bool fromColumn = !population.values.empty();
  Observed sample{
      .values = fromColumn ? population.values : population.batch(settings.integer("n"), random),
      .name = settings.text("statistic")};
  if (sample.values.size() > kMostResampled) {
    throw InputError("The bootstrap takes up to " + formatCount(kMostResampled) +
                     " values, and the column has " + formatCount(sample.values.size()) + ".");
  }
  if (sample.values.size() < 2) throw InputError("The bootstrap needs n of 2 or more.");
  if (sample.name != "mean")
    sample.statistic = sample.name == "median" ? Statistic::Median : Statistic::Deviation;
  sample.estimate = statisticOf(sample.statistic, sample.values);
  sample.standardError = moments(sample.values).deviation / std::sqrt(sample.values.size());
  sample.doubts = doubtsAbout(sample, fromColumn);
  return sample;
}

// A simulation can also do what an experimenter cannot, and draw fresh samples to compare with.
class Bootstrap : public Drawing {
 public:
  explicit Bootstrap(const Inputs& inputs)
      : Drawing(inputs),
        sample_(std::make_shared<const Observed>(observe(*population_, inputs.settings, random_))),
        confidence_(inputs.settings.number("confidence")) {
    if (sample_->statistic != Statistic::Median)
      studentised_.emplace(sample_->statistic, sample_->values);
  }

  std::unique_ptr<Lab> clone() const override { return std::make_unique<Bootstrap>(*this); }
  void step() override;
  Report report() const override;
  std::vector<Figure> figures() const override {
    return {resamplesFigure(), sampleFigure(), errorFigure()};
  }

 private:
  bool isSimulated() const { return population_->values.empty(); }
  int size() const { return static_cast<int>(sample_->values.size()); }
  // Without a variance, only the median has an interval.
  bool hasTarget() const { return !studentised_ || population_->hasVariance(); }
  Interval interval() const;
  Interval percentiles() const {
    return {resampled_.quantile((1 - confidence_) / 2), resampled_.quantile((1 + confidence_) / 2)};
  }
  // What the error of a mean tends to: s/√n, but with s dividing by n.
  double limit() const {
    return sample_->statistic == Statistic::Mean
               ? sample_->standardError * std::sqrt((size() - 1.0) / size())
               : NAN;
  }
  Figure resamplesFigure() const;
  Figure sampleFigure() const;
  Figure errorFigure() const;

  std::shared_ptr<const Observed> sample_;
  double confidence_;
  Numbers latest_;
  SortedSample resampled_;
  RunningMoments resampledMoments_;
  // A median has no standard error to divide by.
  std::optional<StudentisedInterval> studentised_;
  Numbers fresh_;
  RunningMoments freshMoments_;
  Line errors_;
  Line freshErrors_;
};

// An end is NaN where the sample cannot give it.
Interval Bootstrap::interval() const {
  // A small sample understates the kurtosis, on which the error of a deviation rests. The further
  // reach is set by the coverage of normal, Laplace and exponential samples.
  const bool ofDeviation = sample_->statistic == Statistic::Deviation;
  const double tail = (1 - confidence_) / 2 * (ofDeviation ? size() / (size() + 40.0) : 1);
  if (static_cast<double>(taken_) * tail < 1 || (ofDeviation && size() < 10)) return {NAN, NAN};
  if (!hasTarget()) return {NAN, NAN};
  if (studentised_) return {studentised_->limit(tail), studentised_->limit(1 - tail)};
  // All n values lie on one side of the true median with the chance 2⁻ⁿ.
  const auto [low, high] = percentiles();
  return low < high && std::exp2(-size()) < 1.3 * tail ? Interval{low, high} : Interval{NAN, NAN};
}

void Bootstrap::step() {
  latest_ = resample(sample_->values, random_);
  const double value = statisticOf(sample_->statistic, latest_);
  resampled_.add(value);
  resampledMoments_.add(value);
  if (studentised_) studentised_->add(latest_);
  if (isSimulated()) {
    freshMoments_.add(
        fresh_.emplace_back(statisticOf(sample_->statistic, population_->batch(size(), random_))));
  }
  if (!countStep()) return;
  errors_.x.push_back(static_cast<double>(taken_));
  errors_.y.push_back(resampledMoments_.deviation());
  freshErrors_.x = errors_.x;
  freshErrors_.y.push_back(freshMoments_.deviation());
}

Report Bootstrap::report() const {
  const double error = resampledMoments_.deviation();
  const auto [low, high] = interval();
  auto report = population_->remarks;
  report.hints.push_back({.key = "n", .idle = !isSimulated()});
  // A median needs no moments.
  if (sample_->statistic == Statistic::Median) {
    std::erase_if(report.notices, [](const Notice& notice) {
      return notice.code == "no-mean" || notice.code == "no-variance";
    });
  }
  report.notices.insert(report.notices.end(), sample_->doubts.begin(), sample_->doubts.end());
  const auto central = percentiles();
  if (taken_ > 1 && central.low == central.high) {
    report.notices.push_back(
        {"tied-resamples",
         "Nearly all resamples give the same value, because the sample has many ties. That does "
         "not make the estimate exact, so no interval is given.",
         true});
  } else if (status() == Status::Finished && hasTarget() && std::isnan(high - low)) {
    report.notices.push_back({"no-interval",
                              "There are too few different values, or too few resamples, to bound "
                              "the " +
                                  sample_->name + " with this confidence.",
                              true});
  }
  report.sentence = "The " + sample_->name + " of " + formatCount(size(), "value") + " is " +
                    formatEstimate(sample_->estimate, error) + ", from " +
                    formatCount(taken_, "resample") + ".";
  const auto level = formatPercent(confidence_, 4);
  const auto* origin =
      studentised_ ? "By the bootstrap-t method." : "A percentile of the resamples.";
  report.metrics = {{"estimate", "The sample's " + sample_->name, sample_->estimate,
                     "Computed once, from the sample itself."},
                    {"bootstrap_error", "Bootstrap error", error,
                     "The deviation of the statistic over the resamples."},
                    {"interval_low", level + " interval from", low, origin},
                    {"interval_high", level + " interval to", high, origin}};
  addQuietMetric(report, {"percentile_low", "Lower percentile", central.low,
                          "The central share of the resamples begins here."});
  addQuietMetric(report, {"percentile_high", "Upper percentile", central.high,
                          "The central share of the resamples ends here."});
  if (sample_->statistic == Statistic::Mean) {
    addMetric(report, {"standard_error", "s/√n", sample_->standardError,
                       "The usual error of a mean, where s divides by n − 1."});
    addQuietMetric(report, {"exact_bootstrap_error", "Limit of the bootstrap error", limit(),
                            "For endless resamples."});
  }
  if (isSimulated()) {
    addMetric(report, {"fresh_spread", "Spread of fresh samples", freshMoments_.deviation(),
                       "What the bootstrap tries to estimate."});
  }
  return report;
}

Figure Bootstrap::resamplesFigure() const {
  auto window = windowOf(resampled_.sorted());
  if (isSimulated() && taken_ > 1) {
    const double centre = statisticOf(Statistic::Median, fresh_);
    const double reach = std::min(3 * freshMoments_.deviation(), 3 * (window.high - window.low));
    window = {std::min(window.low, centre - reach), std::max(window.high, centre + reach)};
  }
  const bool onGrid = sample_->statistic == Statistic::Mean;
  const auto bins = binsOver(window, onGrid ? population_->spacing / size() : 0, 50);
  Figure figure{
      .id = "resamples",
      .title = "The " + sample_->name + " of each resample",
      .description =
          "The statistic over resamples of the one sample, with the interval for the true value.",
      .x = {.label = sample_->name + " of " + population_->unit},
      .y = {.label = "density"},
      .layers = {{"resamples", histogramBars(filled(bins, resampled_.sorted())), kFilled},
                 {"", Rule{sample_->estimate, true, "estimate"}, kLatest}}};
  const auto bounds = interval();
  if (bounds.low < bounds.high)
    figure.layers.insert(
        figure.layers.begin(),
        {"", Span{bounds, formatPercent(confidence_, 4) + " interval"}, {.ink = Ink::Muted}});
  if (isSimulated())
    figure.layers.push_back(
        {"fresh samples", histogramOutline(filled(bins, fresh_)), {.ink = Ink::Green}});
  return figure;
}

Figure Bootstrap::sampleFigure() const {
  if (size() > 500) return population_->pictureWith("latest resample", latest_);
  // Each value stands as high as the number of times that it was drawn.
  auto sorted = latest_;
  std::ranges::sort(sorted);
  Points drawn{.x = sorted};
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    drawn.y.push_back(i > 0 && sorted[i] == sorted[i - 1] ? drawn.y.back() + 1 : 1);
  }
  return {
      .id = "sample",
      .title = "The sample and its latest resample",
      .description =
          "Drawing with replacement takes some values several times, and about a third not at all.",
      .x = {.label = population_->unit},
      .y = {.label = "times drawn",
            .range = Interval{-0.5,
                              std::max(5.0, drawn.y.empty() ? 0 : std::ranges::max(drawn.y)) + 0.5},
            .integer = true},
      .layers = {{"sample",
                  Points{.x = sample_->values, .y = Numbers(size()), .shape = Shape::Ring},
                  {.ink = Ink::Slate}},
                 {"resample", drawn}}};
}

Figure Bootstrap::errorFigure() const {
  Figure figure{
      .id = "error",
      .title = "The error as resamples accumulate",
      .description = "More resamples steady the error. Only a larger sample makes it smaller.",
      .x = {.label = "resamples", .log = true},
      .y = {.label = "error"},
      .layers = {{"bootstrap", errors_}}};
  if (isSimulated()) figure.layers.push_back({"fresh samples", freshErrors_, {.ink = Ink::Green}});
  if (!std::isnan(limit())) figure.layers.push_back({"limit", Rule{limit()}, kTheory});
  return figure;
}

}  // namespace

std::unique_ptr<Lab> startBootstrap(const Inputs& inputs) {
  return std::make_unique<Bootstrap>(inputs);
}

}  // namespace converge::probability
