#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "numerics/sampling/transitions.h"

namespace converge::sampling {

// The tuning a share of the way up to a hotter temperature, by equal ratios. The step grows as
// √T, like the width of a well. It gives the rungs of a ladder, and run backwards it anneals.
Tuning heated(Tuning cold, double hotTemperature, double share);

struct ChainDesign {
  Transition transition = metropolisTransition;
  // More than one makes it parallel tempering.
  std::size_t rungs = 1;
  std::size_t mostLeapfrogSteps = 0;
};

// A Markov chain with its own random stream: a walker on each rung of a ladder of temperatures,
// of which only the coldest gives draws.
class Chain {
 public:
  Chain(const Target& target, const ChainDesign& design, const Position& start, Random random);

  // Moves every walker, then offers swaps to every other pair of neighbours. The ladder has a
  // tuning for each rung, coldest first.
  void step(const Target& target, std::span<const Tuning> ladder);

  const Position& position() const { return walkers_.front().position; }
  const std::vector<Walker>& walkers() const { return walkers_; }

  // What the latest step did: the move of the coldest walker, and the swaps.
  const Move& move() const { return move_; }
  int swapsOffered() const { return swapsOffered_; }
  int swapsAccepted() const { return swapsAccepted_; }

 private:
  Transition transition_;
  std::vector<Walker> walkers_;
  Move move_;
  Random random_;
  std::size_t firstPair_ = 0;
  int swapsOffered_ = 0;
  int swapsAccepted_ = 0;
};

}  // namespace converge::sampling
