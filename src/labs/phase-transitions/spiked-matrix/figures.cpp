#include <algorithm>
#include <cmath>
#include <numbers>

#include "labs/phase-transitions/spiked-matrix/recovery.h"
#include "labs/shared/ensemble.h"
#include "labs/shared/picture_sheet.h"

namespace converge::spiked {
namespace {

using namespace random_matrices;
using ensemble::kTheory;

constexpr Style kEstimate{.ink = Ink::Orange};
constexpr int kPieces = 200;

Line semicircle() {
  Line line;
  for (int i = 0; i <= kPieces; ++i) {
    line.x.push_back(-2 * std::cos(std::numbers::pi * i / kPieces));
    line.y.push_back(semicircleDensity(line.x.back()));
  }
  return line;
}

Figure spectrumFigure(const Recovery& run) {
  const double top = run.now.eigenvalue;
  const double limit = limitingTopEigenvalue(run.snr);
  Bars bars = run.density;
  bars.width *= 0.92;
  const double height = std::max(0.38, 1.05 * std::ranges::max(bars.length));
  const bool own = run.realisation->hasOwnSpectrum();
  return {.id = "spectrum",
          .title = own ? "The spectrum of Y/√N" : "The spectrum of a stand-in for Y",
          .description =
              std::string("The eigenvalues of the noise fill a semicircle. Above λ = 1 one "
                          "eigenvalue stands apart, and the arrow of the search closes in on it.") +
              (own ? "" : " At this size the bars count those of a stand-in for Y."),
          .x = {.label = "eigenvalue", .range = Interval{-2.4, std::max(3.6, limit + 1.1)}},
          .y = {.label = "density", .range = Interval{0, height}},
          .layers = {{own ? "eigenvalues" : "eigenvalues of a stand-in", bars, {.opacity = 0.6}},
                     {"semicircle", semicircle(), kTheory},
                     {"", Rule{limit, true, run.snr > 1 ? "√λ + 1/√λ" : "edge"}, kTheory},
                     {"top of Y, as found so far",
                      Arrows{.fromX = {top}, .fromY = {0.12}, .x = {top}, .y = {0.025}},
                      {.ink = Ink::Orange, .width = 3, .glide = true}}}};
}

Figure pictureFigure(const Recovery& run) {
  const auto& realisation = *run.realisation;
  const auto shape = realisation.shape();
  const double reach = 2 / std::sqrt(realisation.size());
  PictureSheet sheet(shape, 2, 1);
  const auto add = [&](const Vector& vector, const char* caption) {
    Numbers pixels(vector.begin(), vector.end());
    pixels.resize(static_cast<std::size_t>(shape.width) * shape.height);
    sheet.add(pixels, {-reach, reach}, Colormap::Diverging, caption);
  };
  add(realisation.signal(), "hidden signal");
  add(run.estimate, "estimate");
  return sheet.figure("vectors", "What is recovered",
                      "The N entries of the signal and of the estimated top eigenvector, laid out "
                      "as pictures: red above zero and blue below.");
}

Axis snrAxis(const Recovery& run) {
  return {.label = "signal-to-noise ratio λ", .range = Interval{0, std::max(5.0, 1.1 * run.snr)}};
}

Line limitCurve(const Recovery& run, double (*limit)(double)) {
  Line line{{0}, {limit(0)}};
  for (int i = 0; i <= kPieces; ++i) {
    const double share = static_cast<double>(i) / kPieces;
    line.x.push_back(std::lerp(1.0, snrAxis(run).range->high, share * share));
    line.y.push_back(limit(line.x.back()));
  }
  return line;
}

Figure overlapFigure(const Recovery& run) {
  const auto& curves = run.realisation->curves();
  return {.id = "overlap",
          .title = "The transition",
          .description =
              "The overlap of the top eigenvector with the signal, for this same noise "
              "at every λ. The bar is the scatter from one matrix to the next.",
          .x = snrAxis(run),
          .y = {.label = "overlap q", .range = Interval{0, 1.02}},
          .layers = {{"this noise", Line{curves.snr, curves.overlap}},
                     {"√(1 − 1/λ)", limitCurve(run, limitingOverlap), kTheory},
                     {"estimate",
                      ErrorBars{{run.snr}, {run.now.overlap}, {run.scatter.overlap.deviation()}},
                      kEstimate}}};
}

Figure outlierFigure(const Recovery& run) {
  const auto& curves = run.realisation->curves();
  const auto axis = snrAxis(run);
  const double margin = 0.05 + 5 * run.scatter.top.deviation();
  return {.id = "outlier",
          .title = "The outlier leaves",
          .description =
              "The two largest eigenvalues for this same noise at every λ. The second "
              "stays at the edge of the semicircle.",
          .x = axis,
          .y = {.label = "eigenvalue",
                .range = Interval{curves.second.front() - 0.1,
                                  limitingTopEigenvalue(axis.range->high) + margin}},
          .layers = {{"top", Line{curves.snr, curves.top}},
                     {"second", Line{curves.snr, curves.second}, {.ink = Ink::Green}},
                     {"√λ + 1/√λ", limitCurve(run, limitingTopEigenvalue), kTheory},
                     {"", ErrorBars{{run.snr}, {run.now.eigenvalue}, {run.scatter.top.deviation()}},
                      kEstimate}}};
}

Figure searchFigure(const Recovery& run) {
  return {.id = "search",
          .title = "The search",
          .description = "The overlap of the estimate with the signal, after each product with Y.",
          .x = {.label = "products with Y", .integer = true},
          .y = {.label = "overlap q", .range = Interval{0, 1.02}},
          .layers = {{"estimate",
                      Line{run.history.steps(), run.history.series(&Recovery::Progress::overlap)},
                      kEstimate},
                     {"N → ∞", Rule{limitingOverlap(run.snr)}, kTheory}}};
}

Figure residualFigure(const Recovery& run) {
  return {
      .id = "residual",
      .title = "Distance from an eigenvector",
      .description =
          "The residual of the estimate. It falls slowly when the top eigenvalue "
          "has close neighbours, as it has below the threshold.",
      .x = {.label = "products with Y", .integer = true},
      .y = {.label = "residual", .range = Interval{1e-10, 10}, .log = true},
      .layers = {{"", Line{run.history.steps(), run.history.series(&Recovery::Progress::residual)},
                  kEstimate}}};
}

}  // namespace

std::vector<Figure> figuresOf(const Recovery& recovery) {
  return {spectrumFigure(recovery), pictureFigure(recovery), overlapFigure(recovery),
          outlierFigure(recovery),  searchFigure(recovery),  residualFigure(recovery)};
}

}  // namespace converge::spiked
