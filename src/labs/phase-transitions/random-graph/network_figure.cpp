#include <algorithm>
#include <cmath>
#include <numbers>

#include "lab/wording.h"
#include "labs/phase-transitions/random-graph/scene.h"
#include "numerics/graphs/spring_layout.h"

namespace converge::random_graph {
namespace {

constexpr int kMostDrawn = 2000;
constexpr double kTurn = 2 * std::numbers::pi;

// Each component is a tree of shortest paths that fans out over a disc, with an area in proportion
// to its nodes. The largest lies in the middle, and the others in rings around it.
class DiscLayout {
 public:
  explicit DiscLayout(const Adjacency& links)
      : links_(links),
        places_(links.start.size() - 1),
        depths_(places_.size(), -1),
        parents_(places_.size()),
        leaves_(places_.size()),
        angles_(places_.size()) {
    for (Node node = 0; node < places_.size(); ++node) {
      if (depths_[node] < 0) components_.push_back(searchFromMiddle(node));
    }
    std::ranges::stable_sort(components_, std::greater{}, &Nodes::size);
    for (const auto& component : components_) fanOut(component, nextCentre(component));
    for (auto& place : places_) place /= outerEdge_;
  }

  // Within the unit circle.
  const Places& places() const { return places_; }
  const std::vector<Nodes>& components() const { return components_; }
  bool isTreeEdge(Node a, Node b) const { return parents_[a] == b || parents_[b] == a; }

 private:
  static double radiusOf(const Nodes& component) { return 0.8 * std::sqrt(component.size() - 1); }

  // Breadth first.
  Nodes search(Node root) {
    Nodes order = {root};
    depths_[root] = 0;
    parents_[root] = root;
    for (std::size_t i = 0; i < order.size(); ++i) {
      for (const Node next : links_.of(order[i])) {
        if (depths_[next] >= 0) continue;
        depths_[next] = depths_[order[i]] + 1;
        parents_[next] = order[i];
        order.push_back(next);
      }
    }
    return order;
  }

  // The middle is halfway along a longest path.
  Nodes searchFromMiddle(Node member) {
    const auto farthestFrom = [&](Node root) {
      const auto order = search(root);
      const int depth = depths_[order.back()];
      for (const Node node : order) depths_[node] = -1;
      return std::pair(order.back(), depth);
    };
    auto [middle, length] = farthestFrom(farthestFrom(member).first);
    for (int i = 0; i < length / 2; ++i) middle = parents_[middle];
    return search(middle);
  }

  Place nextCentre(const Nodes& component) {
    const double reach = radiusOf(component) + 0.6;
    if (outerEdge_ == 0) {
      outerEdge_ = reach + 0.3;
      return 0;
    }
    const auto arc = [&] { return 2 * std::asin(reach / ring_); };
    if (ring_ == 0 || swept_ + arc() > kTurn) {
      ring_ = outerEdge_ + reach;
      outerEdge_ = ring_ + reach;
      swept_ = 0;
    }
    swept_ += arc();
    return std::polar(ring_, swept_ - arc() / 2);
  }

  // A node gets an angle in proportion to the leaves beyond it, and a level a ring of its area.
  void fanOut(const Nodes& order, Place centre) {
    Numbers within(depths_[order.back()] + 1);
    for (auto i = order.size(); --i > 0;) {
      const Node node = order[i];
      leaves_[node] = std::max(1.0, leaves_[node]);
      leaves_[parents_[node]] += leaves_[node];
      within[depths_[node]] = std::max(within[depths_[node]], static_cast<double>(i));
    }
    const Node root = order.front();
    places_[root] = centre;
    angles_[root] = root;
    for (std::size_t i = 1; i < order.size(); ++i) {
      const Node node = order[i];
      const double share = kTurn * leaves_[node] / leaves_[root];
      angles_[node] = angles_[parents_[node]];
      angles_[parents_[node]] += share;
      const double radius = radiusOf(order) * std::sqrt(within[depths_[node]] /
                                                        static_cast<double>(order.size() - 1));
      places_[node] = centre + std::polar(radius, angles_[node] + share / 2);
    }
    if (order.size() > 2) return;
    // A lone edge is centred on its disc.
    const Place shift = (places_[order.back()] - centre) / 2.0;
    for (const Node node : order) places_[node] -= shift;
  }

  const Adjacency& links_;
  Places places_;
  std::vector<int> depths_;
  Nodes parents_;
  Numbers leaves_;
  // Where the wedge of a node's next child begins.
  Numbers angles_;
  std::vector<Nodes> components_;
  double ring_ = 0, outerEdge_ = 0, swept_ = 0;
};

Graph drawnGraph(const Scene& scene, int nodes) {
  LinkList edges;
  components::GrowingGraph(nodes, Random(scene.seed, 0)).growTo(scene.degreeReached(), &edges);
  GraphBuilder builder(nodes, std::move(edges), false);
  while (builder.advance() < 1) continue;
  return std::move(builder).release();
}

// Edges that close a loop cut across the disc, so they are faint.
struct Drawing {
  Points nodes;
  Line tree, loops;

  void add(const Nodes& component, const Graph& graph, const DiscLayout& layout) {
    for (const Node a : component) {
      const Place from = layout.places()[a];
      nodes.x.push_back(from.real());
      nodes.y.push_back(from.imag());
      for (const Node b : graph.out.of(a)) {
        if (b < a) continue;
        const Place to = layout.places()[b];
        auto& line = layout.isTreeEdge(a, b) ? tree : loops;
        line.x.insert(line.x.end(), {from.real(), to.real(), NAN});
        line.y.insert(line.y.end(), {from.imag(), to.imag(), NAN});
      }
    }
  }

  void addTo(Figure& figure, const char* name, Ink ink, float radius) {
    const auto faint = static_cast<float>(std::min(0.5, 6 / std::sqrt(loops.x.size() + 1)));
    nodes.radius = radius;
    figure.layers.push_back({"", std::move(loops), {ink, 1, faint}});
    figure.layers.push_back({"", std::move(tree), {ink, 1, 0.7}});
    figure.layers.push_back({name, std::move(nodes), {ink}});
  }
};

}  // namespace

Figure networkFigure(const Scene& scene) {
  const int nodes = std::min(scene.nodes, kMostDrawn);
  const Graph graph = drawnGraph(scene, nodes);
  const DiscLayout layout(graph.out);
  Drawing largest, others;
  for (const auto& component : layout.components()) {
    (largest.nodes.x.empty() ? largest : others).add(component, graph, layout);
  }
  Figure figure = {.id = "graph",
                   .title = nodes == scene.nodes
                                ? "The first graph"
                                : "A smaller graph, of " + formatCount(nodes, "node"),
                   .description =
                       "The components of one graph, with the largest in the middle and the others "
                       "around it by falling size.",
                   .projection = Projection::Bare,
                   .equalScales = true,
                   .x = {.range = Interval{-1, 1}},
                   .y = {.range = Interval{-1, 1}}};
  const auto radius = static_cast<float>(std::clamp(70 / std::sqrt(nodes), 1.6, 6.0));
  others.addTo(figure, "other components", Ink::Slate, radius);
  largest.addTo(figure, "largest", Ink::Orange, radius);
  return figure;
}

}  // namespace converge::random_graph
