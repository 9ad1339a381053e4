#include "labs/sampling/monte-carlo/pi_lab.h"

namespace converge::monte_carlo {

using walks::kTheory;

Figure PiLab::pointsFigure() const {
  const double reach = uses(geometry::Boundary::Discard) ? 12 : 1.05;
  Figure figure{.id = "points",
                .title = "Points in the square",
                .description =
                    "Up to 5,000 of the points of all runs, coloured by whether they "
                    "fell in the circle.",
                .hint = uses(geometry::Boundary::Discard)
                            ? "Grey points are outside the square, and are not counted."
                            : "",
                .equalScales = true,
                .x = {.label = "x", .range = Interval{-reach, reach}},
                .y = {.label = "y", .range = Interval{-reach, reach}},
                .layers = {{"", drawn_, {.opacity = 0.75}},
                           {"", Line{{-1, 1, 1, -1, -1}, {-1, -1, 1, 1, -1}}, {Ink::Text, 1.5}},
                           {"", Ellipse{}, {Ink::Text, 1.5}}}};
  if (isChain_) {
    figure.layers.push_back({"one chain's last steps", trail_, {Ink::Text, 1.5}});
    figure.layers.push_back(
        {"", Points{.x = {places_[0].x}, .y = {places_[0].y}, .radius = 5}, {.ink = Ink::Text}});
  }
  return figure;
}

Figure PiLab::estimateFigure() const {
  Figure figure{.id = "estimate",
                .title = "The estimate",
                .description = "The estimate from all runs, within a band of one error, beside π.",
                .x = {.label = "steps n", .range = Interval{10, 1.0 * length_}, .log = true},
                .y = {.label = "estimate of π", .range = Interval{2.8, 3.6}},
                .layers = trace_.layers("estimate")};
  figure.layers.push_back({"", Rule{.value = std::numbers::pi, .label = "π"}, kTheory});
  if (uses(geometry::Boundary::Redraw)) {
    figure.y.range->high = std::max(3.6, redrawnPi_ + 0.2);
    figure.layers.push_back(
        {"limit of the wrong rule", Rule{redrawnPi_}, {.ink = Ink::Red, .theory = true}});
  }
  return figure;
}

Figure PiLab::errorFigure() const {
  const Line independent{{1, 1.0 * length_},
                         {pointDeviation(), pointDeviation() / std::sqrt(length_)}};
  return {.id = "error",
          .title = "Error against 1/√n",
          .description =
              "How far one run is from π, as the root mean square over the runs, "
              "beside the law for independent points.",
          .x = {.label = "steps n", .log = true},
          .y = {.label = "error of one run", .log = true},
          .layers = {{"measured", misses_}, {"√(π(4 − π)/n)", independent, kTheory}}};
}

Figure PiLab::runsFigure() const {
  const auto naive = naiveRuns();
  auto honest = naive;
  honest.error.assign(naive.x.size(), estimates_.estimate().error * std::sqrt(naive.x.size()));
  Figure figure{.id = "runs",
                .title = "Do the error bars cover π?",
                .description = "Each run's estimate. Two in three honest bars should reach π.",
                .x = {.label = "run", .integer = true},
                .y = {.label = "estimate of π"}};
  if (isChain_) figure.layers.push_back({"from the scatter", honest, {Ink::Sky, 1}});
  figure.layers.push_back({"naive", naive, {isChain_ ? Ink::Red : Ink::Blue, 1.5}});
  figure.layers.push_back({"π", Rule{std::numbers::pi}, kTheory});
  return figure;
}

Figure PiLab::densityFigure() const {
  return {.id = "density",
          .title = "Is the square covered evenly?",
          .description = "The density of x over all counted points, beside the uniform law.",
          .x = {.label = "x", .range = Interval{-1, 1}},
          .y = {.label = "density", .range = Interval{0, 0.8}},
          .layers = {{"", walks::barsOf(density_), {.opacity = 0.3}},
                     {"sampled", walks::errorBarsOf(density_), {.width = 1}},
                     {"uniform", Rule{0.5}, kTheory}}};
}

std::vector<Figure> PiLab::figures() const {
  return {pointsFigure(), estimateFigure(), errorFigure(), runsFigure(), densityFigure()};
}

}  // namespace converge::monte_carlo
