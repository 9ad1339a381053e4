#pragma once

#include "lab/lab.h"
#include "numerics/linear_algebra/matrix.h"

namespace converge::markov {

inline constexpr int kMostStates = 100;

// The chain that the settings describe. T(a, b) is the chance of going from b to a.
struct Model {
  Matrix transitions;
  // What the chain is meant to sample; empty for a matrix that comes without a purpose.
  Vector target;
  // Empty unless it is a Metropolis chain.
  Vector energies;
  // Of the states; empty unless a file names its columns.
  Names names;
  // 0 unless the states are the squares of a board.
  int side = 0;
  bool redraws = false;
  Index start = 0;
  Notices notices;

  Index states() const { return transitions.rows(); }
};

Model modelOf(const Inputs& inputs);

}  // namespace converge::markov
