#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "numerics/graphs/graph.h"
#include "numerics/random/generator.h"

namespace converge {

// The Markov chain whose transition matrix is the Google matrix. Its share of visits to each node
// tends to that node's PageRank.
class RandomSurfer {
 public:
  struct Move {
    Node from = 0;
    Node to = 0;
    bool jumped = false;
  };

  struct Distance {
    double actual = 0;  // Σ |share of visits − score|
    // If the visits were independent, the mean distance would tend to this over √moves.
    double scale = 0;
  };

  // Starts at a random node, which is not counted as a visit.
  RandomSurfer(std::shared_ptr<const Graph> graph, const Random& random);

  void move(double epsilon);
  void forgetVisits();

  const Move& lastMove() const { return last_; }
  std::int64_t moves() const { return moves_; }
  // NaN before the first move.
  double share(Node node) const { return visits_[node] / static_cast<double>(moves_); }
  Distance distanceFrom(std::span<const double> scores) const;

 private:
  Node followLink(Node from);

  std::shared_ptr<const Graph> graph_;
  Random random_;
  Move last_;
  std::vector<std::uint32_t> visits_;
  std::int64_t moves_ = 0;
};

}  // namespace converge
