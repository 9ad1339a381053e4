#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "numerics/sampling/transitions.h"

namespace converge::sampling {

// Many Metropolis chains, tuned to move side by side. Each makes exactly the moves that
// metropolisTransition would make with its stream.
class MetropolisChains {
 public:
  MetropolisChains(const Target& target, const std::vector<Position>& starts,
                   const std::vector<Random>& streams);

  // Adds 1 to the count of each chain that went somewhere. Returns how many proposals it accepted.
  int step(const Target& target, Tuning tuning, std::span<std::int64_t> moves);

  // One chain's after another.
  std::span<const double> positions() const { return positions_; }
  Walker walker(std::size_t chain) const;
  Move move(std::size_t chain) const;

 private:
  struct State {
    Random random;
    double energy = 0;
    // The random bits that decide the latest proposal, and its fate.
    std::uint64_t lot = 0;
    bool accepted = false;
  };

  // A kDimension of 0 stands for any.
  template <std::size_t kDimension>
  void propose(double stepSize);
  template <std::size_t kDimension>
  int decide(double temperature, std::span<std::int64_t> moves);
  Position of(std::size_t chain, const std::vector<double>& places) const;

  std::size_t dimension_;
  std::vector<State> states_;
  std::vector<double> positions_, from_, proposals_;
  std::vector<double> proposedEnergies_;
};

}  // namespace converge::sampling
