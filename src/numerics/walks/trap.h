#pragma once

#include "numerics/walks/displacements.h"

// A trap shows first in how little the whole track strays from its line: on a spring of rate κ, the
// variance of the places stays at D/κ. Such a spring takes the share κΔt/2 from the square of a
// step, and three times that from the estimate that allows for noise.

namespace converge::walks {

// Along one axis.
struct Spring {
  // κ. Zero, or too small to matter, for a free particle.
  double rate = 0;
  // The shares of D that the plain and the corrected estimate keep.
  double plainShare = 1;
  double correctedShare = 1;
  // s², which the corrected estimate overstates in a trap.
  double noise = NAN;
  // The excess kurtosis of the true places: 0 on a spring, −1.2 in a box and −1 in a disc.
  double kurtosis = NAN;

  // The particle forgets its place within about two steps.
  bool isTooStiff() const { return !(correctedShare > 0.35); }
  // What is left of 2DΔt in the mean square of a step.
  double shareOver(double duration) const;
};

// Solves for D, κ and s² together, from the steps along one axis and their two estimates. Every
// track gets this, since a correction that waited for evidence would leave weak traps biased.
Spring fitSpring(const Displacements& displacements, const PlainDiffusion& plain,
                 const CorrectedDiffusion& corrected);

// The springs of all axes.
struct Trap {
  std::vector<Spring> springs;
  // Of the track.
  double duration = 0;
  // They gather the places in clusters, which can pass for walls.
  bool hasLongGaps = false;

  // A free particle strays so little once in several hundred tracks.
  bool isEvident() const;
  bool isTooStiff() const;
  // The places are spread too evenly for a spring.
  bool hasWalls() const;
  // These two are means over the axes.
  double shareOver(double lag) const;
  double noise() const;
};

}  // namespace converge::walks
