#pragma once

#include <cstdint>
#include <vector>

#include "numerics/graphs/anatomy.h"

namespace converge::spectra {

// Looks for a relabelling that turns one simple graph into another, by backtracking. A node is
// tried only against nodes of its own kind: those with equally many nodes at each distance and
// equally many triangles, whose neighbours are of the same kinds.
class IsomorphismSearch {
 public:
  enum class Verdict {
    Searching,
    Found,
    Unlike,     // some kind of node is commoner in one graph
    Exhausted,  // every pairing fails
  };

  // The graphs must outlive the search.
  IsomorphismSearch(const Graph& first, const Graph& second);

  // Pairs one more node, or takes the latest pair back.
  void step();

  Verdict verdict() const { return verdict_; }
  // For each node of the first graph, its partner so far, or kUnreached.
  const Nodes& partners() const { return partners_; }
  std::size_t paired() const { return paired_; }
  std::int64_t retreats() const { return retreats_; }

 private:
  void chooseOrder();
  bool fits(Node node, Node candidate) const;

  const Graph* first_;
  const Graph* second_;
  // Of the first graph's nodes, and then the second's.
  std::vector<std::uint32_t> kinds_;
  Nodes order_;
  Nodes partners_;
  std::vector<bool> taken_;
  std::size_t paired_ = 0;
  Node nextCandidate_ = 0;
  std::int64_t retreats_ = 0;
  Verdict verdict_ = Verdict::Searching;
};

}  // namespace converge::spectra
