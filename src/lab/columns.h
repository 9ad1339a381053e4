#pragma once

#include <string>
#include <vector>

#include "data/table.h"
#include "lab/marks.h"
#include "lab/report.h"
#include "lab/settings.h"

// How labs pick columns and rows, so that all pick alike and say what they did.
// Each function throws an InputError that names what is wrong.

namespace converge {

using ColumnList = std::vector<const Column*>;

const Column& namedColumn(const Table& table, const std::string& name);
const Column& numericColumn(const Table& table, const std::string& name);

// The named columns or, without names, the measurements: every column of numbers except those
// taken for something else, row counters, class labels and empty ones. The list may be empty.
ColumnList featureColumns(const Table& table, const Names& names, const ColumnList& taken,
                          Notices& notices);

// Says what a fit took by itself, where there was a choice: "“t” is x and “s” is y".
void noteGuessedColumns(const Table& table, const std::string& guess, Notices& notices);

// The named column or, without a name, the one that best sorts the rows into a few classes.
// Null if there is none.
const Column* labelColumn(const Table& table, const std::string& name);

// The rows that the student has neither left out nor filtered out, and that have a value in each
// column.
Rows usableRows(const Table& table, const ColumnList& columns, const Settings& settings,
                Notices& notices);

// "rows 3, 8 and 12 more", counted from 1.
std::string describeRows(const Rows& rows);

struct Classes {
  // For each of the rows, an index into the names; names.size() where the label is missing.
  Indices ofRow;
  Names names;  // sorted, numbers by value
};

Classes classesOf(const Column& label, const Rows& rows);

Names namesOf(const ColumnList& columns);

}  // namespace converge
