#include "numerics/graphs/simple_graph.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace converge::spectra {

Graph simpleGraph(std::uint32_t nodes, const Edges& edges) {
  // Listed from a table, so that the order in which they were given leaves no trace.
  std::vector<bool> joined(std::size_t{nodes} * nodes);
  for (const auto [a, b] : edges) joined[std::min(a, b) * nodes + std::max(a, b)] = true;
  LinkList links;
  for (Node tail = 0; tail < nodes; ++tail) {
    for (Node head = tail + 1; head < nodes; ++head) {
      if (!joined[tail * nodes + head]) continue;
      links.from.push_back(tail);
      links.to.push_back(head);
    }
  }
  GraphBuilder builder(nodes, std::move(links), false);
  while (builder.advance() < 1) continue;
  return std::move(builder).release();
}

Edges edgesOf(const Graph& graph) {
  Edges edges;
  for (Node tail = 0; tail < graph.size(); ++tail) {
    for (const Node head : graph.out.of(tail)) {
      if (tail < head) edges.push_back({tail, head});
    }
  }
  return edges;
}

Graph complementOf(const Graph& graph) {
  const Matrix adjacency = adjacencyMatrix(graph);
  Edges absent;
  for (Node tail = 0; tail < graph.size(); ++tail) {
    for (Node head = 0; head < tail; ++head) {
      if (adjacency(head, tail) == 0) absent.push_back({tail, head});
    }
  }
  return simpleGraph(graph.size(), absent);
}

std::vector<std::uint32_t> degreeSequence(const Graph& graph) {
  std::vector<std::uint32_t> degrees(graph.size());
  for (Node node = 0; node < graph.size(); ++node) degrees[node] = graph.out.degree(node);
  std::ranges::sort(degrees, std::greater{});
  return degrees;
}

Matrix adjacencyMatrix(const Graph& graph) {
  Matrix adjacency = Matrix::Zero(graph.size(), graph.size());
  for (const auto [tail, head] : edgesOf(graph)) adjacency(tail, head) = adjacency(head, tail) = 1;
  return adjacency;
}

Matrix degreeMatrix(const Graph& graph) {
  Matrix degrees = Matrix::Zero(graph.size(), graph.size());
  for (Node node = 0; node < graph.size(); ++node) degrees(node, node) = graph.out.degree(node);
  return degrees;
}

Matrix incidenceMatrix(std::uint32_t nodes, std::span<const Edge> edges) {
  Matrix incidence = Matrix::Zero(std::ssize(edges), nodes);
  for (Index row = 0; row < incidence.rows(); ++row) {
    incidence(row, edges[row].tail) = -1;
    incidence(row, edges[row].head) = 1;
  }
  return incidence;
}

Matrix laplacianMatrix(const Graph& graph) { return degreeMatrix(graph) - adjacencyMatrix(graph); }

}  // namespace converge::spectra
