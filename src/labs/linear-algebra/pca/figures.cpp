#include "labs/linear-algebra/pca/figures.h"

#include <algorithm>
#include <cmath>

#include "labs/linear-algebra/pca/report.h"
#include "labs/shared/matrix_display.h"

namespace converge::pca {
namespace {

// With more columns than this, they are too many to name, or to show three of in the rest's stead.
constexpr Index kFewColumns = 12;

// error · rateᵗ from where the record starts, until it is small enough or the steps run out.
Line predictedError(const Scene& scene, std::size_t trace) {
  const auto& start = scene.search.history().entries().front();
  const double error = start.record[trace];
  const double rate = scene.search.rate(scene.search.traced()[trace]);
  const double tolerance = scene.settings.number("tolerance");
  const auto first = static_cast<double>(start.step);
  if (rate == 0 || error <= tolerance) return {};
  const double steps = std::clamp(scene.settings.number("max_steps") - first, 0.0,
                                  std::log(tolerance / error) / std::log(rate));
  return {{first, first + steps}, {error, error * std::pow(rate, steps)}};
}

Figure errorFigure(const Scene& scene) {
  const auto& search = scene.search;
  Figure figure{.id = "error",
                .title = "Error against theory",
                .description =
                    "The angle between each axis and its exact component, step by step. "
                    "The dashed lines fall at the rates that the eigenvalues predict.",
                .x = {.label = "step t", .integer = true},
                .y = {.label = "tan θ", .log = true}};
  double highest = 1;
  double lowest = 0.1;
  const double floor = scene.settings.number("tolerance") / 10;
  for (std::size_t trace = 0; trace < search.traced().size(); ++trace) {
    const Index j = search.traced()[trace];
    auto errors = search.history().series([&](const auto& record) { return record[trace]; });
    // An error of exactly 0 has no place on the axis; it leaves through the bottom.
    for (double& error : errors) error = std::max(error, floor / 1e6);
    const auto predicted = predictedError(scene, trace);
    highest = std::max(highest, std::ranges::max(errors));
    lowest = std::min({lowest, errors.back(), predicted.y.empty() ? 1 : predicted.y.back()});
    figure.layers.push_back({componentName(j),
                             Line{search.history().steps(), errors},
                             {.ink = componentInk(j), .width = 3.5, .opacity = 0.45}});
    figure.layers.push_back({predicted.x.empty() ? "" : "(" + formatRate(search.rate(j)) + ")ᵗ",
                             predicted,
                             {.ink = componentInk(j), .width = 1.5, .theory = true}});
  }
  figure.y.range = {std::max(lowest / 10, floor), 3 * highest};
  return figure;
}

Figure screeFigure(const Scene& scene) {
  const Index kept = scene.search.kept();
  const Index shown =
      std::min(std::max<Index>(20, kept + kept / 2), scene.analysis.spectrum().values.size());
  Bars keptBars, otherBars;
  Line cumulative;
  Points captured{.radius = shown > 30 ? 2.0F : 4.0F, .shape = Shape::Diamond};
  for (Index j = 0; j < shown; ++j) {
    const double percent = 100 * scene.analysis.share(j);
    auto& bars = j < kept ? keptBars : otherBars;
    bars.position.push_back(j + 1);
    bars.length.push_back(percent);
    cumulative.x.push_back(j + 1);
    cumulative.y.push_back(percent + (j > 0 ? cumulative.y.back() : 0));
    if (j >= kept) continue;
    captured.x.push_back(j + 1);
    captured.y.push_back(100 * scene.search.capturedShare(j));
  }
  return {.id = "scree",
          .title = "Scree plot",
          .description =
              "Each component's share of the variance, and their running total. The "
              "diamonds show what the present axes capture.",
          .x = {.label = "component", .range = Interval{0.4, shown + 0.6}, .integer = true},
          .y = {.label = "share of variance (%)", .range = Interval{0, 1.1 * cumulative.y.back()}},
          .layers = {{"kept", keptBars, {.ink = Ink::Sky}},
                     {"", otherBars, {.ink = Ink::Muted, .opacity = 0.5}},
                     {"total", cumulative, {.ink = Ink::Slate, .width = 1.5}},
                     {"present axes", captured, {.ink = Ink::Text, .glide = true}}}};
}

Figure loadingsFigure(const Scene& scene) {
  const auto& columns = scene.analysis.columns();
  const auto d = std::ssize(columns);
  const bool named = d <= kFewColumns;
  const Index count = std::min<Index>(scene.pose.axes.cols(), named ? 3 : 2);
  Figure figure{.id = "loadings",
                .title = "Loadings",
                .description = "How much of each column goes into each of the present axes."};
  if (named) {
    figure.x = {.label = "loading", .range = Interval{-1.05, 1.05}};
    figure.y = {.categories = namesOf(columns)};
  } else {
    figure.x = {.label = "column", .integer = true};
    figure.y = {.label = "loading"};
  }
  for (Index j = 0; j < count; ++j) {
    const auto loadings = entriesOf(scene.analysis.overAllColumns(scene.pose.axes.col(j)));
    const double width = 0.8 / count;
    const double first = named ? width * (j + 0.5) - 0.4 : 1;
    const auto places = entriesOf(Vector::LinSpaced(d, first, first + d - 1));
    figure.layers.push_back(
        {componentName(j),
         named ? Mark(Bars{places, loadings, width, true})
               : Mark(Points{.x = places, .y = loadings, .radius = d > 300 ? 1.5F : 2.5F}),
         {.ink = componentInk(j), .opacity = named ? 1 : 0.7F, .glide = true}});
  }
  return figure;
}

template <class... Figures>
std::vector<Figure> listOf(Figures... figures) {
  std::vector<Figure> list;
  (list.push_back(std::move(figures)), ...);
  return list;
}

}  // namespace

Pose poseOf(const Search& search) {
  const auto& analysis = search.analysis();
  const Index drawn = std::min<Index>(search.count(), 3);
  Pose pose{search.axes(analysis.image() ? search.count() : drawn),
            Matrix(analysis.drawn().rows(), drawn)};
  for (Index j = 0; j < drawn; ++j) {
    pose.scores.col(j).noalias() = analysis.drawn() * (pose.axes.col(j) * analysis.data().unit());
  }
  return pose;
}

std::vector<Figure> figuresOf(const Scene& scene) {
  if (scene.search.count() == 0) {
    return {{.id = "scores", .title = "Nothing varies", .projection = Projection::Bare}};
  }
  if (scene.analysis.image()) {
    return listOf(scoresFigure(scene), generatedPicture(scene), errorFigure(scene),
                  componentPictures(scene), reconstructionPictures(scene), screeFigure(scene));
  }
  auto figures =
      listOf(scoresFigure(scene), errorFigure(scene), screeFigure(scene), loadingsFigure(scene));
  const Index d = scene.analysis.data().cols();
  if (!scene.analysis.source().east.empty()) {
    figures.insert(figures.begin() + 1, mapFigure(scene));
  } else if (d >= 2 && d <= kFewColumns) {
    // Two columns can be seen whole, so the axes turning among them are the main picture.
    figures.insert(figures.begin() + (d == 2 ? 0 : 1), axesFigure(scene));
  }
  return figures;
}

}  // namespace converge::pca
