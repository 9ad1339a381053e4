#pragma once

#include <vector>

#include "numerics/random/generator.h"
#include "numerics/statistics/running_moments.h"

namespace converge::information {

// The event that a coin's share of heads is at a threshold, or still further from its bias.
struct LargeDeviation {
  double bias = 0.5;
  double threshold = 0.7;

  bool isUpward() const { return threshold >= bias; }
  // The number of heads nearest the bias that counts.
  int edge(int tosses) const;
  bool happens(int heads, int tosses) const;
  double probability(int tosses) const;
  // The divergence of the threshold from the bias.
  double rate() const;
  // Chernoff's: exp(−tosses × rate).
  double bound(int tosses) const;
};

// Estimates its probability for every length up to `tosses`. The coin that is tossed may have
// another bias, and each sequence is then weighted by how much likelier the true coin makes it.
class DeviationSampler {
 public:
  DeviationSampler(const LargeDeviation& event, int tosses, double tossedBias);

  // Tosses one sequence and returns its number of heads.
  int step(Random& random);
  double estimate(int tosses) const;
  double error(int tosses) const;

 private:
  LargeDeviation event_;
  double tossedBias_;
  // In units of the bound, so that their squares do not underflow.
  std::vector<RunningMoments> weights_;
};

}  // namespace converge::information
