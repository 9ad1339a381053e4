#pragma once

#include "lab/columns.h"
#include "lab/lab.h"
#include "numerics/linear_algebra/matrix.h"

namespace converge::scatter {

inline constexpr int kMostTypedPoints = 40;

// The rows and columns that are measured.
struct Source {
  SharedTable table;
  ColumnList columns;
  Rows rows;
  // Among the columns, or −1 where the choice is left to the lab.
  Index x = -1, y = -1;
  Notices notices;
};

// Throws an InputError unless there are two rows and two columns.
Source sourceOf(const Inputs& inputs);

}  // namespace converge::scatter
