#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/probability/limit-theorems/population.h"
#include "labs/shared/law_plots.h"
#include "numerics/probability/correlation.h"
#include "numerics/statistics/distributions.h"
#include "numerics/statistics/running_moments.h"
#include "numerics/statistics/sorted_sample.h"

namespace converge::probability {
namespace {

class BatchMeans : public Drawing {
 public:
  explicit BatchMeans(const Inputs& inputs) : Drawing(inputs), n_(inputs.settings.integer("n")) {}

  std::unique_ptr<Lab> clone() const override { return std::make_unique<BatchMeans>(*this); }
  void step() override {
    latest_ = population_->batch(n_, random_);
    const double mean = statisticOf(Statistic::Mean, latest_);
    means_.add(mean);
    moments_.add(mean);
    countStep();
  }
  Report report() const override;
  std::vector<Figure> figures() const override {
    return {meansFigure(), population_->pictureWith("latest batch", latest_), quantileFigure()};
  }

 private:
  // The width of the means, also where they have no variance.
  double width() const {
    return population_->hasVariance() ? population_->spreadOfMean(n_) : 2 * population_->scale;
  }
  double skewness() const;
  double distanceFromNormal() const;
  Figure meansFigure() const;
  Figure quantileFigure() const;

  int n_;
  Numbers latest_;
  SortedSample means_;
  RunningMoments moments_;
};

double BatchMeans::skewness() const {
  if (taken_ < 3) return NAN;
  const auto count = static_cast<double>(taken_);
  const double deviation = moments_.deviation();
  double cubes = 0;
  for (const double mean : means_.sorted()) {
    const double z = (mean - moments_.mean()) / deviation;
    cubes += z * z * z;
  }
  return cubes * count / ((count - 1) * (count - 2));
}

// Kolmogorov's distance: the largest gap between the two cumulative functions.
double BatchMeans::distanceFromNormal() const {
  if (taken_ == 0 || !population_->hasVariance()) return NAN;
  const auto count = static_cast<double>(taken_);
  const double error = population_->standardError(n_);
  double largest = 0;
  double before = 0;
  for (const double mean : means_.sorted()) {
    const double normal = normalUpperTail((population_->centre - mean) / error);
    largest = std::max({largest, normal - before / count, (before + 1) / count - normal});
    ++before;
  }
  return largest;
}

Report BatchMeans::report() const {
  const double error = population_->standardError(n_);
  auto report = population_->remarks;
  const auto subject = "The means of " + formatCount(taken_) + " batches of " + formatCount(n_);
  report.sentence = taken_ < 2 ? "Each batch gives one mean."
                    : population_->hasVariance()
                        ? subject + " spread by " + formatNumber(moments_.deviation()) +
                              ", where σ/√n is " + formatNumber(error) + "."
                        : subject + " have an interquartile range of " +
                              formatNumber(means_.quantile(0.75) - means_.quantile(0.25)) +
                              ", and single values one of " + formatNumber(2 * population_->scale) +
                              ".";
  addMetric(report, {"mean", "Mean of the means", moments_.mean(), "Over all batches.",
                     population_->spreadOfMean(n_) / std::sqrt(taken_ > 0 ? taken_ : NAN)});
  addMetric(report,
            {"exact_mean", "True mean μ", population_->moments.mean, "Of what is drawn from."});
  addMetric(report, {"spread", "Spread of the means", moments_.deviation(),
                     "Their deviation from batch to batch."});
  addQuietMetric(report, {"exact_spread", "Exact spread", population_->spreadOfMean(n_),
                          "With any correlation allowed for."});
  addMetric(report, {"standard_error", "σ/√n", error, "The spread for independent draws."});
  addMetric(report,
            {"skewness", "Skewness", skewness(), "Of the means. It is 0 for a normal law."});
  const bool independent = population_->rho == 0;
  addMetric(report, {.key = "exact_skewness",
                     .label = "Exact skewness",
                     .value = independent ? population_->moments.skewness / std::sqrt(n_) : NAN,
                     .help = "That of one value, over √n, for independent draws.",
                     .quiet = !independent});
  addMetric(report, {"normal_distance", "Gap to normal", distanceFromNormal(),
                     "The largest gap between the means' cumulative function and the theorem's. "
                     "Chance alone leaves about 0.9/√batches."});
  return report;
}

Figure BatchMeans::meansFigure() const {
  const double centre = population_->centre;
  const Interval window{centre - 4.5 * width(), centre + 4.5 * width()};
  const auto bins = filled(binsOver(window, population_->spacing / n_), means_.sorted());
  Figure figure{
      .id = "means",
      .title = "Means of " + formatCount(n_, "draw"),
      .description =
          "The histogram of the batches' means, under the normal law of the central limit theorem.",
      .x = {.label = "mean of " + population_->unit, .range = extentOf(bins)},
      .y = {.label = "density"}};
  const auto addNormal = [&](const char* name, double deviation, Ink ink) {
    const auto law = normalLaw(centre, deviation);
    figure.layers.push_back({name,
                             graphOf([&](double x) { return law->density(x); }, window),
                             {.ink = ink, .theory = true}});
  };
  if (population_->hasVariance()) {
    addNormal("normal, σ/√n", population_->standardError(n_), Ink::Text);
    if (population_->rho > 0) addNormal("with correlation", width(), Ink::Green);
  } else {
    figure.layers.push_back({"single values", population_->picture.layers[0].mark, kTheory});
  }
  fillIn(figure, bins, taken_);
  if (taken_ > 0) {
    figure.layers.push_back(
        {"latest",
         Points{.x = {statisticOf(Statistic::Mean, latest_)}, .y = {0.01 / width()}, .radius = 6},
         kLatest});
  }
  return figure;
}

Figure BatchMeans::quantileFigure() const {
  const auto sorted = means_.sorted();
  Points points{.radius = 2};
  for (std::size_t rank = 0; rank < sorted.size();
       rank += 1 + std::min(rank, sorted.size() - 1 - rank) / 20) {
    points.x.push_back(normalQuantile(plottingPosition(rank, sorted.size())));
    points.y.push_back(sorted[rank]);
  }
  const double centre = population_->centre;
  const double slope = population_->hasVariance() ? population_->standardError(n_)
                                                  : population_->scale / normalQuantile(0.75);
  return {.id = "quantiles",
          .title = "Q–Q plot of the means",
          .description =
              "The sorted means against normal quantiles. The tails are the last to straighten.",
          .x = {.label = "normal quantile", .range = Interval{-4, 4}},
          .y = {.label = "mean", .range = Interval{centre - 6 * width(), centre + 6 * width()}},
          .layers = {{"means", points},
                     {"normal", Line{{-4, 4}, {centre - 4 * slope, centre + 4 * slope}}, kTheory}}};
}

}  // namespace

std::unique_ptr<Lab> startBatchMeans(const Inputs& inputs) {
  return std::make_unique<BatchMeans>(inputs);
}

}  // namespace converge::probability
