#include <algorithm>
#include <cmath>

#include "labs/imaging/low-rank/scene.h"

namespace converge::lowrank {
namespace {

// Twice as far as the run goes, so that its steps can be told apart.
Index lastShown(const Scene& scene) {
  return std::min(std::max<Index>(2 * scene.goal, 20), scene.analysis.rank());
}

void addPoint(auto& mark, double x, double y) {
  mark.x.push_back(x);
  mark.y.push_back(y);
}

Axis rankAxis(const Scene& scene) {
  return {.label = "rank k", .range = Interval{-0.5, lastShown(scene) + 0.5}, .integer = true};
}

Figure errorFigure(const Scene& scene) {
  const auto& analysis = scene.analysis;
  Line predicted;
  Points measured{.radius = lastShown(scene) > 100 ? 2.0F : 3.0F};
  // At the rank the error is 0, which has no place on the axis.
  for (Index k = 0; k <= lastShown(scene) && k < analysis.rank(); ++k) {
    addPoint(predicted, k, analysis.discarded(k));
    if (k <= scene.k()) addPoint(measured, k, scene.errors[k]);
  }
  return {.id = "error",
          .title = "The error, against Eckart and Young",
          .description =
              "The dots are the sum of the squared entries of what is missing. The dashed line "
              "is the sum of the squares of the singular values that are left out.",
          .x = rankAxis(scene),
          .y = {.label = "squared error", .log = true},
          .layers = {{"measured", measured, {.ink = Ink::Blue}},
                     {"sum of the discarded σ²",
                      predicted,
                      {.ink = Ink::Text, .width = 1.25, .theory = true}}}};
}

Figure spectrumFigure(const Scene& scene) {
  const auto& analysis = scene.analysis;
  Points kept{.radius = analysis.rank() > 40 ? 2.2F : 4.0F};
  Points discarded = kept;
  for (Index j = 0; j < analysis.rank(); ++j) {
    addPoint(j < scene.k() ? kept : discarded, j + 1.0, analysis.singularValue(j));
  }
  Figure figure{.id = "spectrum",
                .title = "The singular values",
                .description = "The faster they fall, the better a few triples do.",
                .x = {.label = "j", .integer = true},
                .y = {.label = "σ", .log = true},
                .layers = {{"kept", kept, {.ink = Ink::Blue}},
                           {"discarded", discarded, {.ink = Ink::Muted, .opacity = 0.6}}}};
  if (analysis.isNoisy()) {
    figure.layers.push_back({"noise threshold",
                             Rule{analysis.threshold()},
                             {.ink = Ink::Orange, .width = 1.5, .theory = true}});
  }
  return figure;
}

Figure denoisingFigure(const Scene& scene) {
  const auto& analysis = scene.analysis;
  Line errors;
  for (Index k = 0; k <= lastShown(scene); ++k) addPoint(errors, k, analysis.cleanError(k));
  return {
      .id = "denoising",
      .title = "The distance to the clean original",
      .description =
          "The first triples bring back the signal, and the later ones the noise. Theory "
          "says to stop at the dashed line.",
      .x = rankAxis(scene),
      .y = {.label = "squared error", .log = true},
      .layers = {
          {"", errors, {.ink = Ink::Green}},
          {"noisy A", Rule{analysis.cleanError(analysis.rank())}, {.ink = Ink::Muted, .width = 1}},
          {"threshold",
           Rule{static_cast<double>(analysis.ranksAboveThreshold()), true},
           {.ink = Ink::Orange, .width = 1.5, .theory = true}},
          {"now",
           Points{.x = {static_cast<double>(scene.k())},
                  .y = {analysis.cleanError(scene.k())},
                  .radius = 5},
           {.ink = Ink::Green}}}};
}

Figure staircaseFigure(const Scene& scene) {
  const auto& rises = scene.analysis.rises();
  const auto rows = static_cast<double>(scene.subject().rows());
  const double greatest = std::min<double>(rows, scene.subject().cols());
  const bool log = !rises.empty() && rises.back() > 5 * std::ssize(rises);
  const double last = std::min(rows, 2.0 * (rises.empty() ? 1 : rises.back() + 1));
  Line stairs, ideal;
  for (Index j = 0; j < std::ssize(rises); ++j) {
    for (const Index dimension : {j, j + 1}) addPoint(stairs, rises[j] + 1.0, dimension);
  }
  addPoint(stairs, last, rises.size());
  for (Index n = 1; n <= std::min(greatest, last); ++n) addPoint(ideal, n, n);
  addPoint(ideal, last, std::min(greatest, last));
  return {
      .id = "staircase",
      .title = "The dimension staircase",
      .description =
          "The dimension of the span of the first rows. It stays level at each row that is a "
          "combination of earlier ones, and ends at the rank.",
      .x = {.label = "rows taken", .log = log, .integer = !log},
      .y = {.label = "dimension", .integer = true},
      .layers = {{"these rows", stairs, {.ink = Ink::Violet}},
                 {"independent rows", ideal, {.ink = Ink::Text, .width = 1.25, .theory = true}}}};
}

}  // namespace

std::vector<Figure> figuresOf(const Scene& scene) {
  const bool noisy = scene.analysis.isNoisy();
  std::vector<Figure> figures;
  figures.push_back(rebuiltFigure(scene));
  figures.push_back(originalFigure(scene));
  figures.push_back(noisy ? denoisingFigure(scene) : errorFigure(scene));
  figures.push_back(termFigure(scene));
  figures.push_back(remainderFigure(scene));
  figures.push_back(spectrumFigure(scene));
  if (noisy) {
    figures.push_back(errorFigure(scene));
  } else if (!scene.subject().isPicture) {
    figures.insert(figures.begin() + 3, staircaseFigure(scene));
  }
  return figures;
}

}  // namespace converge::lowrank
