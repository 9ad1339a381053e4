#pragma once

#include <memory>

#include "data/table.h"
#include "lab/columns.h"
#include "lab/settings.h"

namespace converge {

struct FitColumns {
  ColumnList x;
  const Column* y = nullptr;
  // The error bars of y; null without any.
  const Column* sigma = nullptr;
  // Those of x, where a file without names shows them by its layout.
  const Column* namelessErrorsOfX = nullptr;
  // Owns the error bars where they had to be brought into the unit of y.
  std::shared_ptr<const Column> converted;

  // x, y and any error bars of y.
  ColumnList all() const;
};

// The columns that the settings name, with a single x, and the likeliest for those that they leave
// open. Says what it guessed. Throws an InputError if there are not two columns of numbers.
FitColumns lineColumns(const Table& table, const Settings& settings, Notices& notices);

// The same where `x` is a list. A table of named measurements without error bars gives its last as
// y and the rest as x; any other gives a line. Error bars are used if `error_bars` is there and on.
FitColumns fitColumns(const Table& table, const Settings& settings, Notices& notices);

// "a", "b", "a²", "b²" and so on.
Names powerNames(const ColumnList& columns, int degree);

}  // namespace converge
