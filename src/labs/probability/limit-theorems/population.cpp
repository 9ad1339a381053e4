#include "labs/probability/limit-theorems/population.h"

#include <algorithm>
#include <cmath>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/law_choice.h"
#include "labs/shared/law_plots.h"
#include "numerics/statistics/moments.h"

namespace converge::probability {
namespace {

Population lawPopulation(const Settings& settings) {
  const auto law = chosenLaw(settings);
  Population population{.fresh = [law](Random& random) { return law->draw(random); },
                        .rho = settings.number("rho"),
                        .moments = law->moments(),
                        .spacing = law->isDiscrete() ? 1.0 : 0,
                        .picture = densityFigure(*law, binsOver(*law))};
  const auto& exact = population.moments;
  if (exact.variance == 0)
    throw InputError("This law always gives the same value. Choose p between 0 and 1.");
  population.centre = std::isnan(exact.mean) ? law->quantile(0.5) : exact.mean;
  population.scale =
      population.hasVariance() ? std::sqrt(exact.variance) : law->interquartileRange() / 2;
  auto& notices = population.remarks.notices;
  if (std::isnan(exact.mean)) {
    notices.push_back({"no-mean",
                       "This law has no mean and no variance. Averages settle nowhere, and neither "
                       "limit theorem applies.",
                       true});
  } else if (!population.hasVariance()) {
    notices.push_back({"no-variance",
                       "This law has a mean but no finite variance. Averages settle slowly, and "
                       "there is no σ/√n.",
                       true});
  }
  if (population.rho > 0) {
    notices.push_back({"correlated",
                       "The draws are correlated: in a long run, " +
                           formatNumber((1 + population.rho) / (1 - population.rho)) +
                           " of them are worth one independent draw. Whatever takes them to be "
                           "independent is too confident.",
                       true});
  }
  return population;
}

Population columnPopulation(const Inputs& inputs) {
  auto column = chosenValues(inputs, 2, 1'000'000);
  const auto values = std::make_shared<const Numbers>(column.values);
  const auto summary = moments(*values);
  const auto count = static_cast<double>(values->size());
  // The rows are the whole population, so its variance divides by their number.
  const double deviation = summary.deviation * std::sqrt((count - 1) / count);
  double skewness = 0;
  double kurtosis = 0;
  for (const double value : *values) {
    const double z = (value - summary.mean) / deviation;
    skewness += z * z * z / count;
    kurtosis += z * z * z * z / count;
  }
  const bool whole = std::ranges::all_of(
      *values, [](double x) { return x == std::round(x) && std::abs(x) < 1e12; });
  // The window of the picture needs no more values than this.
  constexpr std::size_t kMostSorted = 50'000;
  Random random(0, 0);
  for (std::size_t i = 0; values->size() > kMostSorted && i < kMostSorted; ++i) {
    column.values[i] = (*values)[random.below(values->size())];
  }
  column.values.resize(std::min(values->size(), kMostSorted));
  std::ranges::sort(column.values);
  const int bins = std::clamp(static_cast<int>(1.3 * std::sqrt(count)), 5, 60);
  const auto bars =
      histogramBars(filled(binsOver(windowOf(column.values), whole ? 1 : 0, bins), *values));
  return {.fresh = [values](Random& random) { return (*values)[random.below(values->size())]; },
          .moments = {summary.mean, deviation * deviation, skewness, kurtosis - 3},
          .centre = summary.mean,
          .scale = deviation,
          .spacing = whole ? 1.0 : 0,
          .values = *values,
          .unit = column.title,
          .picture = {.x = {.label = column.title},
                      .y = {.label = "density",
                            .range = Interval{0, 1.2 * std::ranges::max(bars.length)}},
                      .layers = {{"column", bars, {.ink = Ink::Muted, .opacity = 0.6F}}}},
          .remarks = column.remarks};
}

}  // namespace

bool Population::hasVariance() const { return !std::isnan(moments.variance); }

double Population::standardError(double n) const {
  return n > 0 ? std::sqrt(moments.variance / n) : NAN;
}

double Population::spreadOfMean(double n) const {
  return standardError(n) * std::sqrt(varianceInflation(rho, n));
}

Numbers Population::batch(int n, Random& random) const {
  StickyDraws draws;
  Numbers drawn(n);
  for (double& value : drawn) value = draws.next(fresh, rho, random);
  return drawn;
}

Figure Population::pictureWith(const std::string& name, const Numbers& marked) const {
  auto figure = picture;
  figure.id = "population";
  figure.title = "What is drawn from";
  figure.description = "The distribution of single values, with some that were drawn from it.";
  Points points{.x = marked};
  points.x.resize(std::min<std::size_t>(marked.size(), 300));
  points.y.assign(points.x.size(), figure.y.range->high / 25);
  figure.layers.push_back(
      {name, points, {.ink = Ink::Orange, .opacity = 0.7F, .ignoredByAxes = true}});
  return figure;
}

std::shared_ptr<const Population> chosenPopulation(const Inputs& inputs) {
  return std::make_shared<const Population>(inputs.data ? columnPopulation(inputs)
                                                        : lawPopulation(inputs.settings));
}

Drawing::Drawing(const Inputs& inputs)
    : population_(chosenPopulation(inputs)),
      random_(inputs.seed, 0),
      length_(inputs.settings.integer("length")) {}

double Drawing::pace() const { return quickeningPace(taken_, length_); }

bool Drawing::countStep() {
  ++taken_;
  if (taken_ < nextPoint_ && taken_ != length_) return false;
  nextPoint_ = taken_ + 1 + taken_ / 30;
  return true;
}

}  // namespace converge::probability
