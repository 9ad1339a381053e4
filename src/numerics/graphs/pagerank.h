#pragma once

#include <memory>
#include <span>
#include <vector>

#include "numerics/graphs/graph.h"

namespace converge {

// The power method on the Google matrix G = (1 − ε) S + ε/n, from equal scores. S[i][j] is the
// share of node j's links that lead to node i, or 1/n if j has no links out.
class PageRank {
 public:
  explicit PageRank(std::shared_ptr<const Graph> graph);

  // A slice of the next step's sums along the links. Returns whether they are all there.
  bool gather();
  // w ← G w. Returns the residual, ‖new w − old w‖₁.
  double step(double epsilon);

  const std::vector<double>& scores() const { return scores_; }
  // The total score of the nodes without links out.
  double danglingScore() const;

 private:
  std::shared_ptr<const Graph> graph_;
  std::vector<double> scores_;
  // What each node sends along a link, and what the first `gathered_` nodes get from them.
  std::vector<double> perLink_;
  std::vector<double> incoming_;
  Node gathered_ = 0;
};

// Σ |a − b|
double totalDifference(std::span<const double> a, std::span<const double> b);

}  // namespace converge
