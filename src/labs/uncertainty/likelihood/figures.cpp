#include <algorithm>
#include <utility>

#include "lab/wording.h"
#include "labs/shared/assignments.h"
#include "labs/shared/law_plots.h"
#include "labs/uncertainty/likelihood/presentation.h"
#include "numerics/sampling/marginal.h"
#include "numerics/statistics/histogram.h"

namespace converge::likelihood {
namespace {

constexpr Style kTheory{.ink = Ink::Text, .width = 1.5F, .theory = true};

std::string nameOf(const Study& study) { return shownName(study.scene().names[study.shown()]); }

Numbers evenly(Interval range, std::size_t count) {
  return sampling::tabulate({range.low, range.high, count}, [](double x) { return x; });
}

// So many final errors to either side of the reference, within what the parameter can be.
Interval windowOf(const Study& study, double errors) {
  const auto& scene = study.scene();
  const int k = study.shown();
  const double centre = scene.reference()[k];
  const double error = scene.errorsAt(scene.reference(), scene.values.size())[k];
  const double reach = error > 1e-14 * std::abs(centre) && std::isfinite(error)
                           ? errors * error
                           : 1 + std::abs(centre);
  Theta negative = scene.reference();
  negative[k] = -1e-3 * centre;
  const bool isPositive =
      centre > 0 && std::isinf(scene.family->logLikelihood(negative, scene.sample().first(1)));
  return {isPositive ? std::max(0.0, centre - reach) : centre - reach, centre + reach};
}

// Wide enough for the first few values too.
Interval wideWindowOf(const Study& study) {
  const auto& scene = study.scene();
  const int k = study.shown();
  const double usual = std::clamp(1.6 * std::sqrt(scene.sample().size()), 5.0, 12.0);
  const double miss = std::abs(scene.best.value_or(scene.hint)[k] - scene.reference()[k]) /
                      scene.errorsAt(scene.reference(), scene.values.size())[k];
  return windowOf(study, std::max(usual, std::min(miss + 5, 40.0)));
}

Line bellIn(Interval window, double centre, double error, double height) {
  Line bell{.x = evenly(window, 241)};
  for (const double x : bell.x)
    bell.y.push_back(height * std::exp(-std::pow((x - centre) / error, 2) / 2));
  return bell;
}

void addTruth(const Study& study, bool vertical, Figure& figure) {
  if (!study.scene().isSimulated()) return;
  figure.layers.push_back({"truth",
                           Rule{study.scene().hint[study.shown()], vertical},
                           {.ink = Ink::Green, .width = 1.5F, .theory = true}});
}

// The bulk of the values, without the far flashes of a lighthouse.
Interval bulkOf(const Scene& scene) {
  Numbers sorted;
  for (std::size_t i = 0; i < scene.values.size(); i += scene.values.size() / 2000 + 1)
    sorted.push_back(scene.values[i]);
  std::ranges::sort(sorted);
  const double quartiles = sorted[sorted.size() * 3 / 4] - sorted[sorted.size() / 4];
  const double middle = sorted[sorted.size() / 2];
  const double reach = quartiles > 0 ? 5 * quartiles : INFINITY;
  const double low = std::max(sorted.front(), middle - reach);
  const double high = std::min(sorted.back(), middle + reach);
  const double margin =
      high > low ? (high - low) * (0.1 + 2 / scene.sample().size()) : 1 + std::abs(low);
  return {std::max(low - margin, scene.support.low), std::min(high + margin, scene.support.high)};
}

Figure densityFigure(const Study& study) {
  const auto& scene = study.scene();
  const auto seen = scene.sample().first(study.now().count).x;
  const auto range = bulkOf(scene);
  Histogram histogram(range.low, range.high,
                      std::clamp<std::size_t>(2 * std::sqrt(scene.values.size()), 6, 60));
  for (const double x : seen) histogram.add(x);
  const auto densityAt = [&](const Theta& theta) {
    Line line{evenly(range, 161), evenly(range, 161)};
    scene.family->densities(theta, line.y);
    return line;
  };
  const auto bars = probability::histogramBars(histogram);
  const double clearOfAxis = 0.03 * std::ranges::max(bars.length);
  Points rug{.radius = 2.2F};
  for (std::size_t i = 0; i < std::min<std::size_t>(seen.size(), 300); ++i) {
    rug.x.push_back(seen[i]);
    rug.y.push_back(clearOfAxis);
    if (!scene.isSimulated()) rug.rows.push_back(scene.rows[i]);
  }
  Figure figure{.id = "data",
                .title = "The values and the fitted density",
                .description =
                    "The values so far, their histogram, and the density at the estimate. The fit "
                    "uses each value, not the bins.",
                .x = {.label = scene.title, .range = range},
                .y = {.label = "density"},
                .layers = {{"", bars, {.ink = Ink::Slate, .opacity = 0.35F}}}};
  if (scene.isSimulated())
    figure.layers.push_back(
        {"truth", densityAt(scene.hint), {.ink = Ink::Green, .width = 1.5F, .theory = true}});
  if (study.now().estimate.allFinite())
    figure.layers.push_back({"fit", densityAt(study.now().estimate), {.glide = true}});
  figure.layers.push_back({"values", std::move(rug), {.ink = Ink::Text, .opacity = 0.7F}});
  return figure;
}

Figure measurementFigure(const Study& study) {
  const auto& scene = study.scene();
  const auto& now = study.now();
  ErrorBars bars;
  for (std::size_t i = 0; i < now.count; i += scene.values.size() / 400 + 1) {
    bars.x.push_back(i + 1.0);
    bars.y.push_back(scene.values[i]);
    bars.error.push_back(scene.errors[i]);
    if (!scene.isSimulated()) bars.rows.push_back(scene.rows[i]);
  }
  const Interval all{0.4, scene.sample().size() + 0.6};
  Figure figure{.id = "data",
                .title = "The measurements and their average",
                .description =
                    "Each measurement with its error bar, and the weighted average with its own. "
                    "Two bars in three should reach the line.",
                .x = {.label = "measurement", .range = all, .integer = true},
                .y = {.label = scene.title},
                .layers = {{"",
                            Band{{all.low, all.high},
                                 Numbers(2, now.estimate[0] - now.error[0]),
                                 Numbers(2, now.estimate[0] + now.error[0])},
                            {.opacity = 0.25F}},
                           {"average", Rule{now.estimate[0]}},
                           {"", std::move(bars), {.ink = Ink::Text, .width = 1.2F}}}};
  addTruth(study, false, figure);
  return figure;
}

Figure repeatFigure(const Study& study) {
  const auto& scene = study.scene();
  const int k = study.shown();
  const double error = scene.errorsAt(scene.reference(), scene.values.size())[k];
  const auto window = windowOf(study, study.tally().spread(k) > 1.6 * error ? 10 : 5);
  Histogram histogram(window.low, window.high, study.repeatsWanted() < 1000 ? 24 : 44);
  for (const auto& estimate : study.estimates()) histogram.add(estimate[k]);
  for (int i = 0; i < study.tally().failures; ++i) histogram.add(NAN);
  const double peak = sampling::normalDensity(0, 0, error);
  return {.id = "repeats",
          .title = study.repeats() == 0
                       ? "Repeats of the experiment"
                       : formatCount(study.repeats(), "repeat") + " of the experiment",
          .description =
              "The estimates from simulated experiments of the same size, beside the Gaussian of "
              "variance 1/nI that they tend to.",
          .x = {.label = "estimate of " + nameOf(study), .range = window},
          .y = {.label = "density"},
          .layers = {{"estimates",
                      probability::histogramBars(histogram),
                      {.ink = Ink::Orange, .opacity = 0.65F}},
                     {"Fisher's Gaussian",
                      bellIn(window, scene.reference()[k], error,
                             scene.isSimulated() || scene.best ? peak : NAN),
                      kTheory}}};
}

Figure arrivalFigure(const Study& study) {
  const auto& scene = study.scene();
  const int k = study.shown();
  Band band;
  Line estimates, means;
  for (const auto& [count, estimate, error, plainMean] : study.stops()) {
    means.x.push_back(count);
    means.y.push_back(plainMean);
    if (!estimate.allFinite()) continue;
    band.x.push_back(count);
    band.low.push_back(estimate[k] - error[k]);
    band.high.push_back(estimate[k] + error[k]);
    estimates.y.push_back(estimate[k]);
  }
  estimates.x = band.x;
  Figure figure{
      .id = "arrival",
      .title = "The estimate as values arrive",
      .description =
          "The estimate from the first n values, with its error. The band narrows as 1/√n.",
      .x = {.label = "values n",
            .range = Interval{1, std::max(2.0, scene.sample().size())},
            .log = scene.values.size() > 15,
            .integer = scene.values.size() <= 15},
      .y = {.label = nameOf(study), .range = wideWindowOf(study)},
      .layers = {{"", std::move(band), {.opacity = 0.2F}}, {"estimate", std::move(estimates)}}};
  if (k == 0 &&
      (scene.model == "lighthouse" || scene.model == "detector" || scene.model == "weighted")) {
    figure.layers.push_back({"plain mean", std::move(means), {.ink = Ink::Red, .width = 1.5F}});
  }
  addTruth(study, false, figure);
  return figure;
}

Figure biasFigure(const Study& study) {
  const auto& scene = study.scene();
  const int k = study.shown();
  ErrorBars measured;
  auto tallies = study.ladder();
  tallies.push_back(study.tally());
  const auto [least, most] = std::ranges::minmax(tallies, {}, &Tally::size);
  for (const auto& tally : tallies) {
    if (std::isnan(tally.errorOfMean(k))) continue;
    measured.x.push_back(tally.size);
    measured.y.push_back(tally.mean(k) - scene.reference()[k]);
    measured.error.push_back(tally.errorOfMean(k));
  }
  Line exact{.x = evenly({std::log(least.size), std::log(most.size)}, 40)};
  for (double& size : exact.x)
    exact.y.push_back(scene.family->exactBias(scene.reference(), size = std::exp(size))[k]);
  Figure figure{
      .id = "bias",
      .title = "Bias at small n",
      .description = "The mean estimate less the truth, for experiments of several sizes.",
      .x = {.label = "values n",
            .range = Interval{0.85 * least.size, 1.15 * most.size},
            .log = true},
      .y = {.label = "bias of " + nameOf(study)},
      .layers = {{"", Rule{0}, {.ink = Ink::Muted, .width = 1}},
                 {"simulated", std::move(measured), {.ink = Ink::Orange}}}};
  if (study.ladder().front().failures > 0)
    figure.hint = "Sizes at which some repeats had no estimate are left out.";
  if (!std::isnan(exact.y.back())) figure.layers.push_back({"exact", std::move(exact), kTheory});
  return figure;
}

Figure coastFigure(const Study& study) {
  const auto& scene = study.scene();
  const auto& now = study.now();
  const Theta& tower = scene.reference();
  Line rays;
  for (const double x : scene.sample().first(std::min<std::size_t>(now.count, 120)).x) {
    rays.x.insert(rays.x.end(), {tower[0], x, NAN});
    rays.y.insert(rays.y.end(), {tower[1], 0, NAN});
  }
  return {.id = "coast",
          .title = "The lighthouse and the coast",
          .description =
              "Flashes leave at random angles, and only their places on the coast are seen. The "
              "cross is where they put the lighthouse.",
          .x = {.label = "along the coast",
                .range = Interval{tower[0] - 5 * tower[1], tower[0] + 5 * tower[1]}},
          .y = {.label = "out to sea", .range = Interval{0, 1.6 * tower[1]}},
          .layers = {
              {"flashes", std::move(rays), {.ink = Ink::Gold, .width = 1, .opacity = 0.55F}},
              {"estimate",
               ErrorBars{{now.estimate[0]}, {now.estimate[1]}, {now.error[1]}, {now.error[0]}}}}};
}

}  // namespace

// The signed root of the log likelihood is nearly straight, so few evaluations give a smooth curve.
const Line& Figures::curve(const Study& study, std::size_t stop) {
  Line& line = curves_[stop];
  const auto& [count, estimate, error, plainMean] = study.stops()[stop];
  if (!line.x.empty() || !estimate.allFinite()) return line;
  const auto& family = *study.scene().family;
  const auto sample = study.scene().sample().first(count);
  const int k = study.shown();
  const Theta ridge = family.covariance(estimate, sample).col(k) / (error[k] * error[k]);
  const double top = family.logLikelihood(estimate, sample);
  const bool costly = count * study.scene().effort > 2000;
  const auto places = evenly(wideWindowOf(study), count > 300 ? 16 : costly ? 31 : 61);
  Numbers roots;
  for (const double place : places) {
    // The other parameters follow the ridge or, where that leads nowhere, stay behind.
    Theta at = estimate + (place - estimate[k]) * ridge;
    if (count <= 300 && std::isinf(family.logLikelihood(at, sample))) at = estimate;
    at[k] = place;
    const double fall = top - family.profile(at, sample, k, count > 300 ? 0 : costly ? 2 : 4);
    roots.push_back(
        std::copysign(std::sqrt(std::clamp(2 * fall, 0.0, 900.0)), place - estimate[k]));
  }
  line.x = evenly({places.front(), places.back()}, 241);
  for (std::size_t i = 0; i < line.x.size(); ++i) {
    const double along = i / 240.0 * (places.size() - 1);
    const auto left = std::min<std::size_t>(along, places.size() - 2);
    line.y.push_back(
        std::exp(-std::pow(std::lerp(roots[left], roots[left + 1], along - left), 2) / 2));
  }
  return line;
}

Figure Figures::likelihood(const Study& study) {
  if (std::exchange(shown_, study.shown()) != study.shown()) curves_.clear();
  const auto& stops = study.stops();
  const auto& now = study.now();
  curves_.resize(stops.size());
  const auto window = wideWindowOf(study);
  Figure figure{.id = "likelihood",
                .title = "The likelihood of " + formatCount(now.count, "value"),
                .description =
                    "How probable the values are for each value of the parameter, with any others "
                    "at their best. Paler curves are from fewer values.",
                .x = {.label = nameOf(study), .range = window},
                .y = {.label = "likelihood, over its greatest", .range = Interval{0, 1.06}}};
  // Three earlier curves, each from a third as many values as the next.
  std::size_t next = study.scene().values.size();
  std::vector<std::size_t> earlier;
  while (earlier.size() < 3 && (next /= 3) > 0) {
    const auto stop = std::ranges::lower_bound(stops, next, {}, &Study::Stop::count);
    if (stop < stops.end() - 1 && stop->estimate.allFinite())
      earlier.push_back(stop - stops.begin());
  }
  for (std::size_t i = earlier.size(); i-- > 0;) {
    figure.layers.push_back({"n = " + formatCount(stops[earlier[i]].count),
                             curve(study, earlier[i]),
                             {.ink = Ink::Violet, .width = 1.5F, .opacity = 0.75F - 0.25F * i}});
  }
  const auto& present = curve(study, stops.size() - 1);
  figure.layers.push_back(
      {"", Band{present.x, Numbers(present.x.size()), present.y}, {.opacity = 0.16F}});
  figure.layers.push_back({"now", present, {.width = 2.5F}});
  figure.layers.push_back(
      {"Fisher", bellIn(window, now.estimate[shown_], now.error[shown_], 1), kTheory});
  addTruth(study, true, figure);
  return figure;
}

std::vector<Figure> Figures::of(const Study& study) {
  const auto& model = study.scene().model;
  std::vector figures{likelihood(study),
                      model == "weighted" ? measurementFigure(study) : densityFigure(study),
                      repeatFigure(study), arrivalFigure(study)};
  // Where the plain mean goes wrong, that is the thing to see.
  if (model == "lighthouse" || model == "detector") std::swap(figures[1], figures[3]);
  const auto failed = [](const Tally& tally) { return tally.failures > 0; };
  if (!failed(study.tally()) || !std::ranges::all_of(study.ladder(), failed)) {
    figures.push_back(biasFigure(study));
  }
  if (model == "lighthouse") figures.push_back(coastFigure(study));
  return figures;
}

}  // namespace converge::likelihood
