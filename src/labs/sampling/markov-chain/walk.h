#pragma once

#include <memory>

#include "lab/history.h"
#include "labs/sampling/markov-chain/theory.h"
#include "numerics/random/generator.h"

namespace converge::markov {

// Below this, the distance from the limit is mostly rounding.
inline constexpr double kLeastDistance = 1e-11;

// The exact distribution and one walker, step for step.
struct Walk {
  Walk(std::shared_ptr<const Theory> known, std::uint32_t seed);

  void step();

  // The walker's share of time in each state, the start included.
  Vector frequencies() const { return visits / static_cast<double>(steps + 1); }
  // The number of steps from which the error bars hold.
  double stepsForErrors() const;
  // Of a frequency or, past the last state, of the mean energy. NaN where it cannot be given.
  double errorOf(Index observable) const;
  double distance() const { return distanceBetween(distribution, theory->limit); }
  double measuredTau() const;

  std::shared_ptr<const Theory> theory;
  std::int64_t steps = 0;
  Vector distribution;
  Index walker;
  Vector visits;
  Random random;
  // Of π from its limit, for as long as that is above kLeastDistance.
  History<double> distances;
  // Of the walker's histogram from the goal, at steps that are evenly spaced on a log axis.
  Line histogramDistances;
};

Report reportOf(const Walk& walk, bool finished);
std::vector<ResultTable> tablesOf(const Walk& walk);
std::vector<Figure> figuresOf(const Walk& walk);

Numbers frequencyErrors(const Walk& walk);

}  // namespace converge::markov
