#include "labs/phase-transitions/percolation/scene.h"

namespace converge::percolation {

void Tally::add(const lattice::PercolationOutcome& outcome) {
  if (outcome.spans) ++census.spanning;
  census.largest.add(outcome.largest);
  census.largestSpread.add(outcome.largest);
  for (std::size_t octave = 0; octave < census.clusters.size(); ++octave) {
    census.clusters[octave].add(static_cast<double>(outcome.clustersByOctave[octave]) /
                                (size * size));
  }
  threshold.add((outcome.spanningLevel - 0.5) / kLevels);
  ++firstCrossings[outcome.spanningLevel];
  for (int level = 0; level <= kLevels; ++level) {
    largestSums[level] += outcome.largestByLevel[level];
  }
}

Numbers Tally::spanningCurve() const {
  Numbers curve;
  double crossed = 0;
  for (const int count : firstCrossings) {
    crossed += count;
    curve.push_back(crossed / static_cast<double>(threshold.count()));
  }
  return curve;
}

Numbers Tally::largestCurve() const {
  Numbers curve;
  for (const double sum : largestSums) {
    curve.push_back(sum / static_cast<double>(threshold.count()));
  }
  return curve;
}

}  // namespace converge::percolation
