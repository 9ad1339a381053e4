#pragma once

#include <array>
#include <vector>

#include "numerics/lattice/ising_chain.h"
#include "numerics/walks/estimate.h"

namespace converge::lattice {

// Its error is NaN where there are too few sweeps, or nothing has varied.
using walks::Estimate;

// Averages over the sweeps of one chain, for one spin, in bounded memory. Sweeps are gathered in
// blocks, and the errors allow for the correlation that remains between those, and for their skew.
class ThermalAverages {
 public:
  void add(const IsingChain& chain);

  int count() const { return count_; }
  // ⟨|m|⟩
  Estimate magnetization() const { return meanOf(kMagnetization); }
  Estimate signedMagnetization() const { return meanOf(kSigned); }
  Estimate energy() const { return meanOf(kEnergy); }
  // N (⟨m²⟩ − ⟨|m|⟩²) / T
  Estimate susceptibility() const { return varianceOf(kMagnetization, sites_ / temperature_); }
  // N (⟨e²⟩ − ⟨e⟩²) / T²
  Estimate heatCapacity() const {
    return varianceOf(kEnergy, sites_ / (temperature_ * temperature_));
  }
  // The integrated τ of |m|, in sweeps: ½ for independent ones, and 2τ sweeps are worth one.
  double correlationTime() const;

 private:
  // A quantity is followed by its square.
  enum Column : int { kMagnetization = 0, kEnergy = 2, kSigned = 4, kColumns };
  using Sums = std::array<double, kColumns>;

  Estimate meanOf(Column column) const;
  Estimate varianceOf(Column column, double scale) const;
  // Of a weighted sum of the columns.
  std::vector<double> blockMeans(const Sums& weights) const;

  // Sums are of the differences from the first sweep, so that small variances keep their digits.
  Sums origin_{}, total_{}, open_{};
  std::vector<Sums> blocks_;
  int blockLength_ = 1;
  int count_ = 0;
  double sites_ = 1;
  double temperature_ = 1;
};

}  // namespace converge::lattice
