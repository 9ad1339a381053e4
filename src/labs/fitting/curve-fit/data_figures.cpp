#include <algorithm>
#include <bit>
#include <utility>

#include "lab/wording.h"
#include "labs/fitting/curve-fit/figures.h"
#include "numerics/sampling/marginal.h"

namespace converge::curve_fit {
namespace {

constexpr std::size_t kMostPointsDrawn = 1500;
constexpr Style kTruthStyle{.ink = Ink::Text, .width = 1.3F, .opacity = 0.8F, .theory = true};

// Every so many, where there are more than can be drawn.
std::vector<std::size_t> drawnPlaces(std::size_t count) {
  std::vector<std::size_t> places;
  const std::size_t stride = (count + kMostPointsDrawn - 1) / kMostPointsDrawn;
  for (std::size_t i = 0; i < count; i += stride) places.push_back(i);
  return places;
}

template <class Item>
std::vector<Item> thinned(std::span<const Item> all) {
  std::vector<Item> some;
  for (const auto i : drawnPlaces(all.size())) some.push_back(all[i]);
  return some;
}

Numbers drawn(std::span<const double> all) { return thinned(all); }

Interval padded(const Numbers& values, double share) {
  const auto [low, high] = std::ranges::minmax(values);
  const double margin = low < high ? share * (high - low) : low == 0 ? 1 : share * std::abs(low);
  return {low - margin, high + margin};
}

Numbers placesIn(Interval range, std::size_t count) {
  return sampling::tabulate({range.low, range.high, count}, [](double x) { return x; });
}

// Adds the curve to those in the mark.
void addCurve(const Scene& scene, const Vector& at, const Numbers& places, Line& curves) {
  Numbers arguments(at.begin(), at.end());
  arguments.push_back(0);
  for (const double x : places) {
    arguments.back() = x;
    curves.x.push_back(x);
    curves.y.push_back(scene.model->value(arguments));
  }
  curves.x.push_back(NAN);
  curves.y.push_back(NAN);
}

Line curveAt(const Scene& scene, const Vector& at, const Numbers& places) {
  Line curve;
  addCurve(scene, at, places, curve);
  return curve;
}

// The variance of the curve at x is gᵀCg, with g its gradient by the parameters.
Band errorBand(const Fit& fit, const Numbers& places) {
  const auto& factor = fit.outcome()->uncertainty.factor;
  Numbers arguments(fit.at().begin(), fit.at().end());
  arguments.push_back(0);
  auto slopes = arguments;
  Band band{.x = places};
  for (const double x : places) {
    arguments.back() = x;
    fit.scene().model->gradient(arguments, slopes);
    double variance = 0;
    for (Index j = 0; j < factor.cols(); ++j) {
      double along = 0;
      for (const Index k : fit.scene().freedom.free) along += slopes[k] * factor(k, j);
      variance += along * along;
    }
    const double value = fit.scene().model->value(arguments);
    band.low.push_back(value - 2 * std::sqrt(variance));
    band.high.push_back(value + 2 * std::sqrt(variance));
  }
  return band;
}

Line posteriorCurves(const Fit& fit, const Numbers& places, std::size_t most) {
  const auto& sampler = *fit.sampler();
  const auto kept = sampler.draws(0).kept().front().size();
  // Evenly spread, at places that stay the same while the chains grow.
  const auto stride = std::bit_ceil(kept / most + 1);
  Line curves;
  Vector at = fit.at();
  for (std::size_t i = 0; i < kept; i += stride) {
    for (Index k = 0; k < at.size(); ++k) at[k] = sampler.draws(k).kept().front()[i];
    addCurve(fit.scene(), at, places, curves);
  }
  return curves;
}

void addCurves(const Fit& fit, Interval range, std::vector<Layer>& layers) {
  const auto& scene = fit.scene();
  const auto places = placesIn(range, std::clamp<std::size_t>(2 * scene.x().size(), 240, 1200));
  if (fit.sampler() != nullptr) {
    layers.push_back({"posterior draws",
                      posteriorCurves(fit, places, 10'000 / places.size()),
                      {.ink = Ink::Orange, .width = 1, .opacity = 0.35F}});
  } else {
    const auto& entries = fit.history().entries();
    Line earlier;
    for (std::size_t i = 0; i + 1 < entries.size() && i < 2400 / places.size(); ++i) {
      addCurve(scene, entries[i].record.at, places, earlier);
    }
    layers.push_back(
        {"earlier steps", std::move(earlier), {.ink = Ink::Slate, .width = 1, .opacity = 0.35F}});
  }
  if (fit.sampler() == nullptr && fit.outcome() != nullptr && fit.outcome()->hasErrors()) {
    layers.push_back({"± 2 errors", errorBand(fit, places), {.opacity = 0.22F}});
  }
  if (scene.truth.size() > 0) {
    layers.push_back({"truth", curveAt(scene, scene.truth, places), kTruthStyle});
  }
  if (scene.logLine) {
    Line line{.x = places};
    for (const double x : places) line.y.push_back((*scene.logLine)(x));
    layers.push_back({"line through logs", std::move(line), {.ink = Ink::Orange}});
  }
  layers.push_back({"model", curveAt(scene, fit.at(), places), {.width = 2.5F, .glide = true}});
}

Layer pointLayer(const Scene& scene, std::string name, Numbers y, Numbers errors,
                 Numbers errorsOfX) {
  const bool crowded = y.size() > 150;
  const Style style{.ink = Ink::Text, .width = 1.2F, .opacity = crowded ? 0.4F : 0.85F};
  auto x = drawn(scene.x());
  auto rows = thinned(std::span(scene.data.rows));
  if (errors.empty() || y.size() > 600) {
    return {std::move(name),
            Points{.x = x, .y = std::move(y), .radius = crowded ? 2.0F : 3.2F, .rows = rows},
            style};
  }
  return {std::move(name),
          ErrorBars{x, std::move(y), std::move(errors), std::move(errorsOfX), rows}, style};
}

Layer dataLayer(const Scene& scene) {
  const auto& seen = scene.data.observations;
  auto errors = drawn(seen.counts ? seen.y : seen.errors);
  for (double& error : errors) error = seen.counts ? std::sqrt(error) : error;
  return pointLayer(scene, "data", drawn(seen.y), std::move(errors), drawn(seen.errorsOfX));
}

}  // namespace

Figure fitFigure(const Fit& fit) {
  const auto& scene = fit.scene();
  const auto& data = scene.data;
  Figure figure{.id = "fit",
                .title = "The curve and the data",
                .description =
                    "The data, with the model at its present parameters and, faintly, "
                    "where it stood at earlier steps.",
                .hint = data.rows.empty() ? "" : "Click a point to leave it out.",
                .x = {.label = data.xTitle, .range = padded(scene.x(), 0.03)},
                .y = {.label = data.yTitle, .range = padded(data.observations.y, 0.12)}};
  auto& layers = figure.layers;
  auto& [bottom, top] = *figure.y.range;
  if (data.observations.counts) bottom = 0;
  if (const auto& errors = data.observations.errors; !errors.empty()) {
    const double reach = std::min(std::ranges::max(errors), top - bottom) / 2;
    bottom -= reach;
    top += reach;
  }
  if (data.binWidth > 0) {
    layers.push_back({"data",
                      Bars{scene.x(), data.observations.y, data.binWidth},
                      {.ink = Ink::Slate, .opacity = 0.4F}});
  }
  if (data.inputNames.size() == 1) {
    addCurves(fit, *figure.x.range, layers);
  } else {
    // With further inputs there is no one curve, only a value for each point.
    layers.push_back({"model",
                      Points{.x = scene.sample.observations().inputs[0],
                             .y = scene.sample.predictions(fit.at()),
                             .radius = 4.5F,
                             .shape = Shape::Ring},
                      {.glide = true}});
  }
  if (data.binWidth == 0) layers.push_back(dataLayer(scene));
  if (!data.excluded.x.empty()) {
    auto excluded = data.excluded;
    excluded.shape = Shape::Cross;
    excluded.radius = 4.5F;
    layers.push_back({"left out", std::move(excluded), {.ink = Ink::Red}});
  }
  return figure;
}

Figure logarithmFigure(const Fit& fit) {
  const auto& scene = fit.scene();
  auto logs = drawn(scene.x());
  std::erase_if(logs, [](double x) { return x <= 0; });
  if (logs.empty()) logs = {1};
  for (double& x : logs) x = std::log(x);
  Line line{.x = placesIn(padded(logs, 0.02), 80)};
  for (double& x : line.x) line.y.push_back((*scene.logLine)(x = std::exp(x)));
  return {.id = "logarithms",
          .title = "On logarithmic axes: slope " +
                   formatEstimate(scene.logLine->exponent, scene.logLine->exponentError),
          .description =
              "A pure power law would be a straight line here, with its exponent as the "
              "slope. An offset bends it.",
          .x = {.label = scene.data.xTitle, .log = true},
          .y = {.label = scene.data.yTitle, .log = true},
          .layers = {
              {"line through logs", line, {.ink = Ink::Orange}},
              {"model", curveAt(scene, fit.at(), line.x), {.glide = true, .ignoredByAxes = true}},
              pointLayer(scene, "", drawn(scene.data.observations.y), {}, {})}};
}

Figure residualFigure(const Fit& fit) {
  const auto& scene = fit.scene();
  const bool scaled = scene.data.knownNoise();
  const auto range = padded(scene.x(), 0.03);
  Figure figure{.id = "residuals",
                .title = "Residuals",
                .description =
                    "Data less model. Those of a right model scatter about zero with no "
                    "pattern, and two in three lie within one error.",
                .x = {.label = scene.data.xTitle, .range = range},
                .y = {.label = scaled ? "residual, in errors" : "residual"}};
  if (scaled) {
    figure.layers.push_back(
        {"", Band{{range.low, range.high}, {-1, -1}, {1, 1}}, {.opacity = 0.15F}});
  }
  figure.layers.push_back({"", Rule{0}, {.width = 1.3F}});
  if (fit.stage() == Fit::Stage::Diverged) return figure;
  const auto shown = scene.problem.on(scene.data.observations.only(drawnPlaces(scene.x().size())));
  figure.layers.push_back(pointLayer(scene, "", shown.residuals(fit.at()), {}, {}));
  figure.layers.back().style.glide = true;
  return figure;
}

Figure progressFigure(const Fit& fit) {
  const auto& scene = fit.scene();
  const auto& history = fit.history();
  Figure figure{
      .id = "progress",
      .title = "The fall of " + scene.theCost(),
      .description =
          "The misfit after each step. As the damping falls, the steps turn "
          "from cautious descent into those of Gauss and Newton.",
      .x = {.label = "step", .integer = true},
      .y = {.label = scene.costName(), .log = true},
      .layers = {{scene.costName(), Line{history.steps(), history.series(&Fit::Record::cost)}}}};
  if (!fit.usesDescent()) {
    figure.y.label += ", damping";
    // Its further fall matters little, and would flatten the other curve.
    const auto damping = [](const Fit::Record& at) { return at.damping < 1e-3 ? NAN : at.damping; };
    figure.layers.push_back({"damping λ",
                             Line{history.steps(), history.series(damping)},
                             {.ink = Ink::Green, .width = 1.5F}});
  }
  const double degrees = static_cast<double>(scene.problem.rows()) - scene.freedom.free.size();
  if (scene.data.knownNoise() && degrees > 0) {
    figure.layers.push_back({"expected", Rule{degrees}, kTruthStyle});
  }
  return figure;
}

}  // namespace converge::curve_fit
