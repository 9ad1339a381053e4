#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "labs/sampling/mcmc/presentation.h"

namespace converge::mcmc {
namespace {

using sampling::Position;

// Puts positions on the main figure: in the plane, or in one dimension on the energy curve.
class Stage {
 public:
  explicit Stage(const Model& model) : model_(model) {}

  void place(const Position& at, Numbers& x, Numbers& y) const {
    x.push_back(model_.axes[0](at[0]));
    y.push_back(at.size() > 1 ? model_.axes[1](at[1]) : model_.target->energy(at));
  }
  void place(const Position& at, auto& mark) const { place(at, mark.x, mark.y); }

 private:
  const Model& model_;
};

void breakLine(Line& line) {
  line.x.push_back(NAN);
  line.y.push_back(NAN);
}

void addDraws(const Experiment& experiment, std::vector<Layer>& layers) {
  const Stage stage(experiment.model());
  const bool few = experiment.record().steps < 200;
  const Points empty{.radius = few ? 2.6F : 1.8F};
  auto burnIn = empty;
  const std::size_t burnInLayer = layers.size();
  layers.push_back({.name = "burn-in", .style = {.ink = Ink::Muted, .opacity = 0.5F}});
  for (std::size_t chain = 0; chain < experiment.chains().size(); ++chain) {
    auto draws = empty;
    experiment.record().visitPath(chain, [&](const Position& at, std::int64_t step) {
      stage.place(at, step <= experiment.burnIn() ? burnIn : draws);
    });
    layers.push_back(
        {.mark = std::move(draws), .style = {.ink = seriesInk(chain), .opacity = 0.6F}});
  }
  layers[burnInLayer].mark = std::move(burnIn);
}

void addProposals(const Experiment& experiment, std::vector<Layer>& layers) {
  const Stage stage(experiment.model());
  Arrows accepted, rejected;
  Points refusals{.radius = 5, .shape = Shape::Cross};
  Line trajectories;
  Points leaps{.radius = 1.8F};
  for (std::size_t chain = 0; chain < experiment.chains().size(); ++chain) {
    const auto move = experiment.chains().move(chain);
    auto& arrows = move.accepted ? accepted : rejected;
    stage.place(move.from, arrows.fromX, arrows.fromY);
    stage.place(move.proposal, arrows);
    if (!move.accepted) stage.place(move.proposal, refusals);
    stage.place(move.from, trajectories);
    for (std::size_t i = 0; i < move.leapfrogSteps; ++i) {
      stage.place(move.trajectory[i], trajectories);
      stage.place(move.trajectory[i], leaps);
    }
    breakLine(trajectories);
  }
  const auto slow = [](Ink ink, float width) {
    return Style{.ink = ink, .width = width, .onlyWhenSlow = true};
  };
  if (experiment.settings().text("sampler") == "hmc") {
    layers.push_back({"trajectory", std::move(trajectories), slow(Ink::Violet, 1.5F)});
    layers.push_back({"", std::move(leaps), slow(Ink::Violet, 1.5F)});
  }
  layers.push_back({"accepted", std::move(accepted), slow(Ink::Text, 2)});
  layers.push_back({"", std::move(rejected), slow(Ink::Red, 1.2F)});
  layers.push_back({"rejected", std::move(refusals), slow(Ink::Red, 2)});
}

void addWalkers(const Experiment& experiment, std::vector<Layer>& layers) {
  const Stage stage(experiment.model());
  const auto& chains = experiment.chains();
  Points hot{.radius = 4, .shape = Shape::Ring};
  for (std::size_t chain = 0; chain < chains.size(); ++chain) {
    const auto walkers = chains.walkers(chain);
    for (std::size_t rung = 1; rung < walkers.size(); ++rung) {
      stage.place(walkers[rung].position, hot);
    }
  }
  if (!hot.x.empty())
    layers.push_back({"hotter copies", hot, {.ink = Ink::Slate, .opacity = 0.8F}});
  for (std::size_t chain = 0; chain < chains.size(); ++chain) {
    Points walker{.radius = 7.5F, .names = {"chain " + std::to_string(chain + 1)}};
    stage.place(chains.position(chain), walker);
    // A dark rim sets the walker off from its own draws.
    layers.push_back({"", walker, {.ink = Ink::Text, .glide = true}});
    walker.radius = 6;
    layers.push_back({"", walker, {.ink = seriesInk(chain), .glide = true}});
  }
}

// Since the density is exp(−E/T)/Z, the histogram gives back the energy as −T log(Z · density).
Points energyFromHistogram(const Experiment& experiment) {
  const auto& exact = experiment.theory().marginals.front();
  if (exact.density.empty()) return {};
  const auto peak = std::ranges::max_element(exact.density);
  const double floor =
      experiment.model().target->energy(std::array{exact.grid[peak - exact.density.begin()]});
  const auto& histogram = experiment.record().estimators.front().histogram();
  Points points{.radius = 3, .shape = Shape::Diamond};
  for (std::size_t bin = 0; bin < histogram.bins(); ++bin) {
    if (histogram.density(bin) == 0) continue;
    points.x.push_back(experiment.model().axes[0](histogram.centre(bin)));
    points.y.push_back(floor - experiment.temperature() * std::log(histogram.density(bin) / *peak));
  }
  return points;
}

Figure curveFigure(const Experiment& experiment) {
  const auto& model = experiment.model();
  const auto& view = experiment.theory().view.front();
  Line curve{
      .x = sampling::tabulate(view, [&](double w) { return model.axes[0](w); }),
      .y = sampling::tabulate(view, [&](double w) { return model.target->energy(std::array{w}); })};
  const double lowest = std::ranges::min(curve.y);
  // High enough for the barrier, and for all but the rarest excursions.
  const double rim = lowest + std::max(20.0, 7 * experiment.temperature());
  // The edge of a formula's domain is drawn as a wall.
  std::ranges::replace(curve.y, INFINITY, rim + 10 * (rim - lowest));
  const Interval heights{lowest - 0.08 * (rim - lowest), rim + 0.1 * (rim - lowest)};
  const Band ground{.x = curve.x, .low = Numbers(view.count, heights.low), .high = curve.y};
  return {.title = "The chains in the energy landscape",
          .description =
              "Each chain is a ball on the energy curve. The diamonds are the energy "
              "worked back from how often each place was visited.",
          .x = {.label = model.axes[0].name, .range = model.axes[0](view)},
          .y = {.label = "energy E", .range = heights},
          .layers = {{"", ground, {.ink = Ink::Slate, .opacity = 0.14F}},
                     {"E", curve, {.ink = Ink::Slate}},
                     {"−T log(visits)", energyFromHistogram(experiment), {.ink = Ink::Violet}}}};
}

Figure planeFigure(const Experiment& experiment) {
  const auto& axes = experiment.model().axes;
  const auto& view = experiment.theory().view;
  Figure figure{.title = "The chains on the target",
                .description =
                    "Contours of the target, with the draws of each chain in its colour "
                    "and its present place as a large dot.",
                .x = {.label = axes[0].name, .range = axes[0](view[0])},
                .y = {.label = axes[1].name, .range = axes[1](view[1])}};
  if (axes.size() == 2) {
    figure.layers.push_back({"", experiment.theory().landscape, {.ink = Ink::Slate}});
  } else {
    figure.title = "The chains, in the first two variables";
    figure.description =
        "The draws of each chain in its colour, and its present place as a large dot.";
  }
  addDraws(experiment, figure.layers);
  return figure;
}

// The line at a position of the chains, across the whole figure.
void addLineAt(const Position& at, const Model& model, Line& lines) {
  const auto& [low, high] = *model.line->xAxis.range;
  for (const double x : {low, high}) {
    lines.x.push_back(x);
    lines.y.push_back(model.axes[0](at[0]) +
                      model.axes[1](at[1]) * (x - model.line->posterior.centre));
  }
  breakLine(lines);
}

Line posteriorLines(const Experiment& experiment) {
  constexpr std::size_t kLines = 80;
  const std::size_t chains = experiment.chains().size();
  // Spread over the whole record, so that the lines are nearly independent.
  const std::size_t every = std::bit_ceil(experiment.record().pathLength() * chains / kLines);
  Line lines;
  for (std::size_t chain = 0; chain < chains; ++chain) {
    std::size_t seen = 0;
    experiment.record().visitPath(chain, [&](const Position& at, std::int64_t step) {
      if (step > experiment.burnIn() && seen++ % every == 0)
        addLineAt(at, experiment.model(), lines);
    });
  }
  return lines;
}

// Two exact deviations to either side of the best line.
Line exactEnvelope(const Experiment& experiment) {
  const auto& data = *experiment.model().line;
  const auto& line = data.posterior;
  const sampling::Grid grid{data.xAxis.range->low, data.xAxis.range->high, 41};
  const double reach = 2 * experiment.theory().marginals.front().deviation;
  Line envelope;
  for (const double side : {-reach, reach}) {
    for (std::size_t i = 0; i < grid.count; ++i) {
      const double along = grid[i] - line.centre;
      envelope.x.push_back(grid[i]);
      envelope.y.push_back(line.height + line.slope * along +
                           side * std::hypot(line.heightError, line.slopeError * along));
    }
    breakLine(envelope);
  }
  return envelope;
}

}  // namespace

Figure landscapeFigure(const Experiment& experiment) {
  auto figure =
      experiment.model().axes.size() == 1 ? curveFigure(experiment) : planeFigure(experiment);
  figure.id = "landscape";
  figure.hint = "Pause and step, or slow down, to see each proposal and its fate.";
  addProposals(experiment, figure.layers);
  addWalkers(experiment, figure.layers);
  return figure;
}

Figure fitFigure(const Experiment& experiment) {
  const auto& data = *experiment.model().line;
  const bool crowded = data.x.size() > 100;
  const Style dataStyle{.ink = Ink::Text, .width = 1.2F, .opacity = crowded ? 0.3F : 0.9F};
  Figure figure{.id = "fit",
                .title = "Lines that the data allows",
                .description =
                    "The data, lines drawn from the posterior, and in colour the line at "
                    "which each chain now stands.",
                .x = data.xAxis,
                .y = data.yAxis};
  auto& layers = figure.layers;
  layers.push_back({"posterior draws",
                    posteriorLines(experiment),
                    {.ink = Ink::Sky, .width = 1, .opacity = 0.4F}});
  for (std::size_t chain = 0; chain < experiment.chains().size(); ++chain) {
    Line present;
    addLineAt(experiment.chains().position(chain), experiment.model(), present);
    layers.push_back({"", present, {.ink = seriesInk(chain), .width = 1.5F, .glide = true}});
  }
  layers.push_back({"exact ± 2 sd",
                    exactEnvelope(experiment),
                    {.ink = Ink::Text, .width = 1.5F, .theory = true}});
  if (!data.errors.empty())
    layers.push_back({"", ErrorBars{data.x, data.y, data.errors}, dataStyle});
  layers.push_back(
      {"data", Points{.x = data.x, .y = data.y, .radius = crowded ? 2.0F : 3.5F, .rows = data.rows},
       dataStyle});
  return figure;
}

}  // namespace converge::mcmc
