#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "numerics/kernels/pairs.h"
#include "numerics/statistics/chain_diagnostics.h"

namespace converge {

// The draws of several chains in bounded memory. They are grouped in blocks of `stride` steps, of
// which the first draw and the mean are kept. When the store fills, neighbouring blocks merge.
class ThinnedDraws {
 public:
  // The capacity counts the draws of all chains together.
  ThinnedDraws(std::size_t chains, std::size_t capacity);

  // The next draw of every chain.
  void add(std::span<const double> draws) {
    if (openLength_ == 0) openBlock(draws);
    double* const sums = openSums_.data();
    std::size_t chain = 0;
    for (; chain + 1 < draws.size(); chain += 2) {
      kernels::store(sums + chain, kernels::load(sums + chain) + kernels::load(&draws[chain]));
    }
    if (chain < draws.size()) sums[chain] += draws[chain];
    if (++openLength_ == stride_) closeBlock();
  }

  std::int64_t stride() const { return stride_; }
  // Draws 0, stride, 2·stride … of each chain.
  const ChainDraws& kept() const { return kept_; }

  // The errors of the mean of every draw that was added, kept or not: the block means vary just as
  // it does. Until the store thins, these and the diagnostics are those of the draws themselves.
  double mcse() const;
  double mcseOfChain(std::size_t chain) const;
  // Those of the kept draws. The bulk ESS is credited with what the other draws add to the
  // precision of the mean; the tail ESS is not, and so errs on the low side.
  RankDiagnostics diagnostics() const;

 private:
  void openBlock(std::span<const double> draws);
  void closeBlock();
  void mergeBlocks();
  double mcseFromBlocks(const ChainDraws& means) const;

  std::size_t mostBlocks_;
  std::int64_t stride_ = 1;
  ChainDraws kept_;
  // Of the complete blocks.
  ChainDraws means_;
  std::vector<double> openSums_;
  std::int64_t openLength_ = 0;
};

}  // namespace converge
