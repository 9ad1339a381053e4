#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/probability/limit-theorems/population.h"
#include "labs/shared/law_plots.h"
#include "numerics/statistics/distributions.h"
#include "numerics/statistics/running_moments.h"

namespace converge::probability {
namespace {

constexpr std::size_t kRuns = 400;
constexpr std::size_t kRunsShown = 25;
constexpr Style kGaussian{.ink = Ink::Green, .theory = true};
constexpr Style kChebyshev{.ink = Ink::Pink, .theory = true};

// The runs after n draws each.
struct Census {
  double n = 0;
  Numbers means;
  double spread = NAN;
  double typicalDistance = NAN;
  double inGaussian = NAN;
  double inChebyshev = NAN;
};

class RunningMeans : public Drawing {
 public:
  explicit RunningMeans(const Inputs& inputs)
      : Drawing(inputs),
        confidence_(inputs.settings.number("confidence")),
        gaussianWidth_(normalQuantile((1 + confidence_) / 2)),
        chebyshevWidth_(1 / std::sqrt(1 - confidence_)) {}

  std::unique_ptr<Lab> clone() const override { return std::make_unique<RunningMeans>(*this); }
  void step() override {
    for (auto& [draws, offsets] : runs_) {
      offsets += draws.next(population_->fresh, population_->rho, random_) - population_->centre;
    }
    if (countStep()) history_.push_back(census());
  }
  Report report() const override;
  std::vector<Figure> figures() const override {
    return {runsFigure(), distanceFigure(), coverageFigure()};
  }

 private:
  struct OneRun {
    StickyDraws draws;
    // The sum of the draws, each less the population's centre.
    double offsets = 0;
  };

  Census census() const;
  Line trace(const std::function<double(const Census&)>& value) const;
  Axis drawsAxis() const {
    return {.label = "draws n",
            .range = Interval{1, std::max(100.0, static_cast<double>(taken_))},
            .log = true};
  }
  Line band(double width) const;
  Figure runsFigure() const;
  Figure distanceFigure() const;
  Figure coverageFigure() const;

  double confidence_;
  // In standard errors.
  double gaussianWidth_;
  double chebyshevWidth_;
  std::vector<OneRun> runs_{kRuns};
  std::vector<Census> history_;
};

Census RunningMeans::census() const {
  Census now{.n = static_cast<double>(taken_)};
  RunningMoments offsets;
  Numbers distances;
  for (const auto& run : runs_) {
    offsets.add(run.offsets / now.n);
    distances.push_back(std::abs(run.offsets / now.n));
    if (now.means.size() < kRunsShown)
      now.means.push_back(population_->centre + run.offsets / now.n);
  }
  if (taken_ == 0) return now;
  now.spread = offsets.deviation();
  now.typicalDistance = statisticOf(Statistic::Median, distances);
  if (!population_->hasVariance()) return now;
  const auto within = [&](double width) {
    const double reach = width * population_->standardError(now.n);
    return static_cast<double>(
               std::ranges::count_if(distances, [&](double d) { return d <= reach; })) /
           kRuns;
  };
  now.inGaussian = within(gaussianWidth_);
  now.inChebyshev = within(chebyshevWidth_);
  return now;
}

Report RunningMeans::report() const {
  const auto now = census();
  auto report = population_->remarks;
  const bool hasBands = population_->hasVariance();
  const auto after = "After " + formatCount(taken_, "draw") + ", ";
  report.sentence = taken_ == 0 ? "Nothing has been drawn yet."
                    : hasBands  ? after + formatPercent(now.inGaussian) + " of " +
                                      formatCount(kRuns) + " running means lie in the Gaussian " +
                                      formatPercent(confidence_, 4) + " band, and " +
                                      formatPercent(now.inChebyshev) + " in Chebyshev's."
                                : after + "half of the running means are still more than " +
                                      formatNumber(now.typicalDistance) + " from the centre.";
  addMetric(report,
            {"mean", "Mean of the first run", now.means[0],
             "Its error is the exact spread of such means.", population_->spreadOfMean(now.n)});
  addMetric(report,
            {"exact_mean", "True mean μ", population_->moments.mean, "Of what is drawn from."});
  addMetric(report,
            {"spread", "Spread of the means", now.spread, "Their deviation from run to run."});
  addQuietMetric(report, {"exact_spread", "Exact spread", population_->spreadOfMean(now.n),
                          "With any correlation allowed for."});
  addMetric(report, {"standard_error", "σ/√n", population_->standardError(now.n),
                     "The spread for independent draws."});
  addMetric(report, {.key = "gaussian_coverage",
                     .label = "In the Gaussian band",
                     .value = now.inGaussian,
                     .help = "For independent draws it tends to the confidence.",
                     .percent = true,
                     .quiet = !hasBands});
  addMetric(
      report,
      {.key = "chebyshev_coverage",
       .label = "In Chebyshev's band",
       .value = now.inChebyshev,
       .help = "For independent draws its expectation is at least the confidence, at every n.",
       .percent = true,
       .quiet = !hasBands});
  addMetric(report, {.key = "typical_distance",
                     .label = "Typical distance",
                     .value = now.typicalDistance,
                     .help = "The median distance of the means from the centre.",
                     .quiet = hasBands});
  report.hints.push_back({.key = "confidence", .idle = !hasBands});
  return report;
}

Line RunningMeans::trace(const std::function<double(const Census&)>& value) const {
  Line line;
  for (const auto& then : history_) {
    line.x.push_back(then.n);
    line.y.push_back(value(then));
  }
  return line;
}

Line RunningMeans::band(double width) const {
  Line line;
  for (const double side : {-width, width}) {
    for (const double power : graphOf(std::identity(), {0, 1}, 61).x) {
      const double n = line.x.emplace_back(std::pow(drawsAxis().range->high, power));
      line.y.push_back(population_->centre + side * population_->standardError(n));
    }
    line.x.push_back(NAN);
    line.y.push_back(NAN);
  }
  return line;
}

Figure RunningMeans::runsFigure() const {
  Line others;
  for (std::size_t run = 1; run < kRunsShown; ++run) {
    const auto line = trace([&](const Census& then) { return then.means[run]; });
    others.x.insert(others.x.end(), line.x.begin(), line.x.end());
    others.y.insert(others.y.end(), line.y.begin(), line.y.end());
    others.x.push_back(NAN);
    others.y.push_back(NAN);
  }
  const double centre = population_->centre;
  const double reach = (population_->hasVariance() ? 1.6 : 8) * population_->scale;
  Figure figure{
      .id = "running-means",
      .title = "Running means",
      .description =
          "The mean of the first n draws, for 25 of the 400 runs, inside two bands that shrink as "
          "1/√n.",
      .x = drawsAxis(),
      .y = {.label = "mean of " + population_->unit,
            .range = Interval{centre - reach, centre + reach}},
      .layers = {{"", others, {.width = 1, .opacity = 0.45F}},
                 {"first run", trace([](const Census& then) { return then.means[0]; }), kLatest},
                 {std::isnan(population_->moments.mean) ? "median" : "μ", Rule{centre}, kTheory}}};
  if (population_->hasVariance()) {
    figure.layers.push_back({"Gaussian", band(gaussianWidth_), kGaussian});
    figure.layers.push_back({"Chebyshev", band(chebyshevWidth_), kChebyshev});
  }
  return figure;
}

Figure RunningMeans::distanceFigure() const {
  const double quartile = normalQuantile(0.75);
  Figure figure{.id = "distance",
                .title = "How fast they settle",
                .description =
                    "The median distance of the means from the centre. For independent draws with "
                    "a variance, it tends to 0.674 σ/√n.",
                .x = drawsAxis(),
                .y = {.label = "typical distance", .log = true},
                .layers = {{"runs", trace(&Census::typicalDistance)}}};
  if (!population_->hasVariance()) {
    figure.layers.push_back({"a fall as 1/√n", trace([&](const Census& then) {
                               return population_->scale / std::sqrt(then.n);
                             }),
                             kTheory});
    return figure;
  }
  figure.layers.push_back({"0.674 σ/√n", trace([&](const Census& then) {
                             return quartile * population_->standardError(then.n);
                           }),
                           kGaussian});
  if (population_->rho > 0) {
    figure.layers.push_back({"with correlation", trace([&](const Census& then) {
                               return quartile * population_->spreadOfMean(then.n);
                             }),
                             kTheory});
  }
  return figure;
}

Figure RunningMeans::coverageFigure() const {
  if (!population_->hasVariance()) return population_->pictureWith("running means", census().means);
  return {.id = "coverage",
          .title = "Runs inside each band",
          .description =
              "The share of the 400 runs that lie in each band, beside the confidence that was "
              "asked for.",
          .x = drawsAxis(),
          .y = {.label = "share of runs"},
          .layers = {{"Gaussian", trace(&Census::inGaussian), {.ink = kGaussian.ink}},
                     {"Chebyshev", trace(&Census::inChebyshev), {.ink = kChebyshev.ink}},
                     {"confidence", Rule{confidence_}, kTheory}}};
}

}  // namespace

std::unique_ptr<Lab> startRunningMeans(const Inputs& inputs) {
  return std::make_unique<RunningMeans>(inputs);
}

}  // namespace converge::probability
