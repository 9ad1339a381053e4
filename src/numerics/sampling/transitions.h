#pragma once

#include <cstddef>
#include <vector>

#include "numerics/random/generator.h"
#include "numerics/sampling/target.h"

// Each function makes one transition that leaves exp(−E/T) unchanged, and allocates nothing.

namespace converge::sampling {

struct Walker {
  Position position;
  double energy = 0;
};

struct Tuning {
  double temperature = 1;
  double stepSize = 1;
};

// The latest proposal and its fate, and the room in which it was worked out.
struct Move {
  Move(std::size_t dimension, std::size_t mostLeapfrogSteps);

  Position from;
  Position proposal;
  bool accepted = false;
  // The leapfrog integrator lost the energy altogether.
  bool divergent = false;
  // The first `leapfrogSteps` places of the trajectory are those that were visited.
  std::vector<Position> trajectory;
  std::size_t leapfrogSteps = 0;

  Position momentum;
  Position slope;
};

using Transition = void (*)(const Target&, Tuning, Walker&, Move&, Random&);

// A Gaussian step in a random direction.
void metropolisTransition(const Target& target, Tuning tuning, Walker& walker, Move& move,
                          Random& random);

// MALA: the Gaussian step drifts downhill.
void langevinTransition(const Target& target, Tuning tuning, Walker& walker, Move& move,
                        Random& random);

// HMC: a random kick, then from half to all of the leapfrog steps that the move has room for.
void hamiltonianTransition(const Target& target, Tuning tuning, Walker& walker, Move& move,
                           Random& random);

// Parallel tempering's exchange of two walkers. Returns whether they changed places.
bool swapTransition(Walker& cold, double coldTemperature, Walker& hot, double hotTemperature,
                    Random& random);

}  // namespace converge::sampling
