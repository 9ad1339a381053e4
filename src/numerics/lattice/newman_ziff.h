#pragma once

#include <array>
#include <vector>

#include "numerics/lattice/site_clusters.h"
#include "numerics/random/generator.h"

namespace converge::lattice {

// What one random grid does at every p, and in more detail at one chosen p.
struct PercolationOutcome {
  // The curve has a point at each p = k / kLevels.
  static constexpr int kLevels = 500;

  // The share of all sites that is in the largest cluster.
  std::array<double, kLevels + 1> largestByLevel{};
  // The first k at which the grid is crossed.
  int spanningLevel = 0;

  bool spans = false;
  double largest = 0;
  // Entry k counts the clusters with from 2ᵏ to 2ᵏ⁺¹ − 1 sites.
  std::array<int, 32> clustersByOctave{};
};

// Newman and Ziff's method: each site draws a number u and is occupied once p is above it, so one
// pass over the sites in rising order of u serves every p. They are sorted only into bins, between
// the values of p that are wanted. Time and memory are linear in the sites.
class NewmanZiff {
 public:
  NewmanZiff(int size, Touching touching, double chosenP, Random random);

  // About the work of occupying so many sites.
  static constexpr int kSlice = 1 << 16;
  // Does a slice, and says whether the outcome is complete.
  bool advance();
  const PercolationOutcome& outcome() const { return outcome_; }

 private:
  static constexpr int kBins = PercolationOutcome::kLevels + 1;

  int fillBin();
  void takeCensus();

  SiteClusters clusters_;
  double chosenP_;
  // The level's bin is split at the chosen p, and this is the lower part.
  int chosenBin_;
  Random random_;
  // The sites that are still to be occupied.
  std::vector<std::vector<int>> bins_;
  int drawnSites_ = 0;
  int filledBins_ = 0;
  PercolationOutcome outcome_;
};

}  // namespace converge::lattice
