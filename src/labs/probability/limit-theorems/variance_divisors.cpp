#include <algorithm>
#include <cmath>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/probability/limit-theorems/population.h"
#include "labs/shared/law_plots.h"
#include "numerics/statistics/running_moments.h"

namespace converge::probability {
namespace {

class VarianceDivisors : public Drawing {
 public:
  explicit VarianceDivisors(const Inputs& inputs)
      : Drawing(inputs),
        n_(inputs.settings.integer("n")),
        shrink_((n_ - 1.0) / n_),
        unbiasedBins_(
            binsOver({0, typical() * (1 + 5 * std::sqrt(2.0 / std::max(n_ - 1, 1)))}, 0, 40)),
        biasedBins_(unbiasedBins_) {
    if (n_ < 2)
      throw InputError("One value has no spread, and n − 1 would be 0. Take n of 2 or more.");
  }

  std::unique_ptr<Lab> clone() const override { return std::make_unique<VarianceDivisors>(*this); }
  void step() override {
    latest_ = population_->batch(n_, random_);
    const double variance = std::pow(statisticOf(Statistic::Deviation, latest_), 2);
    variances_.add(variance);
    unbiasedBins_.add(variance);
    biasedBins_.add(shrink_ * variance);
    if (!countStep()) return;
    averages_.x.push_back(static_cast<double>(taken_));
    averages_.y.push_back(variances_.mean());
  }
  Report report() const override;
  std::vector<Figure> figures() const override {
    return {averagesFigure(), estimatesFigure(), population_->pictureWith("latest batch", latest_)};
  }

 private:
  double typical() const {
    return std::pow(population_->scale, 2) * (population_->hasVariance() ? 1 : 30);
  }
  // The expectation of s², which is σ² for independent draws.
  double expected() const {
    return population_->moments.variance * (n_ - varianceInflation(population_->rho, n_)) /
           (n_ - 1);
  }
  Figure averagesFigure() const;
  Figure estimatesFigure() const;

  int n_;
  double shrink_;
  Histogram unbiasedBins_;
  Histogram biasedBins_;
  Numbers latest_;
  RunningMoments variances_;
  Line averages_;
};

Report VarianceDivisors::report() const {
  const double average = variances_.mean();
  const double variance = population_->moments.variance;
  const bool hasError = !std::isnan(population_->moments.excessKurtosis);
  // That of a χ² law with the variance of s².
  const double skewness = 2 * std::sqrt(2.0 / (n_ - 1) + population_->moments.excessKurtosis / n_);
  const double error = hasError ? walks::meanOf(variances_, skewness).error : NAN;
  auto report = population_->remarks;
  report.sentence = taken_ == 0
                        ? "Each batch gives two estimates of the variance."
                        : "Dividing by n − 1 gives " + formatEstimate(average, error) +
                              " on average, and dividing by n gives " +
                              formatEstimate(shrink_ * average, shrink_ * error) +
                              (population_->hasVariance()
                                   ? ". The true variance is " + formatNumber(variance, 4) + "."
                                   : ".");
  addMetric(report,
            {"variance", "Dividing by n − 1", average, "The average over the batches.", error});
  addQuietMetric(
      report, {"exact_variance", "Its expectation", expected(), "It is σ² for independent draws."});
  addMetric(report, {"true_variance", "True variance σ²", variance, "Of what is drawn from."});
  addMetric(report, {"biased_variance", "Dividing by n", shrink_ * average,
                     "The average over the batches.", shrink_ * error});
  addMetric(report, {"exact_biased_variance", "Its expectation", shrink_ * expected(),
                     "It is σ²(n − 1)/n for independent draws."});
  if (population_->hasVariance() && !hasError) {
    report.notices.push_back({"no-moment",
                              "This law has no finite fourth moment, so these averages settle "
                              "slowly and have no error bar."});
  }
  return report;
}

Figure VarianceDivisors::averagesFigure() const {
  auto biased = averages_;
  for (double& value : biased.y) value *= shrink_;
  Figure figure{
      .id = "averages",
      .title = "Two estimates of the variance, averaged",
      .description =
          "The running average of each estimate over the batches, beside its expectation.",
      .x = {.label = "batches",
            .range = Interval{1, std::max(100.0, static_cast<double>(taken_))},
            .log = true},
      .y = {.label = "variance", .log = !population_->hasVariance()},
      .layers = {{"÷ (n − 1)", averages_}, {"÷ n", biased, kLatest}}};
  if (!population_->hasVariance()) return figure;
  const double reach = std::min(1.0, 3.0 / n_ + 0.05) * typical();
  figure.y.range = Interval{std::max(0.0, expected() - reach), typical() + reach};
  figure.layers.push_back({"σ²", Rule{typical()}, kTheory});
  figure.layers.push_back(
      {"expected for ÷ n", Rule{shrink_ * expected()}, {.ink = Ink::Orange, .theory = true}});
  return figure;
}

Figure VarianceDivisors::estimatesFigure() const {
  return {.id = "estimates",
          .title = "The estimates, batch by batch",
          .description = "Single estimates scatter far more than the two divisors differ.",
          .x = {.label = "estimate of the variance", .range = extentOf(unbiasedBins_)},
          .y = {.label = "density"},
          .layers = {{"÷ (n − 1)", histogramBars(unbiasedBins_), kFilled},
                     {"÷ n", histogramOutline(biasedBins_), kLatest},
                     {"", Rule{population_->moments.variance, true, "σ²"}, kTheory}}};
}

}  // namespace

std::unique_ptr<Lab> startVarianceDivisors(const Inputs& inputs) {
  return std::make_unique<VarianceDivisors>(inputs);
}

}  // namespace converge::probability
