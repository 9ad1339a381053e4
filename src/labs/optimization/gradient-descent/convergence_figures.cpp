#include <algorithm>
#include <cmath>
#include <utility>

#include "labs/optimization/gradient-descent/scene.h"

namespace converge::descent {
namespace {

Axis stepAxis() { return {.label = "step t", .integer = true}; }

Figure errorChart(const Scene& scene, Figure figure, double Errors::* error, double unit = 1) {
  figure.x = stepAxis();
  for (const auto& racer : scene.racers) {
    Line line{racer.errors().steps(), racer.errors().series(error)};
    for (double& value : line.y) value *= unit;
    figure.layers.push_back({"", std::move(line), {.ink = racer.ink()}});
  }
  return figure;
}

// From the racer's anchor to its present step. Each name is in the legend once.
template <class After>
void addTheory(Figure& figure, const Racer& racer, std::string name, After after) {
  const auto anchor = static_cast<double>(racer.anchorStep());
  const auto steps = static_cast<double>(racer.descent().steps()) - anchor;
  if (steps == 0) return;
  Line line;
  for (const double elapsed : evenlySpaced({0, steps}, std::min(steps, 100.0) + 1)) {
    line.x.push_back(anchor + elapsed);
    line.y.push_back(after(elapsed));
  }
  if (std::ranges::find(figure.layers, name, &Layer::name) != figure.layers.end()) name.clear();
  figure.layers.push_back(
      {std::move(name),
       std::move(line),
       {.ink = racer.ink(), .width = 1.5, .theory = true, .ignoredByAxes = true}});
}

void addDecay(Figure& figure, const Racer& racer, const char* name,
              const std::optional<Decay>& decay, double unit = 1) {
  if (!decay) return;
  addTheory(figure, racer, name, [&](double steps) { return unit * decay->after(steps); });
}

Figure gapChart(const Scene& scene) {
  const double unit = scene.lossUnit();
  if (!scene.objective->hasMinimum()) {
    return errorChart(scene,
                      {.id = "loss",
                       .title = "The loss",
                       .description = "The loss at each step. It has no minimum to reach.",
                       .y = {.label = "f", .log = true}},
                      &Errors::loss, unit);
  }
  auto figure = errorChart(scene,
                           {.id = "loss",
                            .title = "Loss above the lowest",
                            .description = "How far the loss is above its global minimum. A bound "
                                           "is drawn where its hypotheses hold.",
                            .y = {.label = "f − f*", .log = true}},
                           &Errors::gap, unit);
  for (const auto& racer : scene.racers) {
    addDecay(figure, racer, "bound", racer.bounds().gap, unit);
    if (const auto scale = racer.bounds().gapTimesSteps) {
      addTheory(figure, racer, "bound, as 1/t", [&](double t) { return unit * *scale / t; });
    }
  }
  return figure;
}

Figure distanceChart(const Scene& scene) {
  auto figure = errorChart(
      scene,
      {.id = "distance",
       .title = "Distance to the minimum",
       .description = "The squared distance to the nearest minimum. For heavy ball, theory gives "
                      "the final slope of the line and not its height.",
       .y = {.label = scene.movesInWeights() ? "‖w − w*‖²" : "‖u − u*‖²", .log = true}},
      &Errors::distanceSquared);
  for (const auto& racer : scene.racers) {
    addDecay(figure, racer, "bound", racer.bounds().distance);
    addDecay(figure, racer, "predicted slope", racer.bounds().distanceSlope);
  }
  return figure;
}

Figure gradientChart(const Scene& scene) {
  auto figure = errorChart(scene,
                           {.id = "gradient",
                            .title = "The stopping test",
                            .description = "The length of the gradient, which must fall below ε.",
                            .y = {.label = scene.fit ? "‖g‖, whitened" : "‖g‖", .log = true}},
                           &Errors::slope);
  figure.layers.push_back({"",
                           Rule{.value = scene.lead().stopping().tolerance, .label = "ε"},
                           {.ink = Ink::Muted, .width = 1}});
  return figure;
}

Figure weightsChart(const Scene& scene) {
  constexpr Index kMostLines = 6;
  Figure figure{.id = "coordinates",
                .title = "The coordinates",
                .description = "The first coordinates of the chosen optimiser, step by step.",
                .x = stepAxis(),
                .y = {.label = scene.movesInWeights() ? "w" : "u"}};
  for (Index j = 0; j < std::min(scene.objective->dimension(), kMostLines); ++j) {
    Line line;
    for (const auto& [step, w] : scene.racers[0].path()) {
      line.x.push_back(static_cast<double>(step));
      line.y.push_back(w[j]);
    }
    const auto name = scene.coordinateName(j);
    // From the far end of the palette, which no optimiser uses.
    figure.layers.push_back(
        {name.substr(0, name.find(',')), std::move(line), {.ink = seriesInk(j + kMethods.size())}});
  }
  return figure;
}

Figure rateChart(const Scene& scene, double limit) {
  const Curvature curvature = scene.localCurvature();
  Tuning tuning = scene.lead().tuning();
  Points now{.x = {tuning.rate}, .y = {*contraction(tuning, curvature)}, .radius = 5};
  const Interval rates{0, std::max(1.15 * limit, std::min(1.1 * tuning.rate, 3 * limit))};
  const Interval factors{0, std::clamp(1.1 * now.y[0], 1.3, 3.0)};
  Line line{.x = evenlySpaced(rates, 231)};
  for (const double rate : line.x) {
    tuning.rate = rate;
    line.y.push_back(*contraction(tuning, curvature));
  }
  const Ink ink = scene.racers[0].ink();
  return {.id = "rate",
          .title = "Which learning rate?",
          .description =
              "The factor by which each step shrinks the distance, close to the "
              "minimum. Lower is faster; above 1 the steps lead away.",
          .x = {"learning rate γ", rates},
          .y = {"factor per step", factors},
          .layers = {{"", Span{{limit, rates.high}, "unstable"}, {.ink = Ink::Red}},
                     {"predicted", std::move(line), {.ink = ink, .theory = true}},
                     {"your γ", std::move(now), {.ink = ink}}}};
}

}  // namespace

std::vector<Figure> convergenceFigures(const Scene& scene) {
  std::vector<Figure> figures = {gapChart(scene)};
  if (scene.objective->hasMinimum()) figures.push_back(distanceChart(scene));
  figures.push_back(gradientChart(scene));
  const Curvature curvature = scene.localCurvature();
  const auto limit = rateLimit(scene.lead().tuning(), curvature.L);
  const bool showsRate = limit && curvature.m > 0;
  if (showsRate) figures.push_back(rateChart(scene, *limit));
  if (!scene.fit || !showsRate) figures.push_back(weightsChart(scene));
  return figures;
}

}  // namespace converge::descent
