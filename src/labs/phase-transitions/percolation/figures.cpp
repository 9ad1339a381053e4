#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/phase-transitions/percolation/scene.h"
#include "labs/shared/ensemble.h"
#include "labs/shared/graphed_function.h"
#include "labs/shared/law_plots.h"

namespace converge::percolation {
namespace {

Figure gridFigure(const Specimen& specimen) {
  Figure figure = {
      .id = "grid",
      .title = specimen.spans ? "One grid: it can be crossed" : "One grid: no way across",
      .description = "The clusters of one random grid, each in a colour. Empty sites are blank.",
      .hint = specimen.spans ? "Blue joins the top to the bottom. Drag p to shrink it."
                             : "The largest cluster stands out. Drag p to grow it.",
      .projection = Projection::Bare,
      .equalScales = true};
  figure.layers.push_back({"", specimen.others, {.opacity = 0.4}});
  figure.layers.push_back({"", specimen.leading});
  return figure;
}

// A line for each size. The student's is always blue.
template <class LineOf>
void addSizes(Figure& figure, const Scene& scene, LineOf lineOf) {
  auto rank = scene.tallies.size();
  for (const auto& tally : scene.tallies) {
    figure.layers.push_back(
        {"L = " + std::to_string(tally.size), lineOf(tally), {.ink = seriesInk(--rank)}});
  }
}

Figure againstP(Figure figure, const Scene& scene, Numbers (Tally::*curve)() const) {
  Numbers levels;
  for (int level = 0; level <= kLevels; ++level) levels.push_back(1.0 * level / kLevels);
  figure.x.label = "occupation probability p";
  figure.y.range = Interval{-0.03, 1.03};
  figure.layers = {{"", Rule{scene.p, true}, {.ink = Ink::Muted, .width = 1}}};
  addSizes(figure, scene, [&](const Tally& tally) { return Line{levels, (tally.*curve)()}; });
  return figure;
}

Figure crossingFigure(const Scene& scene) {
  constexpr double kThreshold = lattice::kPercolationThreshold;
  const double reach = scene.own().size < 64 ? 1 : 0.3;
  auto figure = againstP({.id = "crossing",
                          .title = "The chance of a way across",
                          .description = "The share of the grids that a cluster crosses from top "
                                         "to bottom. It sharpens to a step as the grid grows.",
                          .x = {.range = Interval{std::clamp(kThreshold - reach, 0.0, scene.p),
                                                  std::clamp(kThreshold + reach, scene.p, 1.0)}},
                          .y = {.label = "probability"}},
                         scene, &Tally::spanningCurve);
  figure.layers.push_back(
      {"L = ∞", Line{{0, kThreshold, kThreshold, 1}, {0, 0, 1, 1}}, ensemble::kTheory});
  return figure;
}

Figure largestFigure(const Scene& scene) {
  auto figure = againstP({.id = "largest",
                          .title = "The largest cluster",
                          .description = "Its mean share of all sites. On a large grid that is "
                                         "next to nothing until the threshold.",
                          .x = {.range = Interval{0, 1}},
                          .y = {.label = "share ρ"}},
                         scene, &Tally::largestCurve);
  figure.layers.push_back(
      {"", Rule{lattice::kPercolationThreshold, true, "threshold"}, ensemble::kTheory});
  return figure;
}

Figure sizesFigure(const Scene& scene) {
  constexpr double kFisherExponent = 187.0 / 91;
  ErrorBars counts;
  double width = 1;
  for (const auto& octave : scene.own().census.clusters) {
    if (ensemble::suitsLogAxis(octave)) {
      counts.x.push_back(std::sqrt(width * (2 * width - 1)));
      counts.y.push_back(octave.mean() / width);
      counts.error.push_back(octave.count() > 1 ? ensemble::standardError(octave) / width : 0);
    }
    width *= 2;
  }
  // Only the slope is theory; the height is that seen at the threshold.
  const auto law = [](double size) { return 0.035 * std::pow(size, -kFisherExponent); };
  const double sites = std::pow(scene.own().size, 2);
  return {.id = "cluster-sizes",
          .title = "Cluster sizes",
          .description =
              "The number of clusters of each size, for one site of the grid. At the "
              "threshold it is a power law: no size is typical.",
          .x = {.label = "sites in the cluster s", .log = true},
          .y = {.label = "clusters of size s, per site", .log = true},
          .layers = {{"slope −187/91", Line{{1, sites}, {law(1), law(sites)}}, ensemble::kTheory},
                     {"at this p", counts}}};
}

Figure spreadFigure(const Scene& scene) {
  Figure figure = {.id = "spread",
                   .title = "From grid to grid",
                   .description =
                       "The distribution of the largest cluster at this p. Away from "
                       "the threshold it narrows to one value as the grid grows.",
                   .x = {.label = "share in the largest cluster ρ", .range = Interval{0, 1.04}},
                   .y = {.label = "probability density"}};
  addSizes(figure, scene, [](const Tally& tally) {
    return probability::histogramOutline(tally.census.largestSpread);
  });
  return figure;
}

// With ν = 4/3, the curves of all sizes fall on one.
Figure collapseFigure(const Scene& scene) {
  Figure figure = {.id = "collapse",
                   .title = "All sizes on one curve",
                   .description =
                       "The crossing curves, each stretched about the threshold by the "
                       "3/4 power of its size.",
                   .x = {.label = "(p − 0.5927) L^(3/4)", .range = Interval{-2, 2}},
                   .y = {.label = "probability", .range = Interval{-0.03, 1.03}}};
  addSizes(figure, scene, [](const Tally& tally) {
    Line line = {.y = tally.spanningCurve()};
    const double stretch = std::pow(tally.size, 0.75);
    for (int level = 0; level <= kLevels; ++level) {
      line.x.push_back((1.0 * level / kLevels - lattice::kPercolationThreshold) * stretch);
    }
    return line;
  });
  const auto law = [](double x) {
    return predictedSpanning(lattice::kPercolationThreshold + x, 1);
  };
  figure.layers.push_back({"scaling", graphOf(law, {-2, 2}), ensemble::kTheory});
  return figure;
}

}  // namespace

std::vector<Figure> figuresOf(const Scene& scene, const Specimen& specimen) {
  std::vector<Figure> figures;
  figures.push_back(gridFigure(specimen));
  for (const auto figureOf :
       {crossingFigure, largestFigure, sizesFigure, spreadFigure, collapseFigure}) {
    figures.push_back(figureOf(scene));
  }
  return figures;
}

}  // namespace converge::percolation
