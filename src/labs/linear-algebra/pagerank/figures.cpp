#include <algorithm>
#include <numeric>
#include <utility>

#include "lab/wording.h"
#include "labs/linear-algebra/pagerank/keys.h"
#include "labs/linear-algebra/pagerank/state.h"
#include "labs/shared/graph_gestures.h"

namespace converge::pagerank {
namespace {

constexpr Ink kSurferInk = Ink::Orange;
constexpr Style kTheory = {.ink = Ink::Text, .width = 1.5, .theory = true};

bool hasSurfer(const State& state) { return state.settings.number(kSurferMovesKey) > 0; }

// A node's area is its score.
float radiusOf(const State& state, Node node) {
  const double ofAllScore = state.scores().size() > 150 ? 54 : 62;
  return static_cast<float>(std::max(2.2, ofAllScore * std::sqrt(state.scores()[node])));
}

// A link is as strong as the score that flows along it, and weaker the more links there are.
void addLinks(const State& state, Network& network) {
  const Graph& graph = *state.web->graph;
  const auto perWeight = [&](Node node) { return state.scores()[node] / graph.outWeight(node); };
  Numbers flows;
  for (Node to = 0; to < graph.size(); ++to) {
    for (auto link = graph.in.start[to]; link < graph.in.start[to + 1]; ++link) {
      const Node from = graph.in.nodes[link];
      if (!graph.directed && from > to) continue;
      const double weight = graph.weighted() ? graph.in.weights[link] : 1;
      network.from.push_back(from);
      network.to.push_back(to);
      flows.push_back(weight * (perWeight(from) + (graph.directed ? 0 : perWeight(to))));
    }
  }
  const double mean = std::reduce(flows.begin(), flows.end()) / static_cast<double>(flows.size());
  const double typical = std::min(0.4, 2 / std::sqrt(flows.size()));
  for (const double flow : flows) {
    network.strengths.push_back(mean > 0 ? std::min(1.0, typical * flow / mean) : 0);
  }
}

Network networkOf(const State& state) {
  const Web& web = *state.web;
  Network network{.names = web.names,
                  .highlighted = state.matches,
                  .directed = web.graph->directed,
                  .editable = true};
  for (Node node = 0; node < web.names.size(); ++node) {
    network.x.push_back(state.places[node].real());
    network.y.push_back(state.places[node].imag());
    network.radii.push_back(radiusOf(state, node));
    network.details.push_back("score " + formatNumber(state.scores()[node], 4));
  }
  addLinks(state, network);
  return network;
}

Figure graphFigure(const State& state) {
  Figure figure{
      .id = "graph",
      .title = "Score flowing over the graph",
      .description =
          "A node's area is its score, and a link's width is the score that flows along it. The "
          "ring is the random surfer.",
      .hint = "Click two nodes to link or unlink them. Double-click to add or remove one.",
      .projection = Projection::Bare,
      .equalScales = true,
      .x = {.range = Interval{-kGraphReach, kGraphReach}},
      .y = {.range = Interval{-1.06, 1.06}}};
  figure.layers.push_back({"", networkOf(state), {.glide = true}});
  if (!hasSurfer(state)) return figure;
  const auto& move = state.surfer.lastMove();
  const Points ring{.x = {state.places[move.to].real()},
                    .y = {state.places[move.to].imag()},
                    .radius = radiusOf(state, move.to) + 6,
                    .shape = Shape::Ring};
  figure.layers.push_back({move.jumped ? "surfer, after a jump" : "surfer",
                           ring,
                           {.ink = kSurferInk, .width = 3, .glide = !move.jumped}});
  return figure;
}

// It starts again from the residual whenever ε changes.
Line residualBound(const State& state) {
  Line line;
  std::int64_t since = 0;
  for (const auto& [step, record] : state.history.entries()) {
    if (std::exchange(since, record.since) != record.since) {
      line.x.push_back(NAN);
      line.y.push_back(NAN);
    }
    line.x.push_back(static_cast<double>(step));
    line.y.push_back(record.residualBound);
  }
  return line;
}

Axis stepAxis(const State& state) {
  Axis axis{.label = "step t", .integer = true};
  if (state.steps < 10) axis.range = Interval{0, 10};
  return axis;
}

Figure residualFigure(const State& state) {
  const auto residuals = state.history.series(&StepRecord::residual);
  const double stop = residualToStopAt(state.epsilon(), state.tolerance());
  const bool stops = stop > 1e-16 && stop < 1;
  double lowest = stops ? stop : 1e-3;
  for (const double residual : residuals) {
    if (residual > 0) lowest = std::min(lowest, residual);
  }
  Figure figure{
      .id = "residual",
      .title = "Residual against the bound",
      .description =
          "How far each step moves the scores. It must fall at least as fast as (1 − ε)ᵗ, and "
          "falls faster where the links mix the score well.",
      .x = stepAxis(state),
      .y = {.label = "residual", .range = Interval{std::max(lowest, 1e-17) / 5, 3}, .log = true},
      .layers = {{"residual", Line{state.history.steps(), residuals}},
                 {"(1 − ε)ᵗ", residualBound(state), kTheory}}};
  if (stops) {
    figure.layers.push_back(
        {"tolerance met", Rule{.value = stop}, {.ink = Ink::Muted, .width = 1}});
  }
  return figure;
}

Figure leadersFigure(const State& state) {
  const auto count = std::min<std::size_t>(state.web->drawn() ? 10 : 20, state.leaders.size());
  Figure figure{.id = "top-pages",
                .title = "Top pages",
                .description = "The highest scores, and the surfer's share of visits to each.",
                .x = {.label = "score"}};
  Bars bars{.width = 0.7, .horizontal = true};
  Points visits{.radius = 4.5, .shape = Shape::Diamond};
  for (std::size_t place = 0; place < count; ++place) {
    const Node node = state.leaders[place].node;
    figure.y.categories.push_back(state.web->names[node]);
    bars.position.push_back(static_cast<double>(place));
    bars.length.push_back(state.scores()[node]);
    visits.x.push_back(state.surfer.share(node));
  }
  visits.y = bars.position;
  visits.names = figure.y.categories;
  // The surfer's first shares are wild, and must not stretch the axis.
  figure.x.range = Interval{0, 1.15 * bars.length[0]};
  figure.layers.push_back({"score", std::move(bars), {.glide = true}});
  if (hasSurfer(state)) {
    figure.layers.push_back({"surfer", std::move(visits), {.ink = kSurferInk, .glide = true}});
  }
  return figure;
}

Figure scoresFigure(const State& state) {
  Figure figure{.id = "scores",
                .title = "Scores, step by step",
                .description = "The scores of the best five among the most linked nodes.",
                .x = stepAxis(state),
                .y = {.label = "score"}};
  Nodes best(state.watched.size());
  std::iota(best.begin(), best.end(), 0);
  std::ranges::stable_sort(best, std::greater{},
                           [&](Node index) { return state.scores()[state.watched[index]]; });
  best.resize(std::min<std::size_t>(best.size(), 5));
  // In a fixed order, so that lines keep their colours when they cross.
  std::ranges::sort(best);
  for (const Node index : best) {
    const auto scoreOf = [&](const StepRecord& record) { return record.watchedScores[index]; };
    figure.layers.push_back({state.web->names[state.watched[index]],
                             Line{state.history.steps(), state.history.series(scoreOf)},
                             {.ink = seriesInk(figure.layers.size()), .width = 1.5}});
  }
  return figure;
}

Figure surferFigure(const State& state) {
  Line error;
  for (const auto [moves, distance] : state.surferHistory) {
    error.x.push_back(moves);
    error.y.push_back(distance);
  }
  const double scale = state.surferDistance.scale;
  const double last = std::max(
      {10.0, state.settings.number(kSurferMovesKey), static_cast<double>(state.surfer.moves())});
  // No two distributions differ by more than 2.
  const double first = std::clamp(scale * scale / 4, 1.0, last);
  const Line law{{first, last}, {scale / std::sqrt(first), scale / std::sqrt(last)}};
  return {
      .id = "surfer",
      .title = "The surfer's error",
      .description =
          "How far the shares of visits are from the scores, summed over all nodes. The dashed "
          "line is what independent visits would give: one more digit for 100 times the moves.",
      .x = {.label = "moves", .range = Interval{1, last}, .log = true},
      .y = {.label = "error", .log = true},
      .layers = {{"surfer", std::move(error), {.ink = kSurferInk}}, {"1/√moves", law, kTheory}}};
}

// All nodes of a small graph; of a large one, the leaders and an even sample.
Nodes plottedNodes(const State& state) {
  const Node count = state.scores().size();
  const Node stride = 1 + (count - 1) / kMostDrawnNodes;
  Nodes nodes;
  for (Node node = 0; node < count; node += stride) nodes.push_back(node);
  for (const auto& leader : state.leaders) {
    if (leader.node % stride != 0) nodes.push_back(leader.node);
  }
  return nodes;
}

// The update rule, with each link carrying the mean flow.
Line scoreOfEqualLinks(const State& state, double mostLinks, double offset) {
  constexpr int kPieces = 40;
  const Graph& graph = *state.web->graph;
  const double byLinks = (1 - state.epsilon()) * (1 - state.danglingScore);
  const double links = std::max<std::size_t>(graph.in.nodes.size(), 1);
  Line line;
  for (int i = 0; i <= kPieces; ++i) {
    const double degree = std::pow(mostLinks + 1, static_cast<double>(i) / kPieces) - 1;
    line.x.push_back(degree + offset);
    line.y.push_back((1 - byLinks) / graph.size() + byLinks * degree / links);
  }
  return line;
}

Figure degreeFigure(const State& state) {
  const Graph& graph = *state.web->graph;
  const double mostLinks = graph.in.degree(state.watched.front());
  // A logarithmic axis has no place for 0 links.
  const bool log = mostLinks > 50;
  const double offset = log ? 1 : 0;
  const auto pointsOf = [&](const Nodes& nodes, float radius, Shape shape) {
    Points points{.radius = radius, .shape = shape};
    for (const Node node : nodes) {
      points.x.push_back(graph.in.degree(node) + offset);
      points.y.push_back(state.scores()[node]);
      points.names.push_back(state.web->names[node]);
    }
    return points;
  };
  Nodes found;
  for (const auto& match : state.bestMatches) found.push_back(match.node);
  const bool sampled = graph.size() > kMostDrawnNodes;
  return {.id = "degree",
          .title = sampled ? "Score against links in (a sample)" : "Score against links in",
          .description =
              "A node above the dashed line has links that carry more score than most. Of a large "
              "graph, the leaders and an even sample of the rest are shown.",
          .x = {.label = log ? "links in + 1" : "links in", .log = log, .integer = !log},
          .y = {.label = "score", .log = log && state.epsilon() > 0},
          .layers = {{"if all links carried the same", scoreOfEqualLinks(state, mostLinks, offset),
                      kTheory},
                     {"",
                      pointsOf(plottedNodes(state), graph.size() > 30 ? 3 : 5, Shape::Disc),
                      {.opacity = 0.7F, .glide = !sampled}},
                     {"", pointsOf(found, 8, Shape::Ring), {.ink = Ink::Pink}}}};
}

}  // namespace

std::vector<Figure> figuresOf(const State& state) {
  std::vector<Figure> figures;
  if (state.web->drawn()) figures.push_back(graphFigure(state));
  figures.push_back(leadersFigure(state));
  figures.push_back(residualFigure(state));
  figures.push_back(scoresFigure(state));
  if (hasSurfer(state)) figures.push_back(surferFigure(state));
  figures.push_back(degreeFigure(state));
  return figures;
}

}  // namespace converge::pagerank
