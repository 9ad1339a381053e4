#pragma once

#include <cstdint>

#include "lab/marks.h"

namespace converge {

// Places in a list of rows, rising.
struct HoldoutSplit {
  Indices training;
  Indices heldOut;
};

// Sets aside, at random, the same share of each class, but never the last row of one. Without
// classes, give a zero for each row. A larger fraction holds out nearly the same rows, and more.
HoldoutSplit splitRows(const Indices& classOfRow, double fraction, std::uint32_t seed);

}  // namespace converge
