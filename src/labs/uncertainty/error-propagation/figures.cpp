#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "labs/uncertainty/error-propagation/presentation.h"

namespace converge::propagation {
namespace {

constexpr Style kFirstOrder = {.ink = Ink::Text, .theory = true};
constexpr Style kWorstCase = {.ink = Ink::Orange, .theory = true};

// The inputs, the largest contribution first.
Indices byContribution(const Experiment& experiment, std::size_t most) {
  Indices order(experiment.contributions().size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](auto i) {
    return std::pair(std::fmin(-std::abs(experiment.contributions()[i]), 0), i);
  });
  order.resize(std::min(order.size(), most));
  return order;
}

Figure histogramFigure(const Experiment& experiment) {
  constexpr int kCurvePoints = 240;
  const auto [low, high] = experiment.range();
  const auto [value, sigma, worstCase] = experiment.estimate();
  const double width = (high - low) / kBins;
  const double total = std::max<double>(experiment.settings().number("draws"), experiment.draws());
  Bars bars{.width = 0.92 * width};
  for (int bin = 0; bin < kBins; ++bin) {
    const double from = low + bin * width;
    bars.position.push_back(from + width / 2);
    bars.length.push_back(experiment.sample().countBetween(from, from + width));
  }
  const double peak = total * width / (sigma * std::sqrt(2 * std::numbers::pi));
  Line gaussian;
  for (int i = 0; i <= kCurvePoints && sigma > 0; ++i) {
    const double z = 10.0 * i / kCurvePoints - 5;
    gaussian.x.push_back(value + z * sigma);
    gaussian.y.push_back(peak * std::exp(-z * z / 2));
  }
  const double tallest = std::max(total * experiment.tallestShare(), std::ranges::max(bars.length));
  return {
      .id = "histogram",
      .title = "The result, for inputs drawn at random",
      .description =
          "A histogram of the formula's value over draws of its inputs. It fills the "
          "dashed Gaussian of first-order propagation if the formula is nearly straight.",
      .x = {experiment.problem().name, experiment.range()},
      .y = {"draws", Interval{0, 1.18 * std::clamp(sigma > 0 ? peak : 0, tallest, 3 * tallest)}},
      .layers = {{"", Span{{value - sigma, value + sigma}, "±σ"}, {.ink = Ink::Muted}},
                 {"Monte Carlo", bars, {.opacity = 0.75F}},
                 {"first order", gaussian, kFirstOrder},
                 {value - worstCase > low || value + worstCase < high ? "worst case" : "",
                  Rule{value - worstCase, true}, kWorstCase},
                 {"", Rule{value + worstCase, true}, kWorstCase}}};
}

Figure budgetFigure(const Experiment& experiment) {
  Figure figure{.id = "budget",
                .title = "Error budget",
                .description =
                    "What each input contributes, its slope times its error, above the "
                    "totals. Improve the longest bar first.",
                .x = {"error in " + experiment.problem().name}};
  const auto addBar = [&](const std::string& name, double length, Style style) {
    const auto place = static_cast<double>(figure.y.categories.size());
    figure.y.categories.push_back(name);
    figure.layers.push_back({"", Bars{{place}, {length}, 0.66, true}, style});
  };
  for (const auto i : byContribution(experiment, 6)) {
    addBar(experiment.result().readings()[i].name, std::abs(experiment.contributions()[i]),
           {.ink = seriesInk(i + 2)});
  }
  addBar(experiment.problem().correlated ? "correlated" : "quadrature", experiment.estimate().sigma,
         kFirstOrder);
  addBar("Monte Carlo", experiment.spread().sigma, {.opacity = 0.75F});
  addBar("worst case", experiment.estimate().worstCase, kWorstCase);
  return figure;
}

Figure slopesFigure(const Experiment& experiment) {
  constexpr int kPoints = 120;
  constexpr double kReach = 3;
  const double value = experiment.estimate().value;
  Figure figure{.id = "slopes",
                .title = "Is the formula straight?",
                .description =
                    "The result as one input at a time moves by up to three of its "
                    "errors. First-order propagation follows the dashed tangents.",
                .x = {"shift of the input, in its errors", Interval{-kReach, kReach}},
                .y = {experiment.problem().name, experiment.range()}};
  for (const auto i : byContribution(experiment, 4)) {
    Numbers shifts(experiment.contributions().size());
    Line curve;
    for (int k = 0; k <= kPoints; ++k) {
      curve.x.push_back(kReach * (2.0 * k / kPoints - 1));
      shifts[i] = curve.x.back() * experiment.inputErrors()[i];
      curve.y.push_back(experiment.result().valueWith(shifts));
    }
    const double rise = kReach * experiment.contributions()[i];
    figure.layers.push_back(
        {experiment.result().readings()[i].name, curve, {.ink = seriesInk(i + 2), .width = 3}});
    figure.layers.push_back({figure.layers.size() == 1 ? "tangent" : "",
                             Line{{-kReach, kReach}, {value - rise, value + rise}},
                             {.ink = Ink::Text, .width = 1, .theory = true}});
  }
  return figure;
}

Figure intervalsFigure(const Experiment& experiment) {
  const auto [value, sigma, worstCase] = experiment.estimate();
  const auto& sample = experiment.sample();
  Figure figure{.id = "intervals",
                .title = "Three error bars",
                .description =
                    "The value with its first-order error and with the worst case, and "
                    "the median of the draws with their central 68 %.",
                .x = {experiment.problem().name},
                .y = {.categories = {"first order", "Monte Carlo", "worst case"}}};
  const auto addInterval = [&](double place, double low, double middle, double high, Style style) {
    figure.layers.push_back({"", Line{{low, high}, {place, place}}, style});
    figure.layers.push_back({"", Points{{middle}, {place}, {}, 5}, {.ink = style.ink}});
    figure.layers.push_back({"",
                             Line{{low, low, NAN, high, high},
                                  {place - 0.1, place + 0.1, NAN, place - 0.1, place + 0.1}},
                             {.ink = style.ink}});
  };
  addInterval(0, value - sigma, value, value + sigma, kFirstOrder);
  addInterval(1, sample.quantile(kOneSigmaTail), sample.quantile(0.5),
              sample.quantile(1 - kOneSigmaTail), {});
  addInterval(2, value - worstCase, value, value + worstCase, kWorstCase);
  return figure;
}

Figure convergenceFigure(const Experiment& experiment) {
  const double total = std::max<double>(experiment.settings().number("draws"), experiment.draws());
  return {.id = "convergence",
          .title = experiment.spread().heavyTails ? "The deviation does not settle"
                                                  : "The deviation settles",
          .description =
              "The deviation of the draws so far, beside the first-order errors. If it "
              "keeps jumping, the result has no deviation.",
          .x = {"draws", Interval{5, total}, true},
          .y = {.label = "σ", .log = experiment.spread().heavyTails},
          .layers = {{"Monte Carlo", Line{experiment.trace().draws, experiment.trace().sigma}},
                     {"first order", Rule{experiment.estimate().sigma}, kFirstOrder},
                     {"worst case", Rule{experiment.estimate().worstCase}, kWorstCase}}};
}

Figure inputsFigure(const Experiment& experiment) {
  const auto pair = byContribution(experiment, 2);
  const auto& shifts = experiment.trace().inputs;
  const auto& terms = experiment.result().terms();
  Points points{.radius = 1.8F};
  for (std::size_t draw = 0; draw < shifts.size(); draw += terms.size()) {
    points.x.push_back(terms[pair[0]].value + shifts[draw + pair[0]]);
    points.y.push_back(terms[pair[1]].value + shifts[draw + pair[1]]);
  }
  const auto axisOf = [&](std::size_t i) {
    Axis axis{experiment.result().readings()[i].name};
    const double reach = 4 * experiment.inputErrors()[i];
    if (reach > 0) axis.range = {terms[i].value - reach, terms[i].value + reach};
    return axis;
  };
  return {.id = "inputs",
          .title = "The inputs, as drawn",
          .description =
              "The first draws of the two inputs that matter most. A correlation tilts "
              "and narrows the cloud.",
          .x = axisOf(pair[0]),
          .y = axisOf(pair[1]),
          .layers = {{"", points, {.opacity = 0.5F}}}};
}

Figure rowsFigure(const Experiment& experiment) {
  constexpr std::size_t kMostDrawn = 500;
  const Rows& rows = experiment.problem().rows;
  const std::size_t stride = (rows.size() + kMostDrawn - 1) / kMostDrawn;
  ErrorBars bars;
  for (std::size_t i = 0; i < rows.size(); i += stride) {
    bars.x.push_back(rows[i] + 1);
    bars.y.push_back(experiment.rowResults().estimates[i].value);
    bars.error.push_back(experiment.rowResults().estimates[i].sigma);
    bars.rows.push_back(rows[i]);
  }
  const double margin = 0.5 + 0.02 * (rows.back() - rows.front());
  const Points chosen{{experiment.row() + 1.0}, {experiment.estimate().value}, {}, 9, Shape::Ring};
  return {.id = "rows",
          .title = stride == 1 ? "Row by row" : "One row in " + std::to_string(stride),
          .description = "The result in each row of the data, with its first-order error.",
          .x = {.label = "row",
                .range = Interval{rows.front() + 1 - margin, rows.back() + 1 + margin},
                .integer = true},
          .y = {experiment.problem().name},
          .layers = {{"", bars}, {"row in the other figures", chosen, {.ink = Ink::Orange}}}};
}

}  // namespace

std::vector<Figure> figuresOf(const Experiment& experiment) {
  std::vector<Figure> figures;
  const bool rowByRow = !experiment.problem().rows.empty();
  if (rowByRow) figures.push_back(rowsFigure(experiment));
  for (const auto figure :
       {histogramFigure, budgetFigure, slopesFigure, intervalsFigure, convergenceFigure}) {
    figures.push_back(figure(experiment));
  }
  if (!rowByRow && experiment.contributions().size() > 1)
    figures.push_back(inputsFigure(experiment));
  return figures;
}

}  // namespace converge::propagation
