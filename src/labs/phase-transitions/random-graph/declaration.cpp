#include <algorithm>
#include <cmath>

#include "labs/phase-transitions/random-graph/scene.h"

namespace converge::random_graph {
namespace {

// Large graphs vary little and cost much, so fewer are grown.
Values graphsFor(const Value& nodes) {
  return {{"graphs", std::clamp(std::round(1e7 / std::get<double>(nodes.held)), 20.0, 100.0)}};
}

std::vector<Parameter> parameters() {
  return {
      {.key = "mean_degree",
       .label = "Mean degree",
       .symbol = "λ",
       .help = "The mean number of neighbours at which the growth stops. Each pair of nodes is "
               "then joined with probability λ/(N − 1).",
       .initial = 2,
       .min = 0,
       .max = 20,
       .effect = Effect::Live},
      {.key = "nodes",
       .label = "Nodes",
       .symbol = "N",
       .help = "The size of each graph. Above 2,000 nodes the picture is of a smaller one.",
       .type = ParameterType::Integer,
       .initial = 1000,
       .min = 2,
       .max = 1'000'000,
       .logFrom = 2,
       .implies = graphsFor},
      {.key = "graphs",
       .label = "Graphs",
       .help = "The number of independent graphs to average over. You watch the first one grow.",
       .type = ParameterType::Integer,
       .initial = 100,
       .min = 1,
       .max = 100'000,
       .logFrom = 1,
       .effect = Effect::Live},
  };
}

std::vector<Preset> presets() {
  return {
      {"emergence", "A giant emerges",
       "Edges arrive at random. Small trees merge, and soon after one edge for every two nodes, "
       "one component runs away from the rest."},
      {"critical",
       "On the edge",
       "At λ = 1 the curve only touches the diagonal. There are trees of every size, and the "
       "largest differs widely from graph to graph.",
       {{"mean_degree", 1}, {"nodes", 2000}}},
      {"large",
       "A hundred thousand nodes",
       "With so many nodes, a single graph follows the theory, corner and all.",
       {{"mean_degree", 1.3}, {"nodes", 100'000}, {"graphs", 30}}},
      {"false-giant",
       "A false giant",
       "Below λ = 1 there is no giant, yet the largest component of this small graph holds about "
       "a quarter of it. Add nodes, and its share melts away.",
       {{"mean_degree", 0.8}, {"nodes", 30}}},
      {"connected",
       "The last stragglers",
       "The giant comes early, but the last lone nodes join only near λ = ln N, which is 5.3 here.",
       {{"mean_degree", 6}, {"nodes", 200}}},
  };
}

}  // namespace
}  // namespace converge::random_graph

namespace converge {

LabDeclaration randomGraphLab() {
  return {.id = "random-graph",
          .title = "The giant component",
          .summary = "Join nodes at random, and at one neighbour each a giant component appears.",
          .parameters = random_graph::parameters(),
          .presets = random_graph::presets(),
          .lengthKey = "graphs",
          .start = random_graph::start};
}

}  // namespace converge
