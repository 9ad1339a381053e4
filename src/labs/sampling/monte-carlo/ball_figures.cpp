#include <numbers>

#include "labs/sampling/monte-carlo/ball_lab.h"
#include "labs/shared/graphed_function.h"

namespace converge::monte_carlo {
namespace {

Line overDimensions(int highest, const std::function<double(int)>& function) {
  return graphOf([&](double d) { return function(static_cast<int>(std::lround(d))); },
                 {1, 1.0 * highest}, highest);
}

ErrorBars asShareOfCube(ErrorBars volumes) {
  for (std::size_t i = 0; i < volumes.x.size(); ++i) {
    volumes.y[i] /= std::exp2(volumes.x[i]);
    volumes.error[i] /= std::exp2(volumes.x[i]);
  }
  return volumes;
}

// The plane through one axis and the diagonal of all others holds the centres of four unit balls.
Figure innerBallFigure(int dimension) {
  const double across = std::sqrt(dimension - 1);
  const double wide = 2 * across;
  return {
      .id = "inner-ball",
      .title = "The ball among the corner balls",
      .description =
          "A diagonal cut through a cube of side 4 that holds a unit ball in each "
          "corner. From ten dimensions, the ball between them sticks out.",
      .equalScales = true,
      .x = {.label = "along the diagonal of d − 1 axes"},
      .y = {.label = "along the last axis"},
      .layers = {
          {"unit balls",
           Circles{{-across, across, -across, across}, {-1, -1, 1, 1}, {1, 1, 1, 1}},
           {.opacity = 0.7}},
          {"inner ball",
           Circles{{0}, {0}, {geometry::innerRadius(dimension)}},
           {.ink = Ink::Orange, .opacity = 0.7}},
          {"cube", Line{{-wide, wide, wide, -wide, -wide}, {-2, -2, 2, 2, -2}}, {Ink::Text, 1.5}}}};
}

}  // namespace

Figure BallLab::shareFigure() const {
  const auto exact = [](int d) { return geometry::ballVolume(d) / std::exp2(d); };
  auto rejection = asShareOfCube(volumesByRejection());
  // The bar of a hit or two reaches zero, and so would have no end on this axis.
  for (std::size_t i = 0; i < rejection.y.size(); ++i) {
    if (rejection.error[i] > 0.95 * rejection.y[i]) rejection.error[i] = NAN;
  }
  return {
      .id = "share",
      .title = "The ball's share of its cube",
      .description =
          "Measured by rejection and by Markov chains in each dimension, beside the "
          "exact value. Rejection sees nothing below one hit in all its tries.",
      .x = {.label = "dimension", .integer = true},
      .y = {.label = "volume of ball / volume of cube",
            .range = Interval{exact(dimension()) / 5, 5},
            .log = true},
      .layers = {{"exact", overDimensions(dimension(), exact), walks::kTheory},
                 {"one hit in all tries", Rule{tries_ > 0 ? 1 / tries_ : NAN}, {Ink::Orange, 1}},
                 {"rejection", rejection, {Ink::Orange, 3.5}},
                 {"chains", asShareOfCube(volumesByChains()), {Ink::Blue, 1.5}}}};
}

Figure BallLab::shellFigure() const {
  const int d = dimension();
  const Interval radii{radii_.centre(0) - radii_.width() / 2, 1};
  const auto exact = [d](double r) { return d * std::pow(r, d - 1); };
  return {
      .id = "shell",
      .title = "The volume is in the shell",
      .description = "The distance of the chains' points from the centre, beside the exact law.",
      .x = {.label = "distance r from the centre", .range = radii},
      .y = {.label = "density"},
      .layers = {{"", Span{{1 - shell_, 1}, "shell"}, {.ink = Ink::Orange}},
                 {"sampled", walks::barsOf(radii_), {.opacity = 0.6}},
                 {"exact", graphOf(exact, radii), walks::kTheory}}};
}

Figure BallLab::angleFigure() const {
  constexpr double kDegree = std::numbers::pi / 180;
  const auto exact = [&](double angle) {
    return geometry::angleDensity(dimension(), angle * kDegree) * kDegree;
  };
  return {.id = "angle",
          .title = "The angle between random vectors",
          .description =
              "The angle between the points of two independent chains, beside the exact "
              "law. It closes in on 90° as the dimension grows.",
          .x = {.label = "angle (degrees)", .range = Interval{0, 180}},
          .y = {.label = "density"},
          .layers = {{"sampled", walks::barsOf(angles_), {.opacity = 0.6}},
                     {"exact", graphOf(exact, {0, 180}, 361), walks::kTheory}}};
}

Figure BallLab::acceptanceFigure() const {
  const auto rejection = [&](int d) { return rungs_[d - 1].hits / tries_; };
  const auto chains = [&](int d) { return rungs_[d - 1].acceptance.mean(); };
  return {.id = "acceptance",
          .title = "Rejection collapses, the chain survives",
          .description = "The share of proposals that land in the ball, in each dimension.",
          .x = {.label = "dimension", .range = Interval{1, 1.0 * dimension()}, .integer = true},
          .y = {.label = "share accepted", .range = Interval{-0.03, 1.03}},
          .layers = {{"rejection", overDimensions(dimension(), rejection), {.ink = Ink::Orange}},
                     {"chains", overDimensions(dimension(), chains)}}};
}

Figure BallLab::volumeFigure() const {
  return {.id = "volume",
          .title = "The volume of the unit ball",
          .description = "It peaks in five dimensions, and then falls to nothing.",
          .x = {.label = "dimension", .integer = true},
          .y = {.label = "volume V", .range = Interval{-0.2, 6}},
          .layers = {{"exact", overDimensions(dimension(), geometry::ballVolume), walks::kTheory},
                     {"chains", volumesByChains(), {.width = 1.5}}}};
}

std::vector<Figure> BallLab::figures() const {
  return {shareFigure(),      shellFigure(),  angleFigure(),
          acceptanceFigure(), volumeFigure(), innerBallFigure(dimension())};
}

}  // namespace converge::monte_carlo
