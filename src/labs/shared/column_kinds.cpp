#include "labs/shared/column_kinds.h"

#include <algorithm>
#include <cmath>

#include "lab/column_names.h"
#include "lab/column_values.h"
#include "lab/wording.h"

namespace converge {
namespace {

// 0, 0.1, 0.2 … or, starting afresh for each group, 1, 2, 3, 1, 2, 3.
bool stepsEvenly(const Column& column) {
  if (column.size() < 5) return false;
  const double step = column.number(1) - column.number(0);
  std::size_t restarts = 0;
  for (std::size_t row = 1; row < column.size(); ++row) {
    if (std::abs(column.number(row) - column.number(row - 1) - step) < 1e-6 * step) continue;
    if (step != 1 || column.number(row) != column.number(0)) return false;
    ++restarts;
  }
  return 3 * restarts < column.size();
}

}  // namespace

bool couldBeCounts(const Column& column) {
  bool any = false;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (column.isMissing(row)) continue;
    const double value = column.number(row);
    if (!(value >= 0 && value == std::floor(value))) return false;
    any = true;
  }
  return any;
}

bool isNamedAsCounts(const Column& column) {
  return isNamedOneOf(column, {"count", "counts", "observed", "frequency", "freq"}) &&
         couldBeCounts(column);
}

bool identifiesRows(const Column& column) { return numbersSubjects(column) || stepsEvenly(column); }

ColumnList measuredColumns(const Table& table, Notices& notices) {
  auto columns = featureColumns(table, {}, {}, notices);
  const auto isBookkeeping = [&](const Column* column) {
    return holdsErrors(table, *column) || stepsEvenly(*column) ||
           (isNamedOneOf(*column, {"frequency", "freq"}) && couldBeCounts(*column));
  };
  if (!std::ranges::all_of(columns, isBookkeeping)) std::erase_if(columns, isBookkeeping);
  return columns;
}

void noteUnusedCounts(const Table& table, const ColumnList& used, Notices& notices) {
  for (const auto& column : table.columns) {
    if (!isNamedOneOf(column, {"count", "frequency", "freq"}) || !couldBeCounts(column)) continue;
    if (std::ranges::count(used, &column) > 0) continue;
    notices.push_back({"counts-unused",
                       "Each row counts once. If " + quoted(column.name) +
                           " says how often it occurred, this result is wrong: give one row for "
                           "each observation.",
                       true});
  }
}

}  // namespace converge
