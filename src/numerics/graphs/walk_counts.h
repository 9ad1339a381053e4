#pragma once

#include <vector>

#include "numerics/counting/big_integer.h"
#include "numerics/graphs/graph.h"

namespace converge::spectra {

// A count for each node.
using Counts = std::vector<BigInteger>;

// Ax, exactly. If x counts the walks that end at each node, Ax counts those one edge longer.
inline Counts oneEdgeLonger(const Graph& graph, const Counts& walks) {
  Counts longer(walks.size());
  for (Node node = 0; node < graph.size(); ++node) {
    for (const Node neighbour : graph.out.of(node)) longer[node] += walks[neighbour];
  }
  return longer;
}

}  // namespace converge::spectra
