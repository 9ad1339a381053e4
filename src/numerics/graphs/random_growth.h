#pragma once

#include <utility>
#include <vector>

#include "numerics/graphs/disjoint_sets.h"
#include "numerics/graphs/graph.h"
#include "numerics/random/generator.h"

namespace converge::components {

// The Erdős–Rényi graph G(N, p) as its mean degree λ = p(N − 1) rises. Every pair of nodes is hit
// by a Poisson process of rate 1 and is an edge from its first hit, so at time t the pairs are
// independent edges with p = 1 − exp(−t). Time is linear in the edges, and memory in the nodes.
class GrowingGraph {
 public:
  // There are two nodes or more.
  GrowingGraph(int nodes, Random random);

  // Returns the number of hits, and lists them if asked to; a pair may be hit again. From
  // λ = N − 1 on, the graph is complete.
  int growTo(double meanDegree, LinkList* hits = nullptr);

  // The share of the nodes that is in the largest component.
  double largestFraction() const { return static_cast<double>(largest_) / nodes_; }
  // The mean size of the component of a node outside the largest; NaN if there is none.
  double meanSmallSize() const;
  // Entry s − 1 is the share of the nodes that is in components of s nodes.
  std::vector<double> sharesBySize(int sizes) const;

 private:
  double waitingTime();
  std::pair<int, int> randomPair();
  void link(int a, int b);

  int nodes_;
  Random random_;
  DisjointSets sets_;
  double nextHit_;
  int largest_ = 1;
  double squaredSizes_;
};

// The rest hold as N → ∞.

// The largest solution of ρ = 1 − exp(−λρ).
double giantFraction(double meanDegree);
// 1 / (1 − λ(1 − ρ))
double meanSmallSize(double meanDegree);
// Borel's law: a node is in a component of s nodes with probability exp(−λs) (λs)ˢ⁻¹ / s!.
double shareInSize(double meanDegree, int size);

}  // namespace converge::components
