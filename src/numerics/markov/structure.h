#pragma once

#include <vector>

#include "numerics/linear_algebra/matrix.h"

// What follows from which transitions are possible at all. T(a, b) leads from b to a.

namespace converge::markov {

using States = std::vector<Index>;

// States that all lead to one another, and to no others.
struct ClosedClass {
  States states;
  // The greatest common divisor of the lengths of its round trips.
  int period = 1;
};

struct Structure {
  std::vector<ClosedClass> closed;
  // The states that are sooner or later left for good.
  States transient;

  bool irreducible() const { return closed.size() == 1 && transient.empty(); }
  // The least common multiple of the closed classes' periods.
  int period() const;
  // Whether every start tends to the same distribution.
  bool forgetsStart() const { return closed.size() == 1 && period() == 1; }
};

Structure structureOf(const Matrix& transitions);

}  // namespace converge::markov
