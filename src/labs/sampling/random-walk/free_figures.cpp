#include "labs/sampling/random-walk/free_lab.h"
#include "labs/shared/graphed_function.h"

namespace converge::random_walk {

Figure FreeLab::cloudFigure() const {
  const Interval range{-reach(length_), reach(length_)};
  const double radius = std::sqrt(diffusiveSquare(walkers_.steps()));
  Figure figure{.id = "walkers",
                .title = "The walkers",
                .description =
                    "Up to 5,000 of the walkers and the paths of three, with the root "
                    "mean square distance that diffusion predicts.",
                .equalScales = true,
                .x = {.label = "x", .range = range},
                .y = {.label = "y", .range = range}};
  const Points cloud{
      .x = drawnOf(walkers_.x(), 5000), .y = drawnOf(walkers_.y(), 5000), .radius = 1.6};
  figure.layers.push_back({"walkers", cloud, {.opacity = 0.35, .glide = true}});
  std::size_t walker = 0;
  for (const Ink ink : {Ink::Orange, Ink::Green, Ink::Pink}) {
    figure.layers.push_back({"", Line{xPaths_.of(walker), yPaths_.of(walker)}, {ink, 1.5}});
    ++walker;
  }
  figure.layers.push_back({"√(4Dt)", Ellipse{0, 0, radius, radius}, walks::kTheory});
  return figure;
}

Figure FreeLab::pathsFigure() const {
  const double tau = rules_.timeStep;
  // A parabola on its side: the time at which diffusion has spread to x.
  const double widest = rules_.stepSize * std::sqrt(length_);
  const auto spread =
      graphOf([&](double x) { return x * x / (2 * rules_.diffusion()); }, {-widest, widest});
  return {.id = "paths",
          .title = "The walkers",
          .description = "The paths of 24 walkers, with the deviation that diffusion predicts.",
          .x = {.label = "time t", .range = Interval{0, length_ * tau}},
          .y = {.label = "x", .range = Interval{-reach(length_), reach(length_)}},
          .layers = {{"walkers", xPaths_.overTime(tau, 1, Paths::kWalkers), {Ink::Blue, 1, 0.45}},
                     {"", xPaths_.overTime(tau, 0, 1), {.ink = Ink::Orange}},
                     {"±√(2Dt)", Line{spread.y, spread.x}, walks::kTheory}}};
}

Figure FreeLab::histogramFigure() const {
  constexpr int kBinsEachSide = 24;
  const int steps = walkers_.steps();
  const double size = rules_.stepSize;
  double width = reach(steps) / kBinsEachSide;
  double middle = 0;
  if (rules_.law == walks::StepLaw::Coin) {
    // Coin walkers stand on every other site, and each bin must hold as many of those.
    width = 2 * size * std::ceil(width / (2 * size));
    middle = steps % 2 == 0 ? size : 0;
  }
  Histogram histogram(middle - kBinsEachSide * width, middle + kBinsEachSide * width,
                      std::size_t{2} * kBinsEachSide);
  for (const double x : walkers_.x()) histogram.add(x);

  const Interval near{-reach(steps), reach(steps)};
  Figure figure{.id = "histogram",
                .title = "Against the diffusion equation",
                .description =
                    "The density of all walkers along x, beside the solution of the "
                    "diffusion equation.",
                .x = {.label = "x", .range = Interval{-reach(length_), reach(length_)}},
                .y = {.label = "density ρ(x, t)"},
                .layers = {{"walkers", walks::barsOf(histogram), {.opacity = 0.6}}}};
  if (steps == 0) return figure;
  const auto gaussian = [&](double x) {
    return walks::diffusionDensity(x, rules_.diffusion(), walkers_.time());
  };
  figure.layers.push_back({"diffusion", graphOf(gaussian, near, 401), walks::kTheory});
  if (hasHeavyTails()) {
    const auto cauchy = [&](double x) { return walks::cauchyDensity(x, size * steps); };
    figure.layers.push_back({"Cauchy", graphOf(cauchy, near), {.ink = Ink::Red, .theory = true}});
    figure.y.range = Interval{0, 2 * cauchy(0)};
  }
  return figure;
}

Figure FreeLab::meanSquareFigure() const {
  const auto law = [&](double time) { return diffusiveSquare(time / rules_.timeStep); };
  const Interval times{hasHeavyTails() ? rules_.timeStep : 0, length_ * rules_.timeStep};
  return {.id = "mean-square",
          .title = "Mean square displacement",
          .description = "It grows in proportion to time if the steps have a variance.",
          .x = {.label = "time t"},
          .y = {.label = "mean of r²", .log = hasHeavyTails()},
          .layers = {{"measured", meanSquares_, {.width = 1.5}},
                     {"2dDt", graphOf(law, times), walks::kTheory}}};
}

Figure FreeLab::widthFigure() const {
  const Numbers ends{rules_.timeStep, length_ * rules_.timeStep};
  Figure figure{.id = "width",
                .title = "How the cloud grows",
                .description = "The median of |x|. Its slope on these axes is ½ for diffusion.",
                .x = {.label = "time t", .log = true},
                .y = {.label = "median of |x|", .log = true},
                .layers = {{"measured", medians_, {.width = 1}},
                           {"as √t", Line{ends, {diffusiveMedian(1), diffusiveMedian(length_)}},
                            walks::kTheory}}};
  if (hasHeavyTails()) {
    figure.layers.push_back({"as t",
                             Line{ends, {expectedMedian(1), expectedMedian(length_)}},
                             {.ink = Ink::Red, .theory = true}});
  }
  return figure;
}

std::vector<Figure> FreeLab::figures() const {
  return {rules_.dimensions == 2 ? cloudFigure() : pathsFigure(), histogramFigure(),
          meanSquareFigure(), widthFigure()};
}

}  // namespace converge::random_walk
