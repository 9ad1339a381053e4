#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "lab/lab.h"
#include "numerics/lattice/newman_ziff.h"
#include "numerics/statistics/histogram.h"
#include "numerics/statistics/running_moments.h"

namespace converge::percolation {

inline constexpr int kLevels = lattice::PercolationOutcome::kLevels;

// Over the grids since p last changed.
struct Census {
  int spanning = 0;
  RunningMoments largest;
  // The last bin is for a cluster that fills the grid.
  Histogram largestSpread{0, 33.0 / 32, 33};
  // Clusters for each site, by octave of their size.
  std::array<RunningMoments, 21> clusters;

  int grids() const { return static_cast<int>(largest.count()); }
};

// What the grids of one size have shown.
struct Tally {
  int size = 0;
  Census census;
  // The p at which a grid is first crossed.
  RunningMoments threshold;
  std::array<int, kLevels + 1> firstCrossings{};
  std::array<double, kLevels + 1> largestSums{};

  void add(const lattice::PercolationOutcome& outcome);
  // At p = 0, 1/kLevels … 1.
  Numbers spanningCurve() const;
  Numbers largestCurve() const;
};

// The one grid that is drawn. Its sites keep their random numbers, so its clusters grow with p.
struct Specimen {
  // The spanning clusters, or else the largest, and the rest.
  Image leading, others;
  bool spans = false;
};

struct Scene {
  std::uint32_t seed = 1;
  lattice::Touching touching = lattice::Touching::Sides;
  double p = 0;
  // By rising size, and the last is the student's.
  std::vector<Tally> tallies;

  const Tally& own() const { return tallies.back(); }
};

// Finite-size scaling, with the scaling function taken as a normal distribution function.
double predictedSpanning(double p, int size);

Specimen specimenOf(const Scene& scene);
Report reportOf(const Scene& scene);
std::vector<ResultTable> tablesOf(const Scene& scene);
std::vector<Figure> figuresOf(const Scene& scene, const Specimen& specimen);
std::unique_ptr<Lab> start(const Inputs& inputs);

}  // namespace converge::percolation
