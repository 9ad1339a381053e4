#include "numerics/sampling/chain_set.h"

#include <algorithm>
#include <utility>

namespace converge::sampling {

void Tally::clear() {
  std::ranges::fill(moves, 0);
  *this = {.moves = std::move(moves)};
}

ChainSet::ChainSet(const Target& target, const ChainDesign& design,
                   const std::vector<Position>& starts, const std::vector<Random>& streams)
    : size_(starts.size()) {
  if (design.transition == metropolisTransition && design.rungs == 1) {
    metropolis_.emplace(target, starts, streams);
    return;
  }
  for (std::size_t i = 0; i < size_; ++i) {
    chains_.emplace_back(target, design, starts[i], streams[i]);
    positions_.insert(positions_.end(), starts[i].begin(), starts[i].end());
  }
}

void ChainSet::step(const Target& target, std::span<const Tuning> ladder, Tally& tally) {
  ++tally.steps;
  if (metropolis_) tally.accepted += metropolis_->step(target, ladder.front(), tally.moves);
  auto position = positions_.begin();
  for (std::size_t i = 0; i < chains_.size(); ++i) {
    Chain& chain = chains_[i];
    chain.step(target, ladder);
    position = std::ranges::copy(chain.position(), position).out;
    const auto& move = chain.move();
    tally.moves[i] += move.accepted && move.proposal != move.from;
    tally.accepted += move.accepted;
    tally.divergences += move.divergent;
    tally.swapsOffered += chain.swapsOffered();
    tally.swapsAccepted += chain.swapsAccepted();
  }
}

std::vector<Walker> ChainSet::walkers(std::size_t chain) const {
  return metropolis_ ? std::vector{metropolis_->walker(chain)} : chains_[chain].walkers();
}

Move ChainSet::move(std::size_t chain) const {
  return metropolis_ ? metropolis_->move(chain) : chains_[chain].move();
}

}  // namespace converge::sampling
