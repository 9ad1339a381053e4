#include "numerics/sampling/chain.h"

#include <cmath>

namespace converge::sampling {

Tuning heated(Tuning cold, double hotTemperature, double share) {
  if (hotTemperature <= cold.temperature) return cold;
  const double ratio = std::pow(hotTemperature / cold.temperature, share);
  return {.temperature = cold.temperature * ratio, .stepSize = cold.stepSize * std::sqrt(ratio)};
}

Chain::Chain(const Target& target, const ChainDesign& design, const Position& start, Random random)
    : transition_(design.transition),
      walkers_(design.rungs, {start, target.energy(start)}),
      move_(target.dimension(), design.mostLeapfrogSteps),
      random_(random) {}

void Chain::step(const Target& target, std::span<const Tuning> ladder) {
  // The coldest goes last, so that its move is the one that stays on record.
  for (std::size_t rung = walkers_.size(); rung-- > 0;) {
    transition_(target, ladder[rung], walkers_[rung], move_, random_);
  }
  swapsOffered_ = swapsAccepted_ = 0;
  for (std::size_t rung = firstPair_; rung + 1 < walkers_.size(); rung += 2) {
    ++swapsOffered_;
    swapsAccepted_ += swapTransition(walkers_[rung], ladder[rung].temperature, walkers_[rung + 1],
                                     ladder[rung + 1].temperature, random_);
  }
  // Taking even and odd pairs in turn lets a walker climb the ladder without turning back.
  firstPair_ = 1 - firstPair_;
}

}  // namespace converge::sampling
