#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace converge {

// One series for each chain, all of the same length.
using ChainDraws = std::vector<std::vector<double>>;

// For each lag t below the length n: Σᵢ (xᵢ − x̄)(xᵢ₊ₜ − x̄) / n, averaged over the chains, each
// about its own mean.
std::vector<double> meanAutocovariance(const ChainDraws& chains);

// The first lags of the autocorrelation of chains too long to store. It sums raw products, so the
// mean of the draws must not be many orders of magnitude above their spread.
class RunningAutocorrelation {
 public:
  RunningAutocorrelation(std::size_t chains, std::size_t maxLag);

  // The next draw of every chain.
  void add(std::span<const double> draws);

  // From lag 0, about the mean of all chains, as far as half the length. Empty without spread.
  std::vector<double> values() const;

 private:
  std::size_t lags_;
  // For each chain, a ring of its latest draws, newest first. It is written twice in a row, so
  // that it can be read from any start without wrapping.
  ChainDraws recent_;
  std::size_t newest_ = 0;
  std::int64_t length_ = 0;
  // Over all chains: Σ xᵢxᵢ₊ₜ for each lag, and the sum of each of the first draws.
  std::vector<double> products_;
  std::vector<double> firstSums_;
  double sum_ = 0;
};

}  // namespace converge
