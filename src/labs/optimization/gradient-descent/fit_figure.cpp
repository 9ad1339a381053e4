#include <algorithm>
#include <utility>

#include "labs/optimization/gradient-descent/scene.h"

namespace converge::descent {
namespace {

constexpr Index kMostPoints = 2000;

Interval padded(const Numbers& values) {
  const auto [low, high] = std::ranges::minmax(values);
  const double margin = 0.08 * (high > low ? high - low : low != 0 ? std::abs(low) : 1);
  return {low - margin, high + margin};
}

// The observed y of these rows, with x left to the caller.
Points observations(const FitData& data, const RowIndices& rows) {
  const Design& design = *data.design;
  Points points{.radius = rows.size() > 300 ? 2.0F : 3.5F};
  for (const auto row : rows) {
    const double t = design.target[row];
    points.y.push_back(design.loss == Loss::Logistic ? (t + 1) / 2
                                                     : design.targetMean + design.targetScale * t);
    points.rows.push_back(data.rows[row]);
  }
  return points;
}

// With one column as x: the line or the logistic curve itself.
void drawAgainstX(Figure& figure, const Scene& scene, Points points, const RowIndices& rows) {
  const Design& design = *scene.data->design;
  for (const auto row : rows) {
    points.x.push_back(design.means[0] + design.scales[0] * design.columns(row, 0));
  }
  figure.x = {scene.data->usedTitles[0], padded(points.x)};
  figure.description = "The data, and the curve that the present weights give.";
  figure.layers.push_back({"", std::move(points), {.ink = Ink::Muted}});

  const auto curve = [&](const Vector& u) {
    const Vector w = scene.fit->weights(u);
    Line line{.x = evenlySpaced(*figure.x.range, design.loss == Loss::Logistic ? 161 : 2)};
    for (const double x : line.x) {
      const double z = w[0] + w[1] * x;
      line.y.push_back(design.loss == Loss::Logistic ? sigmoid(z) : z);
    }
    return line;
  };
  for (const auto& racer : scene.racers) {
    figure.layers.push_back({scene.racers.size() == 1 ? "now" : "",
                             curve(racer.descent().iterate().w),
                             {.ink = racer.ink(), .width = 2.5, .glide = true}});
  }
  for (const auto& minimum : scene.fit->facts().minima) {
    figure.layers.push_back(
        {"optimum", curve(minimum), {.ink = Ink::Text, .width = 1.5, .theory = true}});
  }
}

// With several: each row's prediction beside what was observed.
void drawAgainstPrediction(Figure& figure, const Scene& scene, Points points,
                           const RowIndices& rows) {
  const Vector predicted = scene.fit->predictions(scene.lead().iterate().w, rows);
  points.x.assign(predicted.begin(), predicted.end());
  figure.description = "Each row's observed value against what the present weights predict.";
  Line ideal;
  if (scene.data->design->loss == Loss::Logistic) {
    for (double& z : points.x) z = sigmoid(z);
    figure.x = {"predicted probability", figure.y.range};
    ideal.x = {0, 1};
  } else {
    figure.x = {"predicted " + scene.data->yTitle, figure.y.range};
    ideal.x = {figure.y.range->low, figure.y.range->high};
  }
  ideal.y = ideal.x;
  figure.layers.push_back(
      {"perfect fit", std::move(ideal), {.ink = Ink::Text, .width = 1.5, .theory = true}});
  figure.layers.push_back(
      {"", std::move(points), {.ink = scene.racers[0].ink(), .opacity = 0.7, .glide = true}});
}

}  // namespace

Figure fitFigure(const Scene& scene) {
  const auto rows = spreadRows(scene.fit->facts().rows, kMostPoints);
  Points points = observations(*scene.data, rows);
  const bool logistic = scene.data->design->loss == Loss::Logistic;
  Figure figure{.id = "fit",
                .title = "The fit",
                .y = {scene.data->yTitle, padded(logistic ? Numbers{0, 1} : points.y)}};
  if (std::ssize(rows) < scene.fit->facts().rows) figure.hint = "A sample of the rows is drawn.";
  if (scene.fit->dimension() == 2) {
    drawAgainstX(figure, scene, std::move(points), rows);
  } else {
    drawAgainstPrediction(figure, scene, std::move(points), rows);
  }
  return figure;
}

}  // namespace converge::descent
