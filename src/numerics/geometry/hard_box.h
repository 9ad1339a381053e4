#pragma once

#include <vector>

#include "numerics/geometry/point.h"
#include "numerics/random/generator.h"

namespace converge::geometry {

using Centres = std::vector<Point>;

// Hard rods on [0, L], whose y is 0, or hard discs in [0, L]².
struct HardBox {
  int dimensions = 1;
  int count = 2;
  double radius = 0;
  double length = 1;

  // How many stand in a row when they are set out evenly, and the room that leaves to each.
  int perRow() const;
  double gap() const { return length / perRow() - 2 * radius; }
  // The share of the box that is covered.
  double packing() const;
  Centres grid() const;
};

// Rods only. Sorted points in the free length L − 2NR, with the rods then put back between them.
void drawSorted(const HardBox& box, Centres& centres, Random& random);

// Places all at once. Any overlap rejects the whole draw, and false is returned.
bool drawAllAtOnce(const HardBox& box, Centres& centres, Random& random);

// Places each where the earlier ones leave room, which is not uniform. False if one finds none.
bool drawOneByOne(const HardBox& box, Centres& centres, Random& random);

// Metropolis: proposes a move within ± reach for each in turn. Returns the share accepted.
double sweep(const HardBox& box, double reach, Centres& centres, Random& random);

}  // namespace converge::geometry
