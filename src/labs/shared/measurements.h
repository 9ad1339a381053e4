#pragma once

#include "lab/columns.h"

namespace converge {

// As featureColumns, but its own choice also leaves out identifiers that do not simply count the
// rows, such as “CustomerID”, or the index of a table that was filtered or shuffled. In a file
// sorted by class, they would give the answer away.
ColumnList measurementColumns(const Table& table, const Names& names, const ColumnList& taken,
                              Notices& notices);

// Names the columns of text other than `used`, if there are any.
void noteUnusedTexts(const Table& table, const Column* used, Notices& notices);

}  // namespace converge
