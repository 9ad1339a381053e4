#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "numerics/graphs/graph.h"

namespace converge::spectra {

// What searching a simple graph tells about it.
struct Anatomy {
  static constexpr std::size_t kMostListedTriangles = 200;

  explicit Anatomy(const Graph& graph);

  bool bipartite() const { return oddCycle.empty(); }

  std::uint32_t components = 0;
  // Of each node, from 0.
  std::vector<std::uint32_t> component;
  // From the first node of the component. Odd and even are the two sides of a bipartite graph.
  std::vector<std::uint32_t> depth;
  // The nodes, in order, of one cycle of odd length.
  Nodes oddCycle;
  // trace(A³)/6
  std::uint32_t triangles = 0;
  // (A³)ᵢᵢ/2
  std::vector<std::uint32_t> trianglesAt;
  std::vector<std::array<Node, 3>> firstTriangles;
};

inline constexpr std::uint32_t kUnreached = UINT32_MAX;

struct BreadthFirst {
  BreadthFirst(const Graph& graph, Node root);

  Nodes reached;  // nearest first
  std::vector<std::uint32_t> distance;
  Nodes parent;
};

}  // namespace converge::spectra
