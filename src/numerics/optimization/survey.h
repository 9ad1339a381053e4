#pragma once

#include <vector>

#include "numerics/optimization/objective.h"

// Finding out about an objective of which nothing is known. No search can promise every minimum.

namespace converge::optimization {

// Where going downhill leads.
struct Rest {
  enum class Kind {
    Minimum,
    Edge,     // of the domain
    Pole,     // it falls ever more steeply into one point
    Plateau,  // the ground is level all round
    Falling,  // it was still going down when the search gave up
  };
  Vector w;
  double value = 0;
  Kind kind = Kind::Falling;
};

// From a point where f is finite, by a Newton's method that only ever goes down.
Rest settle(const Objective& f, Vector w);

// Positive, for logarithms, and off the lines of symmetry, where saddles lie.
Vector usualStart(Index dimension);

// Places where f is finite, the same on every call: the usual start, some near the origin, then
// ever more scattered ones. Their coordinates are often near plus or minus one of the hints.
std::vector<Vector> seedPoints(const Objective& f, Index dimension,
                               const std::vector<double>& hints);

// Adds a rest to a list that is sorted lowest first, unless it is there already.
void addRest(std::vector<Rest>& rests, Rest rest);

// Whether a loss is, but for rounding, as low as any that the search has met.
bool isLowest(const Facts& facts, double loss);

// The rest of f when one coordinate is held fixed. The others start from those of w.
Rest settleAcross(const Objective& f, const Vector& w, Index fixed);

// The neighbourhood of a rest, as an ellipsoid. For a Gaussian, its widths are the deviations.
struct Basin {
  // Each width is how far one must go along a principal direction for f to rise so much.
  Basin(const Objective& f, const Rest& rest, double rise);

  double logVolume() const { return widths.array().log().sum(); }
  double reachAlong(Index axis) const {
    return directions.row(axis).cwiseProduct(widths.transpose()).norm();
  }
  double squaredDistance(const Vector& w) const;

  Vector centre;
  Matrix directions;
  // Infinite where f never rises so much.
  Vector widths;
};

}  // namespace converge::optimization
