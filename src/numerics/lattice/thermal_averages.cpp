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

double plainError(const std::vector<double>& means) {
  return means.size() < kFewestBlocks ? NAN : mcseOfMean({means});
}

// A run that meets too few of the rare excursions has both its mean and its scatter too small.
// Edgeworth's expansion then asks for a factor 1 + γ² + 2/n at 95 %, where γ is the skewness of the
// mean of n samples. Those same runs understate γ and overstate n, so the coefficients here are
// larger: they are set by the coverage over thousands of runs on small lattices.
double errorOf(const std::vector<double>& means) {
  const double error = plainError(means);
  const auto count = static_cast<double>(means.size());
  const double mean = std::reduce(means.begin(), means.end()) / count;
  double second = 0;
  double third = 0;
  for (const double value : means) {
    const double offset = (value - mean) / error;
    second += offset * offset / count;
    third += offset * offset * offset / count;
  }
  // In units of the error, the second moment is n.
  const double skewness = third / (second * second);
  // The expansion means nothing where it is large.
  return error * std::min(2.0, 1 + 3 * skewness * skewness + 3 / second);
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

std::vector<double> ThermalAverages::blockMeans(const Sums& weights) const {
  std::vector<double> means;
  means.reserve(blocks_.size());
  for (const Sums& block : blocks_) {
    means.push_back(std::inner_product(block.begin(), block.end(), weights.begin(), 0.0) /
                    blockLength_);
  }
  return means;
}

Estimate ThermalAverages::meanOf(Column column) const {
  if (count_ == 0) return {};
  Sums weights{};
  weights[column] = 1;
  return {origin_[column] + total_[column] / count_, errorOf(blockMeans(weights))};
}

// To first order, ⟨x²⟩ − ⟨x⟩² varies as the mean of x² − 2⟨x⟩x does.
Estimate ThermalAverages::varianceOf(Column column, double scale) const {
  if (count_ < 2) return {};
  const double mean = total_[column] / count_;
  Sums weights{};
  weights[column] = -2 * mean;
  weights[column + 1] = 1;
  return {scale * (total_[column + 1] / count_ - mean * mean),
          scale * errorOf(blockMeans(weights))};
}

double ThermalAverages::correlationTime() const {
  const double mean = total_[kMagnetization] / count_;
  const double variance = total_[kMagnetization + 1] / count_ - mean * mean;
  Sums weights{};
  weights[kMagnetization] = 1;
  return count_ * std::pow(plainError(blockMeans(weights)), 2) / (2 * variance);
}

}  // namespace converge::lattice
