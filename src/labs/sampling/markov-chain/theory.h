#pragma once

#include "labs/sampling/markov-chain/model.h"
#include "numerics/markov/long_run.h"

namespace converge::markov {

// All that follows from the matrix and the start, without running the chain.
struct Theory {
  explicit Theory(Model given);

  // |λ₂|
  double secondModulus() const;
  // −1/ln|λ₂|; NaN if the start is never forgotten, or λ₂ is within rounding of 1.
  double tau() const;
  // Whether the start decides which closed class the walker ends in.
  bool endsInOneClass() const { return variances.size() > 0; }
  // What the walker's histogram ought to become.
  const Vector& goal() const { return model.target.size() > 0 ? model.target : limit; }
  bool missesTarget() const { return distanceBetween(goal(), limit) > 1e-9; }

  Model model;
  Structure structure;
  // The long-run average of π from this start.
  Vector limit;
  // Whether the stationary distribution of every closed class is in detailed balance.
  bool balanced = true;
  Eigenvalues spectrum;
  // About as many steps as a walker's averages remember.
  double memory = 1;
  // t times the variance of the share of time in each state, and then of the mean energy.
  Vector variances;
};

}  // namespace converge::markov
