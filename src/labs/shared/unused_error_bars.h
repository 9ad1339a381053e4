#pragma once

#include "lab/columns.h"

namespace converge {

// For a lab in which every row counts equally: takes out the columns of error bars, and says so.
void dropErrorBars(const Table& table, ColumnList& columns, Notices& notices);

}  // namespace converge
