#pragma once

#include <span>
#include <vector>

#include "numerics/walks/displacements.h"
#include "numerics/walks/trap.h"

namespace converge::walks {

inline constexpr double kAvogadro = 6.02214076e23;

// A sphere in a liquid, in µm, mPa·s and K. Stokes and Einstein give D = RT/(6πηa N_A).
struct Bead {
  double radius = 0;
  double viscosity = 0;
  double temperature = 0;

  // In µm²/s.
  double diffusion() const;
  Estimate avogadro(const Estimate& diffusion) const;
};

struct TrackPoint {
  double time = 0;
  std::array<double, 3> place{};
};

// What a track has that Brownian motion with a steady drift, free or on a spring, has not.
enum class Flaw {
  None,
  LongTimes,  // the law fails over long times only, which leaves D as the short-time value
  ShortTimes,
  Walls,
  NoDiffusion,
  TooShort,  // to tell diffusion from noise
  HeavyTails,
  Coarse,
  UnequalAxes,
};

// Of the measured positions. No camera is without it.
enum class Noise { AllowedFor, Ignored };

struct TrackAnalysis {
  // Without the jumps and the drift.
  Displacements displacements;
  // The points that end a step far too long for the rest: mistakes of tracking.
  std::vector<std::size_t> jumps;
  std::array<double, 3> drift{};
  Estimate correlation;
  Trap trap;
  // These allow for the trap: with the positions taken as exact, and with their noise.
  Estimate plain;
  Estimate corrected;
  // Undefined where D is, unless the axes disagree.
  std::vector<Estimate> byAxis;
  // From steps that are 1, 2, 4 … intervals long.
  std::vector<PlainDiffusion> byLag;
  Flaw flaw = Flaw::None;
  // Undefined where a flaw leaves it without meaning.
  Estimate diffusion;

  // Weaker noise than this shows may still bias the plain estimate by several of its errors.
  bool showsNoise() const { return std::abs(correlation.value) > 2.5 * correlation.error; }
};

// Times must rise strictly.
TrackAnalysis analyseTrack(std::span<const TrackPoint> points, int axes, Noise noise);

}  // namespace converge::walks
