#pragma once

#include "lab/columns.h"

// What a column of a student's file is for, as far as its name and its values tell.

namespace converge {

// Whole numbers from 0, and at least one.
bool couldBeCounts(const Column& column);

// The same under a name such as "count" or "frequency".
bool isNamedAsCounts(const Column& column);

// Numbers that say which row this is: of a subject, of a repeat, or of a time in even steps.
bool identifiesRows(const Column& column);

// The feature columns and, if any others remain, without even steps, error bars and frequencies.
ColumnList measuredColumns(const Table& table, Notices& notices);

// Warns of a column of counts that is not among those used.
void noteUnusedCounts(const Table& table, const ColumnList& used, Notices& notices);

}  // namespace converge
