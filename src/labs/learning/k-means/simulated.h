#pragma once

#include <string>

#include "data/table.h"

namespace converge::kmeans {

// Points in the plane, with the group that each was drawn from. They are the same for every seed,
// so that a new seed changes only the start.
SharedTable simulatedTable(const std::string& dataset);

}  // namespace converge::kmeans
