#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "numerics/sampling/chain.h"
#include "numerics/sampling/metropolis_chains.h"

namespace converge::sampling {

// The fates of the proposals over a stretch of steps.
struct Tally {
  std::int64_t steps = 0;
  // By chain: the accepted proposals that went somewhere.
  std::vector<std::int64_t> moves;
  std::int64_t accepted = 0;
  std::int64_t divergences = 0;
  std::int64_t swapsOffered = 0;
  std::int64_t swapsAccepted = 0;

  void clear();
  double acceptanceRate() const { return 1.0 * accepted / steps / moves.size(); }
  double swapRate() const { return 1.0 * swapsAccepted / swapsOffered; }
};

// Independent chains of one design, which step together.
class ChainSet {
 public:
  ChainSet(const Target& target, const ChainDesign& design, const std::vector<Position>& starts,
           const std::vector<Random>& streams);

  // As Chain::step. The tally has a count of moves for each chain.
  void step(const Target& target, std::span<const Tuning> ladder, Tally& tally);

  std::size_t size() const { return size_; }
  // Of the coldest walkers, one chain's after another.
  std::span<const double> positions() const {
    return metropolis_ ? metropolis_->positions() : positions_;
  }
  Position position(std::size_t chain) const { return walkers(chain).front().position; }
  // Coldest first.
  std::vector<Walker> walkers(std::size_t chain) const;
  Move move(std::size_t chain) const;

 private:
  std::size_t size_;
  // Plain Metropolis chains are held here, and any others in the list.
  std::optional<MetropolisChains> metropolis_;
  std::vector<Chain> chains_;
  std::vector<double> positions_;
};

}  // namespace converge::sampling
