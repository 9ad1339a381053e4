#include <algorithm>
#include <cmath>
#include <numbers>

#include "lab/wording.h"
#include "labs/sampling/markov-chain/walk.h"
#include "labs/shared/matrix_display.h"

namespace converge::markov {
namespace {

constexpr Style kTheory{.ink = Ink::Text, .width = 1.5, .theory = true};
// Fainter links are left out of the drawing of a chain with more than this many.
constexpr Index kMostDrawnLinks = 700;

void addLinks(Network& network, const Matrix& transitions) {
  Numbers chances(transitions.data(), transitions.data() + transitions.size());
  std::ranges::sort(chances, std::greater{});
  const double least = transitions.size() > kMostDrawnLinks ? chances[kMostDrawnLinks] : 0;
  for (Index from = 0; from < transitions.cols(); ++from) {
    for (Index to = 0; to < transitions.rows(); ++to) {
      if (transitions(to, from) <= least) continue;
      network.from.push_back(from);
      network.to.push_back(to);
      network.strengths.push_back(static_cast<float>(transitions(to, from)));
    }
  }
}

std::pair<double, double> placeOf(const Model& model, Index state) {
  if (model.side > 0) return {state % model.side, state / model.side};
  if (model.energies.size() > 0) return {state + 1, model.energies[state]};
  const double turn = 2 * std::numbers::pi * state / model.states();
  return {-std::cos(turn), std::sin(turn)};
}

Network networkOf(const Walk& walk) {
  const auto& model = walk.theory->model;
  const double room =
      model.side > 0 ? 120.0 / model.side
                     : std::min(40.0, (model.energies.size() > 0 ? 200.0 : 300.0) / model.states());
  const double full = std::max(walk.distribution.maxCoeff(), 1.5 / model.states());
  Network network{.highlighted = {static_cast<std::uint32_t>(walk.walker)}};
  for (Index a = 0; a < model.states(); ++a) {
    const auto [x, y] = placeOf(model, a);
    network.x.push_back(x);
    network.y.push_back(y);
    network.radii.push_back(std::max(2.5, room * std::sqrt(walk.distribution[a] / full)));
    if (model.states() <= 24) network.names.push_back(formatCount(a + 1));
    network.details.push_back((model.names.empty() ? "" : model.names[a] + ": ") + "π(" +
                              formatCount(a + 1) + ") = " + formatNumber(walk.distribution[a]));
  }
  addLinks(network, model.transitions);
  return network;
}

Polygons darkSquares(int side) {
  Polygons squares;
  for (int square = 0; square < side * side; ++square) {
    const auto [y, x] = std::div(square, side);
    if ((x + y) % 2 != 0) continue;
    squares.x.insert(squares.x.end(), {x - 0.5, x + 0.5, x + 0.5, x - 0.5, NAN});
    squares.y.insert(squares.y.end(), {y - 0.5, y - 0.5, y + 0.5, y + 0.5, NAN});
  }
  return squares;
}

std::string verdictOn(const Theory& theory) {
  const int period = theory.structure.period();
  const char* balance = !theory.balanced                                ? "no detailed balance"
                        : theory.model.redraws && theory.missesTarget() ? "wrong balance"
                                                                        : "detailed balance";
  return (theory.structure.irreducible() ? "Irreducible, " : "Reducible, ") +
         (period == 1 ? "aperiodic" : "period " + formatCount(period)) + ", " + balance;
}

Figure chainFigure(const Walk& walk) {
  const auto& model = walk.theory->model;
  Figure figure{.id = "chain",
                .title = verdictOn(*walk.theory),
                .description =
                    "The states and the moves between them. The area of a disc is in "
                    "proportion to the exact probability π, and a ring marks the walker.",
                .hint = "Discs: the exact π. Ring: the walker."};
  if (model.energies.size() > 0) {
    const double low = model.energies.minCoeff();
    const double high = model.energies.maxCoeff();
    const double margin = high > low ? 0.22 * (high - low) : 1;
    figure.x = {.label = "state", .range = Interval{0, model.states() + 1.0}, .integer = true};
    figure.y = {.label = "energy E", .range = Interval{low - margin, high + margin}};
  } else {
    figure.projection = Projection::Bare;
    figure.equalScales = true;
    figure.x.range = model.side > 0 ? Interval{-0.55, model.side - 0.45} : Interval{-1.35, 1.35};
    figure.y.range = figure.x.range;
    figure.layers.push_back({"", darkSquares(model.side), {.ink = Ink::Muted, .opacity = 0.13F}});
  }
  figure.layers.push_back({"", networkOf(walk), {.glide = true}});
  return figure;
}

// A level over each state's bar.
Line levelsOf(const Vector& heights) {
  Line line;
  for (Index a = 0; a < heights.size(); ++a) {
    line.x.insert(line.x.end(), {a + 0.5, a + 1.5});
    line.y.insert(line.y.end(), 2, heights[a]);
  }
  return line;
}

Figure barFigure(const Theory& theory, Figure figure, const Vector& heights, Ink ink) {
  const auto& model = theory.model;
  const double top = std::max(1.3 * theory.goal().maxCoeff(), 1.1 * heights.maxCoeff());
  figure.x = {.label = "state", .range = Interval{0.4, model.states() + 0.6}, .integer = true};
  figure.y.range = Interval{0, top};
  figure.layers = {
      {"",
       Bars{countTo(model.states()), entriesOf(heights)},
       {.ink = ink, .opacity = 0.7F, .glide = true}},
      {model.target.size() > 0 ? "target" : "stationary", levelsOf(theory.goal()), kTheory}};
  return figure;
}

Figure distributionFigure(const Walk& walk) {
  return barFigure(*walk.theory,
                   {.id = "distribution",
                    .title = "The exact distribution",
                    .description = "The probability of each state now, from multiplying by T.",
                    .y = {.label = "probability π"}},
                   walk.distribution, Ink::Blue);
}

Figure histogramFigure(const Walk& walk) {
  auto figure = barFigure(*walk.theory,
                          {.id = "histogram",
                           .title = "One walker's histogram",
                           .description = "The share of its time that the walker has spent in each "
                                          "state, with error bars that allow for correlation.",
                           .y = {.label = "share of time"}},
                          walk.frequencies(), Ink::Pink);
  if (std::isfinite(walk.errorOf(0))) {
    figure.layers.push_back({"",
                             ErrorBars{countTo(walk.visits.size()), entriesOf(walk.frequencies()),
                                       frequencyErrors(walk)},
                             {.ink = Ink::Pink, .width = 1}});
  }
  return figure;
}

Figure decayFigure(const Walk& walk) {
  Line measured{walk.distances.steps(), walk.distances.series()};
  // A distance that never falls would get an axis fitted to its rounding errors.
  const bool endless = std::isnan(walk.measuredTau()) && !walk.theory->structure.forgetsStart();
  const double last = measured.x.empty() ? 0 : measured.x.back();
  Figure figure{
      .id = "decay",
      .title = "The approach to the limit",
      .description =
          "The distance ½ Σ|π − its limit| at each step. In the long run it "
          "falls as exp(−t/τ), parallel to the dashed line.",
      .x = {.label = "step t", .range = Interval{0, std::max(last, 10.0)}, .integer = true},
      .y = {.label = "distance of π", .log = true},
      .layers = {{"measured", std::move(measured)}}};
  if (endless) figure.y.range = Interval{1e-3, 2};
  const double tau = walk.theory->tau();
  if (tau > 0) {
    const double end = std::min(figure.x.range->high, 30 * tau);
    figure.layers.push_back({"exp(−t/τ)", Line{{0, end}, {1, std::exp(-end / tau)}}, kTheory});
  }
  return figure;
}

Figure spectrumFigure(const Theory& theory) {
  Points values{.radius = 4};
  for (const auto& value : theory.spectrum) {
    values.x.push_back(value.real());
    values.y.push_back(value.imag());
  }
  const Points second{.x = {values.x[1]}, .y = {values.y[1]}, .radius = 8, .shape = Shape::Ring};
  return {.id = "spectrum",
          .title = "The eigenvalues of T",
          .description =
              "One eigenvalue is 1, and none lies outside the unit circle. The nearer "
              "the next one comes to the circle, the longer the start is remembered.",
          .equalScales = true,
          .x = {.label = "real part", .range = Interval{-1.15, 1.15}},
          .y = {.label = "imaginary part", .range = Interval{-1.15, 1.15}},
          .layers = {{"|λ| = 1", Ellipse{}, kTheory},
                     {"", std::move(values)},
                     {"λ₂", second, {.ink = Ink::Orange}}}};
}

Figure averagingFigure(const Walk& walk) {
  const auto& theory = *walk.theory;
  const double end = std::max(static_cast<double>(walk.steps), 10.0);
  Figure figure{.id = "averaging",
                .title = "The walker is slower",
                .description =
                    "The distance of the walker's histogram from what it should be. It "
                    "falls only as 1/√t, and stops falling if the chain is wrong.",
                .x = {.label = "step t", .range = Interval{1, end}, .log = true},
                .y = {.label = "distance of the histogram", .log = true},
                .layers = {{"measured", walk.histogramDistances, {.ink = Ink::Pink}}}};
  if (theory.endsInOneClass() && walk.stepsForErrors() < 30 * end) {
    // A normal error has the mean size σ√(2/π), and the distance is half their sum.
    double scale = 0;
    for (Index a = 0; a < theory.model.states(); ++a) {
      scale += std::sqrt(theory.variances[a] / (2 * std::numbers::pi));
    }
    const double first = std::max(1.0, scale * scale);
    if (scale < 1e-6 || first >= end) return figure;
    figure.layers.push_back({"expected, as 1/√t",
                             Line{{first, end}, {scale / std::sqrt(first), scale / std::sqrt(end)}},
                             kTheory});
  }
  return figure;
}

}  // namespace

std::vector<Figure> figuresOf(const Walk& walk) {
  return {chainFigure(walk), distributionFigure(walk),     histogramFigure(walk),
          decayFigure(walk), spectrumFigure(*walk.theory), averagingFigure(walk)};
}

}  // namespace converge::markov
