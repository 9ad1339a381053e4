#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace converge {

using Node = std::uint32_t;
using Nodes = std::vector<Node>;

// Compressed sparse rows: the neighbours of node i are nodes[start[i] … start[i + 1]).
struct Adjacency {
  std::vector<std::uint32_t> start;
  Nodes nodes;
  std::vector<double> weights;  // beside the nodes, or empty

  std::uint32_t degree(Node node) const { return start[node + 1] - start[node]; }
  std::span<const Node> of(Node node) const { return {nodes.data() + start[node], degree(node)}; }
};

// No link occurs twice. An undirected link is a link each way, and a self-link is one link.
struct Graph {
  Adjacency in;
  // Its weights are running totals within each row, so that a link can be drawn by bisection.
  Adjacency out;
  // The nodes without links out.
  Nodes dangling;
  std::uint32_t selfLinks = 0;
  bool directed = true;

  std::uint32_t size() const { return out.start.size() - 1; }
  bool weighted() const { return !out.weights.empty(); }
  // An undirected link counts once.
  std::size_t linkCount() const {
    return directed ? out.nodes.size() : (out.nodes.size() + selfLinks) / 2;
  }
  // The number of links out of a node, or their total weight.
  double outWeight(Node node) const {
    const auto degree = out.degree(node);
    return weighted() && degree > 0 ? out.weights[out.start[node + 1] - 1] : degree;
  }
};

struct LinkList {
  Nodes from, to;
  std::vector<double> weights;  // none negative; empty for all alike
};

// Sorts links into a Graph in linear time, a slice at a time. Repeats of a link count once, or add
// up their weights. A link of weight 0 is no link.
class GraphBuilder {
 public:
  GraphBuilder(std::uint32_t nodeCount, LinkList links, bool directed);

  // Returns the share that is done; at 1, the graph can be taken.
  double advance();
  Graph release() && { return std::move(graph_); }

 private:
  enum Phase : int { CountOut, FillOut, MergeRepeats, FillIn, Done };

  template <class Visit>
  bool visitLinks(Visit visit);
  template <class Visit>
  bool visitNodes(Visit visit);
  bool workOnPhase();
  void finishPhase();
  void layOutRows(Adjacency& rows);
  void place(Adjacency& rows, Node row, Node neighbour, double weight);
  void mergeRepeats(Node node);
  void fillIn(Node node);

  LinkList links_;
  bool weighted_;
  Graph graph_;
  Phase phase_ = CountOut;
  std::size_t cursor_ = 0;
  // For each node: the next free place of its row or, while merging, the place after its last copy.
  std::vector<std::uint32_t> places_;
  std::uint32_t merged_ = 0;
};

}  // namespace converge
