#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "numerics/sampling/marginal.h"
#include "numerics/statistics/autocorrelation.h"
#include "numerics/statistics/chain_moments.h"
#include "numerics/statistics/histogram.h"
#include "numerics/statistics/thinned_draws.h"

namespace converge::sampling {

// Both cover the whole run. A quick look keeps few enough draws to be taken for every picture.
enum class Effort { Quick, Thorough };

struct Estimate {
  double mean = NAN;
  double deviation = NAN;
  double mcse = NAN;
  // What the error of the mean would be if the draws were independent.
  double naiveError = NAN;
  RankDiagnostics diagnostics;

  // The number of successive draws that are worth one independent draw.
  double autocorrelationTime() const { return std::pow(mcse / naiveError, 2); }
};

// Gathers the draws of one quantity from several chains, in memory that is set aside at the start.
class Estimator {
 public:
  struct Milestone {
    double draws;
    double mean;
  };

  // The autocorrelation costs more than all the rest, and this many draws settle its picture.
  static constexpr double kMostAutocorrelated = 500'000;

  // The histogram covers the window.
  Estimator(std::size_t chains, const Grid& window);

  // The next draw of every chain.
  void add(std::span<const double> draws);

  Estimate estimate(Effort effort) const;
  // A quick look at one chain alone, without diagnostics.
  Estimate estimateOfChain(std::size_t chain) const;
  // By how many of its standard errors the spread about the exact mean misses the exact variance.
  double varianceMiss(const Marginal& exact) const;

  // Those from which a thorough estimate is made.
  const ThinnedDraws& draws() const { return thorough_; }
  const Histogram& histogram() const { return histogram_; }
  std::vector<double> autocorrelation() const { return autocorrelation_.values(); }
  // The running mean, at counts that are evenly spaced on a logarithmic axis.
  const std::vector<Milestone>& milestones() const { return milestones_; }

 private:
  ChainMoments moments_;
  ThinnedDraws quick_;
  ThinnedDraws thorough_;
  Histogram histogram_;
  RunningAutocorrelation autocorrelation_;
  std::vector<Milestone> milestones_;
};

}  // namespace converge::sampling
