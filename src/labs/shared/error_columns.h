#pragma once

#include <memory>
#include <optional>

#include "data/table.h"
#include "lab/columns.h"
#include "lab/report.h"
#include "lab/settings.h"

// Whose error bars a column holds, and in which unit.

namespace converge {

// The columns that are named as the errors of this one. Beside T, "dt" is not that of T but of t.
ColumnList namedErrorsOf(const Table& table, const Column& column);

// The error bars of y, where there is no doubt that they are its own; otherwise null. Those that
// are passed over, such as the "sigma" of y in a fit to its logarithm, get a notice.
const Column* errorsOfY(const Table& table, const Column& y, const ColumnList& x,
                        const Settings& settings, Notices& notices);

// The same for x, without a notice.
const Column* errorsOfX(const Table& table, const Column& x, const Settings& settings);

// Throws an InputError that names the first of the rows whose error bar is not above 0.
void checkErrorBars(const Column& errors, const Rows& rows);

// What brings error bars into the unit of their values: 0.001 from mV to V.
struct UnitChange {
  double factor = 1;
  // The errors are a share of the value, and are multiplied by its size too.
  bool relative = false;
};

// Nothing where no change is needed. Units that differ get a notice, known or not.
std::optional<UnitChange> unitChange(const Column& errors, const Column& values, Notices& notices);

// Points `errors` at a copy in the unit of the values, where one is needed, and returns its owner.
std::shared_ptr<const Column> convertErrors(const Column*& errors, const Column& values,
                                            Notices& notices);

}  // namespace converge
