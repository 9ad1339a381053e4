#include "numerics/sampling/metropolis_chains.h"

#include <wasm_simd128.h>

#include <array>
#include <cmath>
#include <utility>

#include "numerics/random/ziggurat.h"

// Whether a proposal is accepted cannot be foreseen, so no branch depends on it.

namespace converge::sampling {
namespace {

// Decides u < exp(x) for the uniform u that 64 random bits give. The first few bits put log u in
// a narrow bracket, and exp is needed only when x falls inside that too.
class Lottery {
 public:
  Lottery() noexcept {
    constexpr double kMargin = 1e-9;
    for (std::size_t k = 0; k < kBrackets; ++k) {
      brackets_[k] = {std::log(static_cast<double>(k) / kBrackets) - kMargin,
                      std::log(static_cast<double>(k + 1) / kBrackets) + kMargin};
    }
  }

  bool wins(std::uint64_t bits, double x) const {
    const auto [low, high] = brackets_[bits >> (64 - kBits)];
    const bool surely = x > high;
    if (surely != (x > low)) [[unlikely]] {
      return static_cast<double>(bits >> 11) * 0x1p-53 < std::exp(x);
    }
    return surely;
  }

 private:
  static constexpr int kBits = 9;
  static constexpr std::size_t kBrackets = 1 << kBits;

  std::array<std::array<double, 2>, kBrackets> brackets_{};
};

const Lottery kLottery;

}  // namespace

MetropolisChains::MetropolisChains(const Target& target, const std::vector<Position>& starts,
                                   const std::vector<Random>& streams)
    : dimension_(target.dimension()),
      from_(starts.size() * dimension_, NAN),
      proposals_(from_),
      proposedEnergies_(starts.size()) {
  for (const auto& start : starts) {
    positions_.insert(positions_.end(), start.begin(), start.end());
    states_.push_back({streams[states_.size()], target.energy(start)});
  }
}

template <std::size_t kDimension>
void MetropolisChains::propose(double stepSize) {
  const std::size_t dimension = kDimension > 0 ? kDimension : dimension_;
  const double* from = from_.data();
  double* proposal = proposals_.data();
  const Ziggurat& ziggurat = Ziggurat::ready();
  for (State& state : states_) {
    Random random = state.random;
    for (std::size_t i = 0; i < dimension; ++i) {
      *proposal++ = *from++ + stepSize * ziggurat.draw(random);
    }
    state.lot = random.bits();
    state.random = random;
  }
}

template <std::size_t kDimension>
int MetropolisChains::decide(double temperature, std::span<std::int64_t> moves) {
  const double* proposed = proposedEnergies_.data();
  int count = 0;
  for (State& state : states_) {
    state.accepted = kLottery.wins(state.lot, (state.energy - *proposed) / temperature);
    state.energy = wasm_f64x2_extract_lane(
        wasm_v128_bitselect(wasm_v128_load64_zero(proposed), wasm_v128_load64_zero(&state.energy),
                            wasm_i32x4_splat(-static_cast<int>(state.accepted))),
        0);
    count += state.accepted;
    ++proposed;
  }

  const std::size_t dimension = kDimension > 0 ? kDimension : dimension_;
  const double* from = from_.data();
  const double* proposal = proposals_.data();
  double* position = positions_.data();
  std::int64_t* moved = moves.data();
  for (const State& state : states_) {
    const double* const next = state.accepted ? proposal : from;
    if constexpr (kDimension == 2) {
      const v128_t both = wasm_v128_load(next);
      wasm_v128_store(position, both);
      *moved++ += wasm_v128_any_true(wasm_f64x2_ne(both, wasm_v128_load(from)));
    } else {
      int differs = 0;
      for (std::size_t i = 0; i < dimension; ++i) {
        position[i] = next[i];
        differs |= static_cast<int>(std::abs(position[i] - from[i]) > 0);
      }
      *moved++ += differs;
    }
    from += dimension;
    proposal += dimension;
    position += dimension;
  }
  return count;
}

int MetropolisChains::step(const Target& target, Tuning tuning, std::span<std::int64_t> moves) {
  std::swap(from_, positions_);
  const bool plane = dimension_ == 2;
  plane ? propose<2>(tuning.stepSize) : propose<0>(tuning.stepSize);
  target.energies(proposals_, proposedEnergies_);
  return plane ? decide<2>(tuning.temperature, moves) : decide<0>(tuning.temperature, moves);
}

Position MetropolisChains::of(std::size_t chain, const std::vector<double>& places) const {
  const auto place = std::span(places).subspan(chain * dimension_, dimension_);
  return {place.begin(), place.end()};
}

Walker MetropolisChains::walker(std::size_t chain) const {
  return {of(chain, positions_), states_[chain].energy};
}

Move MetropolisChains::move(std::size_t chain) const {
  Move move(dimension_, 0);
  move.from = of(chain, from_);
  move.proposal = of(chain, proposals_);
  move.accepted = states_[chain].accepted;
  return move;
}

}  // namespace converge::sampling
