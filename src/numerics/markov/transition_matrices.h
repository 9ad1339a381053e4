#pragma once

#include <vector>

#include "numerics/linear_algebra/matrix.h"

// Throughout, T(a, b) is the chance of going from b to a: columns sum to 1, and π ← Tπ.

namespace converge::markov {

struct Move {
  int right = 0;
  int up = 0;
  double chance = 0;
};

// Squares are numbered row by row from the bottom left. A move off the board is a step in place.
Matrix boardWalk(int side, const std::vector<Move>& moves);

// Proposals for Metropolis: one state to the left or right, or any other state.
Matrix neighbourProposals(Index states);
Matrix uniformProposals(Index states);

// Accepts each of the symmetric proposals with the chance min(1, exp(−ΔE/T)), and otherwise stays.
Matrix metropolis(const Matrix& proposals, const Vector& energies, double temperature);

Vector boltzmann(const Vector& energies, double temperature);

// The chain that draws again until it moves. This changes the stationary distribution.
Matrix withoutStaying(Matrix transitions);

}  // namespace converge::markov
