#pragma once

#include <vector>

#include "numerics/random/generator.h"

// The unit ball in d dimensions.

namespace converge::geometry {

// π^(d/2) / Γ(d/2 + 1)
double ballVolume(int dimension);
// The share of the volume within `thickness` of the surface.
double shellShare(int dimension, double thickness);
// The density of the angle between two random directions, in radians.
double angleDensity(int dimension, double angle);
// The radius of the ball that fits between the 2^d unit balls centred at (±1, …, ±1).
double innerRadius(int dimension);

// One try of rejection sampling serves every dimension: this draws coordinates from [−1, 1], and
// returns how many of them, up to `most`, still make a point of the ball.
int dimensionsInside(int most, Random& random);

// A Markov chain that is uniform in the ball.
class BallWalker {
 public:
  // It starts on the diagonal, at the typical radius. From the centre, the first coordinates would
  // take all the room, and give it up only slowly.
  explicit BallWalker(int dimension);

  // Proposes a move of each coordinate in turn, and returns the share that was accepted.
  double sweep(Random& random);

  double squaredRadius() const { return squaredRadius_; }
  // The chord of the next higher ball above this place. Its mean is V(d + 1)/V(d).
  double chord() const;
  double cosineWith(const BallWalker& other) const;

 private:
  std::vector<double> place_;
  double squaredRadius_;
};

}  // namespace converge::geometry
