#include <algorithm>
#include <cmath>

#include "labs/probability/max-entropy/constrained.h"
#include "labs/shared/graphed_function.h"

namespace converge::max_entropy {
namespace {

constexpr Style kAnswer{.ink = Ink::Text, .width = 1.5, .theory = true};
constexpr int kPieces = 240;

Axis stepAxis() { return {.label = "step", .integer = true}; }

double barWidth(const Numbers& levels) {
  const double span = levels.back() - levels.front();
  double gap = span;
  for (std::size_t i = 1; i < levels.size(); ++i) {
    if (levels[i] > levels[i - 1]) gap = std::min(gap, levels[i] - levels[i - 1]);
  }
  return std::clamp(0.7 * gap, span / 200, span / 5);
}

Line answerLine(const Problem& problem, Interval shown) {
  const auto& law = *problem.answer;
  const auto density = [&](double x) {
    const double u = problem.standardised(x);
    return std::exp((law.linear + law.quadratic * u) * u - law.logPartition) / problem.stretch();
  };
  return graphOf(density, shown, kPieces + 1);
}

}  // namespace

Numbers ConstrainedLab::places() const {
  if (problem_.hasLevels()) return problem_.levels;
  auto [low, high] = problem_.range;
  if (std::isinf(high) || high - low > 40 * problem_.scale) {
    const double middle = std::clamp(problem_.centre, low, high);
    low = std::max(low, middle - 5 * problem_.scale);
    high = std::min(high, middle + 5 * problem_.scale);
  }
  Numbers grid(kPieces + 1);
  for (int i = 0; i <= kPieces; ++i)
    grid[i] = std::lerp(low, high, static_cast<double>(i) / kPieces);
  return grid;
}

Numbers ConstrainedLab::densities(const Numbers& places) const {
  Numbers values = places;
  for (double& value : values) {
    value = search_.density(problem_.standardised(value)) / problem_.stretch();
  }
  return values;
}

Figure ConstrainedLab::lawFigure(bool logarithmic) const {
  const auto x = places();
  const auto y = densities(x);
  double top = std::ranges::max(y);
  Figure figure{
      .id = logarithmic ? "log-law" : "law",
      .title = logarithmic ? "On a logarithmic axis" : "The law of greatest entropy",
      .description = logarithmic ? "The logarithm of the law is flat without constraints, a line "
                                   "with a fixed mean, and a parabola with a fixed variance too."
                                 : "The law that the present multipliers give, and its mean.",
      .x = {.label = problem_.hasLevels() ? "level x" : "x"},
      .y = {.label = problem_.hasLevels() ? "probability" : "density ρ", .log = logarithmic}};
  if (problem_.hasLevels()) {
    figure.layers = {{"present law", Bars{x, y, barWidth(x)}, {.opacity = 0.7F, .glide = true}}};
  } else {
    figure.layers = {{"present law", Line{x, y}, {.width = 2.5, .glide = true}}};
    if (!logarithmic)
      figure.layers.push_back({"", Band{x, Numbers(x.size()), y}, {.opacity = 0.2F}});
  }
  if (problem_.answer) {
    auto line = answerLine(problem_, {x.front(), x.back()});
    top = std::max(top, std::ranges::max(line.y));
    figure.layers.push_back({problem_.answer->name, std::move(line), kAnswer});
  }
  if (!(top > 0 && std::isfinite(top))) return figure;
  figure.y.range =
      logarithmic ? Interval{std::clamp(std::ranges::min(y), 1e-6 * top, 0.1 * top) / 2, 2 * top}
                  : Interval{0, 1.15 * top};
  if (!logarithmic && problem_.constraints > 0) {
    const double mean = problem_.centre + problem_.scale * search_.mean();
    figure.layers.push_back(
        {"present mean", Rule{mean, true}, {.ink = Ink::Orange, .ignoredByAxes = true}});
    figure.layers.push_back({"", Rule{problem_.centre, true, "μ"}, kAnswer});
  }
  return figure;
}

Figure ConstrainedLab::multiplierFigure() const {
  Figure figure{.id = "multipliers",
                .title = "The multipliers",
                .description =
                    "The Lagrange multipliers at each step, with their exact values "
                    "dashed where they are known.",
                .x = stepAxis(),
                .y = {.label = "multiplier"}};
  const auto add = [&](const char* name, double Record::* multiplier, Ink ink) {
    figure.layers.push_back(
        {name, Line{history_.steps(), history_.series(multiplier)}, {.ink = ink}});
    if (!problem_.answer) return;
    figure.layers.push_back(
        {"", Rule{exact().*multiplier}, {.ink = ink, .width = 1.5, .theory = true}});
  };
  add("λ₁", &Record::linear, Ink::Orange);
  if (problem_.constraints == 2) add("λ₂", &Record::quadratic, Ink::Green);
  return figure;
}

Figure ConstrainedLab::entropyFigure() const {
  Figure figure{
      .id = "entropy",
      .title = "The price of knowing",
      .description =
          "The entropy falls as the constraints take hold. Other laws that "
          "meet the same constraints have less still.",
      .x = stepAxis(),
      .y = {.label = "entropy H (nats)"},
      .layers = {{"present law", Line{history_.steps(), history_.series(&Record::entropy)}}}};
  if (problem_.answer)
    figure.layers.push_back({problem_.answer->name, Rule{exact().entropy}, kAnswer});
  std::size_t series = 1;
  for (const auto& [name, entropy] : problem_.rivals) {
    figure.layers.push_back(
        {name, Rule{entropy}, {.ink = seriesInk(series++), .width = 1.5, .theory = true}});
  }
  return figure;
}

Figure ConstrainedLab::violationFigure() const {
  return {.id = "violation",
          .title = "How far the constraints are missed",
          .description =
              "The larger error in a constraint, in units of the law's width. Near the "
              "answer, each step takes off the share η of it.",
          .x = stepAxis(),
          .y = {.label = "miss", .log = true},
          .layers = {{"", Line{history_.steps(), history_.series(&Record::violation)}}}};
}

std::vector<Figure> ConstrainedLab::figures() const {
  if (problem_.constraints == 0) return {lawFigure(false), lawFigure(true)};
  return {lawFigure(false), multiplierFigure(), entropyFigure(), lawFigure(true),
          violationFigure()};
}

}  // namespace converge::max_entropy
