#include "numerics/lattice/thermal_averages.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "numerics/statistics/chain_diagnostics.h"

namespace converge::lattice {
namespace {

constexpr std::size_t kMostBlocks = 256;
constexpr std::size_t kFewestBlocks = 16;

template <class Sums>
Sums added(Sums a, const Sums& b) {
  std::ranges::transform(a, b, a.begin(), std::plus{});
  return a;
}

}  // namespace

void ThermalAverages::add(const IsingChain& chain) {
  const double magnetization = chain.magnetization();
  const double energy = chain.energy();
  if (count_ == 0) {
    origin_ = {std::abs(magnetization), 0, energy, 0, magnetization};
    sites_ = chain.spins().sites();
    temperature_ = chain.conditions().temperature;
  }
  const double m = std::abs(magnetization) - origin_[kMagnetization];
  const double e = energy - origin_[kEnergy];
  const Sums sweep = {m, m * m, e, e * e, magnetization - origin_[kSigned]};
  total_ = added(total_, sweep);
  open_ = added(open_, sweep);
  if (++count_ % blockLength_ != 0) return;

  blocks_.push_back(std::exchange(open_, {}));
  if (blocks_.size() < kMostBlocks) return;
  for (std::size_t i = 0; i < kMostBlocks / 2; ++i) {
    blocks_[i] = added(blocks_[2 * i], blocks_[2 * i + 1]);
  }
  blocks_.resize(kMostBlocks / 2);
  blockLength_ *= 2;
}

// Of the mean of a weighted sum of the columns.
double ThermalAverages::errorOf(const Sums& weights) const {
  if (blocks_.size() < kFewestBlocks) return NAN;
  ChainDraws means(1);
  for (const Sums& block : blocks_) {
    means[0].push_back(std::inner_product(block.begin(), block.end(), weights.begin(), 0.0) /
                       blockLength_);
  }
  return mcseOfMean(means);
}

Estimate ThermalAverages::meanOf(Column column) const {
  if (count_ == 0) return {};
  Sums weights{};
  weights[column] = 1;
  return {origin_[column] + total_[column] / count_, errorOf(weights)};
}

// To first order, ⟨x²⟩ − ⟨x⟩² varies as the mean of x² − 2⟨x⟩x does.
Estimate ThermalAverages::varianceOf(Column column, double scale) const {
  if (count_ < 2) return {};
  const double mean = total_[column] / count_;
  Sums weights{};
  weights[column] = -2 * mean;
  weights[column + 1] = 1;
  return {scale * (total_[column + 1] / count_ - mean * mean), scale * errorOf(weights)};
}

double ThermalAverages::correlationTime() const {
  const double mean = total_[kMagnetization] / count_;
  const double variance = total_[kMagnetization + 1] / count_ - mean * mean;
  return count_ * std::pow(magnetization().error, 2) / (2 * variance);
}

}  // namespace converge::lattice
