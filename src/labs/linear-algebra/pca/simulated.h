#pragma once

#include "lab/lab.h"

namespace converge::pca {

struct Source {
  SharedTable table;
  // For simulated genotypes, where each person lives. The analysis never sees it.
  Numbers east, north;
};

// The student's or the bundled table, or else the simulated one that the settings name.
Source sourceOf(const Inputs& inputs);

}  // namespace converge::pca
