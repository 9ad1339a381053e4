#include <algorithm>
#include <cmath>

#include "labs/phase-transitions/random-graph/scene.h"
#include "labs/shared/ensemble.h"
#include "labs/shared/graphed_function.h"
#include "numerics/statistics/histogram.h"

namespace converge::random_graph {
namespace {

using ensemble::kTheory;

Axis degreeAxis(const Scene& scene) {
  return {.label = "mean degree λ", .range = Interval{0, std::max(2.0, 1.03 * scene.meanDegree)}};
}

void addMean(ErrorBars& bars, double x, const RunningMoments& moments) {
  bars.x.push_back(x);
  bars.y.push_back(moments.mean());
  bars.error.push_back(moments.count() > 1 ? ensemble::standardError(moments) : 0);
}

ErrorBars meansOf(const Scene& scene, RunningMoments Stage::* member, std::size_t stride) {
  ErrorBars bars;
  for (std::size_t stage = 0; stage < scene.stages.size(); stage += stride) {
    addMean(bars, scene.degreeAt(stage), scene.stages[stage].*member);
  }
  return bars;
}

Figure giantFigure(const Scene& scene) {
  Line first = {.y = scene.firstLargest};
  for (std::size_t i = 0; i < first.y.size(); ++i) first.x.push_back(scene.degreeAt(i));
  const auto axis = degreeAxis(scene);
  Figure figure = {
      .id = "giant",
      .title = "The giant emerges",
      .description = "The largest component's share of the nodes, as the edges arrive.",
      .x = axis,
      .y = {.label = "share ρ", .range = Interval{-0.03, 1.03}},
      .layers = {{"N = ∞", graphOf(components::giantFraction, *axis.range, 201), kTheory},
                 {"first graph", first, {Ink::Orange}}}};
  if (scene.finalLargest.size() > 1) {
    figure.layers.push_back({"mean", meansOf(scene, &Stage::largest, 5)});
  }
  return figure;
}

Figure solutionFigure(const Scene& scene) {
  const double degree = scene.degreeReached();
  const double rho = components::giantFraction(degree);
  const auto reached = [=](double share) { return -std::expm1(-degree * share); };
  return {.id = "solution",
          .title = "Solving ρ = 1 − exp(−λρ)",
          .description =
              "The solutions are where the curve meets the diagonal. A second one "
              "appears once the curve's slope at zero, which is λ, passes 1.",
          .x = {.label = "ρ", .range = Interval{-0.02, 1.02}},
          .y = {.label = "each side", .range = Interval{-0.03, 1.03}},
          .layers = {{"ρ", Line{{0, 1}, {0, 1}}, {.ink = Ink::Muted, .width = 1.5}},
                     {"1 − exp(−λρ)", graphOf(reached, {0, 1}), kTheory},
                     {"measured",
                      Rule{scene.stages.back().largest.mean(), true},
                      {.ink = Ink::Orange, .width = 1.5}},
                     {"",
                      Points{.x = {0, rho}, .y = {0, rho}, .radius = 5, .shape = Shape::Ring},
                      {Ink::Text}}}};
}

Figure smallFigure(const Scene& scene) {
  const auto axis = degreeAxis(scene);
  return {.id = "small-components",
          .title = "The other components",
          .description =
              "The mean size of the component of a node outside the largest. It peaks "
              "at λ = 1, after which the giant swallows the big ones.",
          .x = axis,
          .y = {.label = "mean size", .log = true},
          .layers = {{"N = ∞", graphOf(components::meanSmallSize, *axis.range, 201),
                      ensemble::kUnboundedTheory},
                     {"measured", meansOf(scene, &Stage::smallSize, 2)}}};
}

Figure sizesFigure(const Scene& scene) {
  ErrorBars measured;
  Line borel;
  for (int size = 1; size <= kCountedSizes; ++size) {
    const auto& shares = scene.shares[size - 1];
    if (ensemble::suitsLogAxis(shares)) addMean(measured, size, shares);
    const double share = components::shareInSize(scene.degreeReached(), size);
    if (share < 1e-7 && size > 2) continue;
    borel.x.push_back(size);
    borel.y.push_back(share);
  }
  return {.id = "component-sizes",
          .title = "Component sizes",
          .description =
              "The share of the nodes in components of each small size, in the graphs "
              "that are fully grown, beside Borel's law.",
          .x = {.label = "nodes in the component s", .log = true},
          .y = {.label = "share of the nodes", .log = true},
          .layers = {{"N = ∞", borel, kTheory}, {"measured", measured}}};
}

Figure spreadFigure(const Scene& scene) {
  const double exact = components::giantFraction(scene.meanDegree);
  Figure figure = {.id = "spread",
                   .title = "From graph to graph",
                   .description =
                       "The largest component in each fully grown graph. The more "
                       "nodes, the less it varies.",
                   .x = {.label = "share ρ"},
                   .y = {.label = "probability density"}};
  if (!scene.finalLargest.empty()) {
    // A bin holds a whole number of possible sizes.
    constexpr int kBins = 16;
    const auto [low, high] = std::ranges::minmax(scene.finalLargest);
    const double node = 1.0 / scene.nodes;
    const double width = node * std::ceil((std::round((high - low) / node) + 1) / kBins);
    Histogram histogram(low - node / 2, low - node / 2 + kBins * width, kBins);
    for (const double share : scene.finalLargest) histogram.add(share);
    Bars bars = {.width = 0.9 * width};
    for (int bin = 0; bin < kBins; ++bin) {
      if (histogram.density(bin) == 0) continue;
      bars.position.push_back(histogram.centre(bin));
      bars.length.push_back(histogram.density(bin));
    }
    figure.layers.push_back({"graphs", bars, {.opacity = 0.6}});
  }
  figure.layers.push_back({"N = ∞", Rule{exact, true}, kTheory});
  return figure;
}

}  // namespace

std::vector<Figure> figuresOf(const Scene& scene) {
  std::vector<Figure> figures;
  for (const auto figureOf :
       {networkFigure, giantFigure, solutionFigure, smallFigure, sizesFigure, spreadFigure}) {
    figures.push_back(figureOf(scene));
  }
  return figures;
}

}  // namespace converge::random_graph
