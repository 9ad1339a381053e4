#include <algorithm>
#include <cmath>
#include <numbers>

#include "lab/wording.h"
#include "labs/probability/max-entropy/generative.h"
#include "labs/shared/graphed_function.h"
#include "labs/shared/picture_sheet.h"
#include "numerics/statistics/histogram.h"

namespace converge::max_entropy {
namespace {

constexpr Style kFitted{.ink = Ink::Text, .width = 1.5, .theory = true};
constexpr std::size_t kRealPictures = 10;
constexpr std::size_t kMostDrawnSamples = 2000;

Interval inkRange(const Fit& fit) {
  Interval range{INFINITY, -INFINITY};
  for (const auto& variable : fit.data().variables()) {
    range = {std::min(range.low, variable.moments.min), std::max(range.high, variable.moments.max)};
  }
  return range;
}

// Wide enough for the data and for the Gaussian.
Axis shownAxis(const Fit& fit, int axis) {
  const auto& [source, column, drift] = fit.data().variables()[fit.shownVariable(axis)];
  const double margin = 0.2 * column.deviation;
  return {.label = fit.columns()[source]->title(),
          .range = Interval{std::min(column.min - margin, column.mean - 3.5 * column.deviation),
                            std::max(column.max + margin, column.mean + 3.5 * column.deviation)}};
}

Figure realPictures(const Fit& fit) {
  const auto& rows = fit.shownRows();
  const std::size_t count = std::min(kRealPictures, rows.size());
  PictureSheet sheet(*fit.image(), 5, 2);
  for (std::size_t i = 0; i < count; ++i) {
    Numbers pixels;
    for (const auto* column : fit.columns()) pixels.push_back(column->number(rows[i]));
    sheet.add(pixels, inkRange(fit), Colormap::Ink, describeRows({rows[i]}));
  }
  return sheet.figure("data", "From the data",
                      "Some of the pictures that the Gaussian was fitted to.");
}

Figure momentPictures(const Fit& fit) {
  Numbers deviations(fit.columns().size());
  for (const auto& variable : fit.data().variables()) {
    deviations[variable.source] = variable.moments.deviation;
  }
  PictureSheet sheet(*fit.image(), 2, 1);
  sheet.add(fit.data().means(), inkRange(fit), Colormap::Ink, "mean");
  sheet.add(deviations, {0, std::ranges::max(deviations)}, Colormap::Ink, "deviation");
  return sheet.figure("moments", "What is held fixed",
                      "The mean and the standard deviation of each pixel. The full model also "
                      "keeps the correlation of every pair.");
}

Bars histogramOf(const Numbers& values, Interval range) {
  Histogram histogram(range.low, range.high, 24);
  for (const double value : values) histogram.add(value);
  Bars bars{.width = 0.92 * histogram.width()};
  for (std::size_t bin = 0; bin < histogram.bins(); ++bin) {
    bars.position.push_back(histogram.centre(bin));
    bars.length.push_back(histogram.density(bin));
  }
  return bars;
}

}  // namespace

Figure GenerativeLab::samplePictures() const {
  PictureSheet sheet(*fit_->image(), 5, kPictures / 5);
  for (const auto& [number, pixels] : pictures_) {
    sheet.add(pixels, inkRange(*fit_), Colormap::Ink, formatCount(number));
  }
  return sheet.figure("samples", "Generated pictures",
                      "Samples from the Gaussian, with their numbers. Values beyond the data's "
                      "range are drawn as its ends.");
}

Figure GenerativeLab::scatterFigure() const {
  const auto drawn = [&](int axis) {
    const auto& values = shownValues_[axis];
    return Numbers(values.begin(), values.begin() + std::min(values.size(), kMostDrawnSamples));
  };
  return {.id = "scatter",
          .title = "Data and generated samples",
          .description =
              "Two of the columns, for up to 3,000 rows and 2,000 samples. The samples "
              "know nothing of clusters, edges or curves.",
          .x = shownAxis(*fit_, 0),
          .y = shownAxis(*fit_, 1),
          .layers = {{"generated",
                      Points{.x = drawn(0), .y = drawn(1), .radius = 2},
                      {.ink = Ink::Orange, .opacity = 0.5}},
                     {"data", Points{.x = fit_->shownValues(0),
                                     .y = fit_->shownValues(1),
                                     .rows = fit_->shownRows()}}}};
}

Figure GenerativeLab::marginalFigure() const {
  const auto axis = shownAxis(*fit_, 0);
  const auto& column = fit_->data().variables()[fit_->shownVariable(0)].moments;
  const auto bell = [&](double x) {
    const double z = (x - column.mean) / column.deviation;
    return std::exp(-z * z / 2) / (std::sqrt(2 * std::numbers::pi) * column.deviation);
  };
  const double reach = 3.5 * column.deviation;
  const auto generated = histogramOf(shownValues_[0], *axis.range);
  return {
      .id = "marginal",
      .title = "One column",
      .description =
          "The histogram of one column, for up to 3,000 rows. The samples share its "
          "mean and variance, but not its shape.",
      .x = axis,
      .y = {.label = "density"},
      .layers = {{"data", histogramOf(fit_->shownValues(0), *axis.range), {.opacity = 0.6F}},
                 {"generated", Line{generated.position, generated.length}, {.ink = Ink::Orange}},
                 {"Gaussian", graphOf(bell, {column.mean - reach, column.mean + reach}), kFitted}}};
}

Figure GenerativeLab::varianceFigure() const {
  Line middle{progress_.x};
  for (std::size_t i = 0; i < progress_.x.size(); ++i) {
    middle.y.push_back((progress_.low[i] + progress_.high[i]) / 2);
  }
  return {.id = "variance",
          .title = "The constraint holds on average",
          .description =
              "The total variance of the samples over that of the data, with a band of "
              "one standard error.",
          .x = {.label = "samples", .range = Interval{1, std::max(count_, 10) * 1.0}, .log = true},
          .y = {.label = "variance, samples over data"},
          .layers = {{"", progress_, {.ink = Ink::Orange, .opacity = 0.2F}},
                     {"generated", std::move(middle), {.ink = Ink::Orange}},
                     {"data", Rule{1}, kFitted}}};
}

std::vector<Figure> GenerativeLab::figures() const {
  std::vector<Figure> all;
  if (fit_->image()) all = {samplePictures(), realPictures(*fit_), momentPictures(*fit_)};
  if (fit_->data().cols() > 1) all.push_back(scatterFigure());
  all.push_back(marginalFigure());
  all.push_back(varianceFigure());
  return all;
}

}  // namespace converge::max_entropy
