#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/probability/distributions/one_law.h"
#include "labs/shared/law_choice.h"
#include "labs/shared/law_plots.h"

namespace converge::probability {
namespace {

constexpr Ink kLowerInk = Ink::Green;
constexpr Ink kUpperInk = Ink::Pink;

// The part of the law from x.low to x.high, both included.
Mark shading(const Law& law, Interval x, const Histogram& bins) {
  if (x.low > x.high) return Band{};
  if (law.isDiscrete() && bins.width() == 1) {
    Bars bars{.width = 0.9};
    for (int i = 0; std::ceil(x.low) + i <= x.high; ++i) {
      bars.length.push_back(law.density(bars.position.emplace_back(std::ceil(x.low) + i)));
    }
    return bars;
  }
  return areaUnder([&](double at) { return law.density(law.isDiscrete() ? std::round(at) : at); },
                   x);
}

// Where M(t) turns infinite, between 0 and a t at which it is.
double divergenceEdge(const StockLaw& law, double infiniteAt) {
  double finiteAt = 0;
  for (int halving = 0; halving < 12; ++halving) {
    const double middle = (finiteAt + infiniteAt) / 2;
    (std::isfinite(law.logGenerating(middle)) ? finiteAt : infiniteAt) = middle;
  }
  return finiteAt;
}

Bars numberedBars(const Numbers& values, std::size_t first) {
  Bars bars{.length = values};
  for (std::size_t i = 0; i < values.size(); ++i)
    bars.position.push_back(static_cast<double>(first + i));
  return bars;
}

std::string recipe(const BuiltDraw& draw, const std::string& law) {
  const auto meanSquare = [](const Numbers& normals) {
    return "(" + formatNumber(sumOfSquares(normals)) + "/" + formatCount(normals.size()) + ")";
  };
  const auto result = " = " + formatNumber(draw.value);
  if (law == "chi-squared") return "χ² = sum of their squares" + result;
  if (law == "t")
    return "t = " + formatNumber(draw.numerator[0]) + " / √" + meanSquare(draw.denominator) +
           result;
  return "F = " + meanSquare(draw.numerator) + " / " + meanSquare(draw.denominator) + result;
}

}  // namespace

Figure OneLaw::mainFigure() const {
  auto figure = densityFigure(*law_, histogram_);
  fillIn(figure, histogram_, moments_.count());
  figure.hint = "Drag a and b to move the tails.";
  const auto [low, high] = *figure.x.range;
  const double height = 0.86 * figure.y.range->high;
  const auto addTail = [&](const char* name, Interval x, double end, Handle handle, Ink ink) {
    figure.layers.push_back({name, shading(*law_, x, histogram_), {.ink = ink, .opacity = 0.65F}});
    figure.layers.push_back({"", Line{{end, end}, {0, height}}, {.ink = ink, .width = 1}});
    // An end that is out of sight keeps its handle at the edge.
    handle.x = std::clamp(end, extentOf(histogram_).low, extentOf(histogram_).high);
    const bool rounded = !law_->isDiscrete() && handle.x == end;
    handle.label +=
        " = " + (rounded ? formatWithin(end, histogram_.width()) : formatNumber(end, 7));
    figure.layers.push_back({"", handle, {.ink = ink}});
  };
  addTail("X ≤ a", {low, std::min(lower_, high)}, lower_, {0, height, "lower", "a"}, kLowerInk);
  addTail("X ≥ b", {std::max(upper_, low), high}, upper_, {0, height, "upper", "b"}, kUpperInk);
  figure.layers.push_back(
      {"latest", Points{.x = {latest_}, .y = {height / 40}, .radius = 5}, kLatest});
  return figure;
}

Figure OneLaw::cumulativeFigure() const {
  const auto x = extentOf(histogram_);
  const double q = settings_.number("probability");
  const double quantile = law_->quantile(q);
  const auto share = [&](double at) {
    return static_cast<double>(sorted_.countBetween(-INFINITY, at)) /
           static_cast<double>(sorted_.size());
  };
  return {.id = "cumulative",
          .title = "Cumulative function",
          .description =
              "The share of samples up to x, beside P(X ≤ x). A quantile reads it backwards.",
          .hint = "Drag q up or down.",
          .x = {.label = "x", .range = x, .integer = law_->isDiscrete()},
          .y = {.label = "P(X ≤ x)", .range = Interval{0, 1.05}},
          .layers = {
              {"samples", graphOf(share, x, 401)},
              {"exact", cumulativeGraph(*law_, x), kTheory},
              {"", Line{{x.low, quantile, quantile}, {q, q, 0}}, {.ink = Ink::Orange, .width = 1}},
              {"", Handle{std::clamp(quantile, x.low, x.high), q, "probability", "q"}, kLatest}}};
}

Figure OneLaw::tailsFigure() const {
  const auto window = extentOf(histogram_);
  const Interval x{std::min({window.low, lower_, upper_}), std::max({window.high, lower_, upper_})};
  const auto exact = [&](double at) {
    const double tail = std::min(law_->atMost(at), law_->atLeast(at));
    return tail >= kLeastTail ? tail : NAN;
  };
  const auto share = [&](double at) {
    const auto count =
        std::min(sorted_.countBetween(-INFINITY, at), sorted_.countBetween(at, INFINITY));
    return static_cast<double>(count) / static_cast<double>(sorted_.size());
  };
  const auto dot = [&](double at) { return Points{.x = {at}, .y = {exact(at)}, .radius = 5}; };
  return {.id = "tails",
          .title = "Far tails",
          .description =
              "The smaller of P(X ≤ x) and P(X ≥ x), on a logarithmic scale, out to a and b.",
          .x = {.label = "x"},
          .y = {.label = "smaller tail", .log = true},
          .layers = {{"samples", graphOf(share, x)},
                     {"exact", graphOf(exact, x), kTheory},
                     {"", dot(lower_), {.ink = kLowerInk}},
                     {"", dot(upper_), {.ink = kUpperInk}}}};
}

Figure OneLaw::generatingFigure() const {
  constexpr double kTop = 8;
  Line averages{generating_.x, exponentials_};
  for (double& value : averages.y)
    value = std::min(value / static_cast<double>(sorted_.size()), 100 * kTop);
  Figure figure{.id = "generating",
                .title = "Moment-generating function",
                .description =
                    "M(t), beside the average of exp(tX) over the samples. Its slope at 0 is the "
                    "mean, and its second derivative there the mean square.",
                .x = {.label = "t", .range = Interval{generating_.x.front(), generating_.x.back()}},
                .y = {.label = "M(t)", .range = Interval{0, kTop}},
                .layers = {{"samples", averages}, {"exact", generating_, kTheory}}};
  for (const double end : {generating_.x.front(), generating_.x.back()}) {
    if (std::isfinite(law_->logGenerating(end))) continue;
    const double edge = divergenceEdge(*law_, end);
    figure.layers.push_back(
        {"", Span{{std::min(edge, end), std::max(edge, end)}, "M(t) = ∞"}, {.ink = Ink::Muted}});
  }
  return figure;
}

Figure OneLaw::normalsFigure() const {
  const bool ratio = settings_.text(kLawKey) != "chi-squared";
  const double count = normalsNeeded();
  Figure figure{
      .id = "normals",
      .title = "The normals behind the latest sample",
      .description = "Independent standard normals, and how they are combined into one sample.",
      .x = {.label = "normal", .range = Interval{0.4, count + 0.6}, .integer = true},
      .y = {.label = "z", .range = Interval{-3, 4}},
      .layers = {{ratio ? "numerator" : "", numberedBars(built_.numerator, 1), kLatest},
                 {ratio ? "denominator" : "",
                  numberedBars(built_.denominator, 1 + built_.numerator.size()),
                  {.ink = Ink::Slate}}}};
  if (!built_.numerator.empty()) {
    figure.layers.push_back({"",
                             Text{.x = {(count + 1) / 2},
                                  .y = {3.4},
                                  .texts = {recipe(built_, settings_.text(kLawKey))}},
                             {.ink = Ink::Text}});
  }
  return figure;
}

std::vector<Figure> OneLaw::figures() const {
  std::vector<Figure> all{mainFigure(), cumulativeFigure(), tailsFigure(), generatingFigure()};
  if (isBuilt()) all.insert(all.begin() + 1, normalsFigure());
  return all;
}

}  // namespace converge::probability
