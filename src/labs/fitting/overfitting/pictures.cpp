#include "labs/fitting/overfitting/pictures.h"

#include <algorithm>
#include <cmath>

namespace converge::overfitting {
namespace {

constexpr int kCurvePlaces = 241;
constexpr std::size_t kMostDrawnOfPart = 600;

Rows drawnRows(const Rows& rows) {
  Rows some;
  const std::size_t stride = (rows.size() - 1) / kMostDrawnOfPart + 1;
  for (std::size_t i = 0; i < rows.size(); i += stride) some.push_back(rows[i]);
  return some;
}

Axis axisOf(const Design& design, const Column& column, double share) {
  Interval range{INFINITY, -INFINITY};
  for (const auto& rows : design.rows) {
    const auto [low, high] = std::ranges::minmax(column.gather(drawnRows(rows)));
    range = {std::min(range.low, low), std::max(range.high, high)};
  }
  const double margin = range.high > range.low ? share * (range.high - range.low) : 1;
  return {column.title(), Interval{range.low - margin, range.high + margin}};
}

}  // namespace

CurvePaper::CurvePaper(const Design& design)
    : design_(design),
      x_(axisOf(design, *design.columns.x[0], 0.02)),
      y_(axisOf(design, *design.columns.y, 0.25)) {
  Matrix places(kCurvePlaces, 1);
  for (int i = 0; i < kCurvePlaces; ++i) {
    places_.push_back(std::lerp(x_.range->low, x_.range->high, i / (kCurvePlaces - 1.0)));
    places(i, 0) = places_.back();
  }
  features_ = design.powers->of(places);
}

Figure CurvePaper::blank() const {
  Figure figure{.id = "fit", .x = x_, .y = y_};
  if (!design_.isWave()) return figure;
  Line truth{places_, places_};
  std::ranges::transform(places_, truth.y.begin(), wave);
  figure.layers.push_back({"truth", truth, kTheoryStyle});
  return figure;
}

Line CurvePaper::curve(const Vector& weights, double intercept) const {
  Vector heights = Vector::Constant(kCurvePlaces, intercept);
  for (Index j = 0; j < weights.size(); ++j) heights += weights[j] * features_.col(j);
  return {places_, listOf(heights)};
}

Layer CurvePaper::points(Part part) const {
  constexpr std::array kShapes{Shape::Disc, Shape::Square, Shape::Diamond};
  const auto rows = drawnRows(design_.rows[part]);
  const bool many = design_.rows[Training].size() > 150;
  return {kPartNames[part],
          Points{.x = design_.columns.x[0]->gather(rows),
                 .y = design_.columns.y->gather(rows),
                 .radius = many ? 2 : 3.75F,
                 .shape = kShapes[part],
                 .rows = rows},
          {.ink = kPartInks[part], .opacity = many ? 0.6F : 1}};
}

void addNoiseLevel(const Design& design, Figure& figure) {
  if (!design.simulation || design.simulation->noise == 0) return;
  const double noise = design.simulation->noise;
  figure.layers.push_back(
      {"noise σ²", Rule{noise * noise}, {.ink = Ink::Muted, .width = 1.5, .theory = true}});
}

Numbers listOf(const Vector& values) { return {values.data(), values.data() + values.size()}; }

}  // namespace converge::overfitting
