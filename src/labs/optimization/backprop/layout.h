#pragma once

#include <map>
#include <vector>

#include "labs/optimization/backprop/graph.h"

namespace converge::backprop {

// Columns from the inputs on the left to the output at x = 0, one unit apart. A node stands just
// before its first user, and keeps a lane free in each column that it must cross to reach others.
struct GraphLayout {
  explicit GraphLayout(const ComputationGraph& graph);

  // The height of a node, or of its lane, in the column at x.
  double y(std::size_t node, int x) const { return lanes[node].at(x); }
  double y(std::size_t node) const { return y(node, x[node]); }

  std::vector<int> x;
  // Empty for constants, which are not drawn.
  std::vector<std::map<int, double>> lanes;
};

}  // namespace converge::backprop
