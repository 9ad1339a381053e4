#include "numerics/inference/draws.h"

#include <cmath>

namespace converge::inference {
namespace {

// Marsaglia and Tsang's method, for a shape of 1 or more.
double drawGamma(double shape, Random& random) {
  const double d = shape - 1.0 / 3;
  while (true) {
    const double z = random.normal();
    const double root = 1 + z / std::sqrt(9 * d);
    if (root <= 0) continue;
    const double v = root * root * root;
    if (std::log(random.uniform()) < z * z / 2 + d * (1 - v + std::log(v))) return d * v;
  }
}

}  // namespace

double drawChiSquared(double degrees, Random& random) {
  if (degrees >= 2) return 2 * drawGamma(degrees / 2, random);
  const double z = random.normal();
  return degrees * z * z;
}

// The count of uniform numbers below p. Their median follows a beta law and settles half of them.
double drawBinomial(double trials, double probability, Random& random) {
  double successes = 0;
  while (trials > 16) {
    const double rank = std::ceil(trials / 2);
    const double below = drawGamma(rank, random);
    const double median = below / (below + drawGamma(trials + 1 - rank, random));
    if (median < probability) {
      successes += rank;
      trials -= rank;
      probability = (probability - median) / (1 - median);
    } else {
      trials = rank - 1;
      probability /= median;
    }
  }
  for (int trial = 0; trial < trials; ++trial) successes += random.uniform() < probability ? 1 : 0;
  return successes;
}

CountTable drawMultinomial(double trials, const CountTable& probabilities, Random& random) {
  CountTable counts = probabilities;
  double left = probabilities.total();
  for (std::size_t i = 0; i + 1 < counts.cells.size(); ++i) {
    counts.cells[i] = drawBinomial(trials, probabilities.cells[i] / left, random);
    trials -= counts.cells[i];
    left -= probabilities.cells[i];
  }
  counts.cells.back() = trials;
  return counts;
}

}  // namespace converge::inference
