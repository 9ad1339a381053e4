#include "labs/linear-algebra/graph-spectra/presentation.h"

#include <algorithm>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge::spectra {

Place placeOf(const Action& action) {
  const auto& numbers = action.arguments;
  if (numbers.size() == 2 && std::isfinite(numbers[0] + numbers[1]))
    return {numbers[0], numbers[1]};
  throw InputError("The action " + quoted(action.name) + " needs two numbers.");
}

bool isRoomy(const Subject& subject) { return subject.size() <= 24; }

void addGraph(Network& network, const Subject& subject, const Places& places) {
  const Node first = network.x.size();
  const double most = std::max(subject.degrees.front(), 1U);
  // Only the largest nodes are named in a crowd, so among equals the choice would be arbitrary.
  const bool named = isRoomy(subject) || subject.degrees[24] < most;
  for (Node node = 0; node < subject.size(); ++node) {
    const auto degree = subject.graph.out.degree(node);
    append(network, places[node]);
    network.radii.push_back(isRoomy(subject) ? 12 : named ? 2.5 + 5 * std::sqrt(degree / most) : 4);
    network.names.push_back(named ? subject.names[node] : "");
    network.details.push_back((named ? "" : subject.names[node] + ": ") + "degree " +
                              std::to_string(degree));
  }
  network.directed = false;
  if (subject.graph.linkCount() > kMostDrawnEdges) return;
  for (const auto [tail, head] : edgesOf(subject.graph)) {
    network.from.push_back(first + tail);
    network.to.push_back(first + head);
  }
}

Network editableNetwork(const Subject& subject, const Places& places) {
  Network network{.editable = true};
  addGraph(network, subject, places);
  return network;
}

Figure graphFrame(std::string title, std::string description) {
  return {.id = "graph",
          .title = std::move(title),
          .description = std::move(description),
          .hint = "Click two nodes to join or part them. Double-click to add or remove one.",
          .projection = Projection::Bare,
          .equalScales = true,
          .x = {.range = Interval{-kGraphReach, kGraphReach}},
          .y = {.range = Interval{-kGraphReach, kGraphReach}}};
}

std::vector<Layer> valueLayers(const Subject& subject, const Places& places, const Vector& values,
                               const std::string& above, const std::string& below) {
  const double largest = values.lpNorm<Eigen::Infinity>();
  const double least = isRoomy(subject) ? 0.075 : 0.036;
  Circles positive, negative;
  for (Node node = 0; node < subject.size(); ++node) {
    if (values[node] == 0) continue;
    Circles& discs = values[node] > 0 ? positive : negative;
    append(discs, places[node]);
    discs.radii.push_back(least * (1 + 1.3 * std::abs(values[node]) / largest));
  }
  return {{above, std::move(positive), {.opacity = 0.5F}},
          {below, std::move(negative), {.ink = Ink::Orange, .opacity = 0.5F}}};
}

Points inOrder(const Numbers& values, Shape shape) {
  Points points{.x = countTo(std::ssize(values)),
                .y = values,
                .radius = values.size() > 40 ? 2.0F : 4.0F,
                .shape = shape};
  if (shape == Shape::Ring) points.radius += 3;
  return points;
}

void addFormula(Figure& figure, const Numbers& values) {
  if (values.empty()) return;
  figure.layers.insert(figure.layers.begin(),
                       {"closed form", Line{countTo(std::ssize(values)), values}, kTheory});
}

Bars barsByNode(const Vector& values) {
  Bars bars{.length = entriesOf(values)};
  for (Index node = 0; node < values.size(); ++node) bars.position.push_back(node);
  return bars;
}

Axis nodeAxis(const Subject& subject) { return {.label = "node", .categories = subject.names}; }

Figure matrixFigure(const NamedMatrix& matrix, std::string description,
                    const std::function<std::string(Index, Index)>& cell) {
  constexpr Index kMostLines = 12;
  constexpr Index kMostLettersAcross = 42;
  Figure figure = matrix.figure(std::move(description));
  const Index columns = matrix.values.cols();
  Text entries;
  bool fit = std::max(matrix.values.rows(), columns) <= kMostLines;
  for (Index entry = 0; fit && entry < matrix.values.size(); ++entry) {
    const Index row = entry / columns;
    const Index column = entry % columns;
    append(entries, Place(column, row));
    entries.texts.push_back(cell(row, column));
    fit = matrix.values(row, column) < 0 ||
          columns * (std::ssize(entries.texts.back()) + 1) <= kMostLettersAcross;
  }
  figure.layers[0].name = fit ? "" : "share of the largest entry";
  std::get<Image>(figure.layers[0].mark).range = fit ? Interval{-2.5, 2.5} : Interval{-1, 1};
  figure.layers[1].mark = fit ? std::move(entries) : Text{};
  return figure;
}

Report reportOn(const Subject& subject, const Settings& settings, const Names& shownKeys) {
  const Anatomy& anatomy = subject.anatomy;
  Report report{
      .metrics =
          {{"nodes", "Nodes n", 1.0 * subject.size(), "The order of the graph."},
           {"edges", "Edges m", 1.0 * subject.graph.linkCount(), "Half the sum of the degrees."},
           {"components", "Components", 1.0 * anatomy.components, "Parts that no edge joins."},
           {"triangles", "Triangles", 1.0 * anatomy.triangles, "Sets of three nodes, all joined."},
           {"min_degree", "Least degree", 1.0 * subject.degrees.back(),
            "The fewest edges at a node."},
           {"max_degree", "Greatest degree", 1.0 * subject.degrees.front(),
            "The most edges at a node."},
           {"bipartite", "Bipartite", anatomy.bipartite() ? 1.0 : 0.0,
            "1 if the nodes fall into two sides with no edge within either, and otherwise 0."}},
      .notices = subject.notices,
      .hints = subject.hints,
      .suggestions = restoringSuggestions(settings)};
  for (auto& metric : report.metrics) metric.quiet = std::ranges::count(shownKeys, metric.key) == 0;
  return report;
}

Index chosenMode(const Subject& subject, const Settings& settings) {
  return std::min<Index>(settings.integer("mode"), subject.size()) - 1;
}

void noteMode(Report& report, const Subject& subject, const Settings& settings) {
  report.hints.push_back({.key = "mode", .max = std::max(subject.size(), 2U)});
  if (settings.number("mode") <= subject.size()) return;
  report.notices.push_back(
      {"no-such-mode",
       "This graph has only " + formatCount(subject.size(), "mode") + ", so the last is shown."});
}

Values modeAt(const Action& click, const Subject& subject) {
  return {{"mode", std::clamp<double>(std::round(placeOf(click).real()), 1, subject.size())}};
}

}  // namespace converge::spectra
