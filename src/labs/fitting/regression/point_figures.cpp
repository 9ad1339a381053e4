#include <algorithm>
#include <cmath>

#include "lab/data_parameters.h"
#include "lab/wording.h"
#include "labs/fitting/regression/presentation.h"

namespace converge::regression {
namespace {

constexpr int kCurvePlaces = 121;
constexpr std::size_t kManyPoints = 300;

// Where each point stands along the horizontal axis: at its x or, with several, at its fitted y.
Numbers placesOf(const Fit& fit, const Sample& sample) {
  if (fit.problem->hasOneX()) return sample.x;
  Numbers places(sample.y.size());
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = fit.valueAt(sample.xOf(i));
  return places;
}

Axis placeAxis(const Problem& problem) {
  if (problem.hasOneX()) return {problem.columns.x[0]->title(), problem.xRange};
  return {"fitted " + problem.columns.y->title(), problem.yRange};
}

// The first drawn points, as many as are in the fit.
Layer takenPoints(const Fit& fit, Numbers heights, const char* dragAction) {
  const auto& drawn = fit.problem->drawn;
  auto places = placesOf(fit, drawn);
  auto bars = drawn.sigma;
  auto rows = drawn.rows;
  for (auto* list : {&places, &heights, &bars}) list->resize(fit.drawnCount());
  rows.resize(places.size());
  const bool many = drawn.rows.size() > kManyPoints;
  const Style style{.ink = Ink::Text, .width = 1.5, .opacity = many ? 0.4F : 0.9F};
  if (fit.problem->weighted() && !many) {
    return {"", ErrorBars{places, heights, bars, {}, rows, dragAction}, style};
  }
  return {"",
          Points{.x = places,
                 .y = heights,
                 .radius = many ? 1.75F : 4,
                 .rows = rows,
                 .dragAction = dragAction},
          style};
}

void addOtherPoints(const Fit& fit, Figure& figure) {
  const auto& problem = *fit.problem;
  const auto places = placesOf(fit, problem.drawn);
  const auto first = static_cast<std::ptrdiff_t>(fit.drawnCount());
  figure.layers.push_back({"",
                           Points{.x = {places.begin() + first, places.end()},
                                  .y = {problem.drawn.y.begin() + first, problem.drawn.y.end()},
                                  .shape = Shape::Ring},
                           {.ink = Ink::Muted, .opacity = 0.6}});
  const auto& left = problem.excluded;
  if (left.rows.empty()) return;
  figure.layers.push_back({"left out",
                           Points{.x = placesOf(fit, left),
                                  .y = left.y,
                                  .radius = 4.5,
                                  .shape = Shape::Cross,
                                  .rows = left.rows},
                           {.ink = Ink::Red}});
}

void addBands(const Fit& fit, const Line& curve, double level, Figure& figure) {
  const double reach = fit.reach(level);
  const double noise = fit.newPointNoise();
  Band mean{curve.x}, newPoint{curve.x};
  for (std::size_t i = 0; i < curve.x.size(); ++i) {
    const double error = fit.errorAt({&curve.x[i], 1});
    for (auto [band, spread] : {std::pair{&mean, error}, {&newPoint, std::hypot(error, noise)}}) {
      band->low.push_back(curve.y[i] - reach * spread);
      band->high.push_back(curve.y[i] + reach * spread);
    }
  }
  const auto share = formatPercent(level, 4);
  figure.layers.push_back({share + " prediction", newPoint, {.ink = Ink::Sky, .opacity = 0.16}});
  figure.layers.push_back({share + (fit.lambda > 0 ? " credible" : " confidence"),
                           mean,
                           {.ink = Ink::Blue, .opacity = 0.26}});
}

void addCurves(const Fit& fit, const Settings& settings, const Draws& draws, Figure& figure) {
  const auto& problem = *fit.problem;
  const auto [low, high] = problem.xRange;
  Line curve, truth, drawn;
  for (int i = 0; i < kCurvePlaces; ++i) {
    const double x = low + (high - low) * i / (kCurvePlaces - 1);
    curve.x.push_back(x);
    curve.y.push_back(fit.valueAt({&x, 1}));
    truth.y.push_back(polynomialAt(problem.truth, x));
  }
  truth.x = curve.x;
  for (const auto& draw : draws) {
    drawn.x.insert(drawn.x.end(), curve.x.begin(), curve.x.end());
    for (const double x : curve.x) drawn.y.push_back(draw.valueAt({&x, 1}));
    drawn.x.push_back(NAN);
    drawn.y.push_back(NAN);
  }
  if (settings.flag("bands")) addBands(fit, curve, settings.number("level"), figure);
  if (!draws.empty()) {
    figure.layers.push_back({"draws", drawn, {.ink = Ink::Orange, .width = 1, .opacity = 0.5}});
  }
  if (!problem.truth.empty()) figure.layers.push_back({"truth", truth, kTruthStyle});
  figure.layers.push_back({"fit", curve, {.ink = Ink::Blue, .width = 2.5, .glide = true}});
}

}  // namespace

Figure fitFigure(const Fit& fit, const Settings& settings, const Draws& draws) {
  const auto& problem = *fit.problem;
  const bool draggable =
      problem.hasOneX() && (settings.text(kDatasetKey) != kOwnData || settings.flag("draggable"));
  Figure figure{.id = "fit",
                .hint = draggable ? "Drag a point to move it, or click it to leave it out."
                                  : "Click a point to leave it out.",
                .x = placeAxis(problem),
                .y = {problem.columns.y->title(), problem.yRange}};
  if (problem.hasOneX()) {
    figure.title = "The data and the fit";
    figure.description =
        "The points and the fitted curve. The inner band is where the true curve may lie, and the "
        "outer one where a new point may fall. Rings are points that are still to be taken in.";
    addCurves(fit, settings, draws, figure);
  } else {
    figure.title = "Measured against fitted";
    figure.description = "Each row's y against the value that the fit gives it from all its x.";
    const Numbers ends{problem.yRange.low, problem.yRange.high};
    figure.layers.push_back({"perfect fit", Line{ends, ends}, kTruthStyle});
  }
  addOtherPoints(fit, figure);
  figure.layers.push_back(takenPoints(fit, problem.drawn.y, draggable ? kMovedKey : ""));
  return figure;
}

Figure residualFigure(const Fit& fit) {
  const auto& drawn = fit.problem->drawn;
  const bool weighted = fit.problem->weighted();
  Numbers residuals(fit.drawnCount());
  double widest = 0;
  for (std::size_t i = 0; i < residuals.size(); ++i) {
    residuals[i] = fit.residual(drawn, i);
    widest = std::max(widest, std::abs(residuals[i]) + (weighted ? drawn.sigma[i] : 0));
  }
  if (widest == 0) widest = 1;
  const auto& unit = fit.problem->columns.y->unit;
  return {
      .id = "residuals",
      .title = "Residuals",
      .description =
          "Each y less its fitted value. A curve or a funnel here means that the model or its "
          "noise is wrong, however good R² may be.",
      .x = placeAxis(*fit.problem),
      .y = {unit.empty() ? "residual" : "residual (" + unit + ")",
            Interval{-1.2 * widest, 1.2 * widest}},
      .layers = {{"", Rule{0}, {.ink = Ink::Blue, .width = 1.5}}, takenPoints(fit, residuals, "")}};
}

}  // namespace converge::regression
