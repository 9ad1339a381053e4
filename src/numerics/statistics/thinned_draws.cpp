#include "numerics/statistics/thinned_draws.h"

#include <utility>

namespace converge {

ThinnedDraws::ThinnedDraws(std::size_t chains, std::size_t capacity)
    : mostBlocks_(capacity / chains / 2 * 2), kept_(chains), means_(chains), openSums_(chains) {
  for (auto& series : kept_) series.reserve(mostBlocks_);
  for (auto& series : means_) series.reserve(mostBlocks_);
}

void ThinnedDraws::openBlock(std::span<const double> draws) {
  if (means_.front().size() == mostBlocks_) mergeBlocks();
  for (std::size_t chain = 0; chain < draws.size(); ++chain) kept_[chain].push_back(draws[chain]);
}

void ThinnedDraws::closeBlock() {
  for (std::size_t chain = 0; chain < means_.size(); ++chain) {
    means_[chain].push_back(std::exchange(openSums_[chain], 0) / static_cast<double>(stride_));
  }
  openLength_ = 0;
}

void ThinnedDraws::mergeBlocks() {
  const std::size_t blocks = mostBlocks_ / 2;
  for (std::size_t chain = 0; chain < kept_.size(); ++chain) {
    auto& kept = kept_[chain];
    auto& means = means_[chain];
    for (std::size_t i = 0; i < blocks; ++i) {
      kept[i] = kept[2 * i];
      means[i] = (means[2 * i] + means[2 * i + 1]) / 2;
    }
    kept.resize(blocks);
    means.resize(blocks);
  }
  stride_ *= 2;
}

double ThinnedDraws::mcseFromBlocks(const ChainDraws& means) const {
  const double inBlocks = static_cast<double>(stride_) * static_cast<double>(means.front().size());
  return mcseOfMean(means) * std::sqrt(inBlocks / (inBlocks + static_cast<double>(openLength_)));
}

double ThinnedDraws::mcse() const { return mcseFromBlocks(means_); }

double ThinnedDraws::mcseOfChain(std::size_t chain) const {
  return mcseFromBlocks({means_[chain]});
}

RankDiagnostics ThinnedDraws::diagnostics() const {
  auto result = rankDiagnostics(kept_);
  if (stride_ > 1) result.bulkEss *= std::pow(mcseOfMean(kept_) / mcse(), 2);
  return result;
}

}  // namespace converge
