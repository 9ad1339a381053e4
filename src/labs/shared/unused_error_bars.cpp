#include "labs/shared/unused_error_bars.h"

#include "lab/column_names.h"
#include "lab/wording.h"

namespace converge {

void dropErrorBars(const Table& table, ColumnList& columns, Notices& notices) {
  // With x and dx alone, dx is a measurement.
  if (table.columns.size() <= 2) return;
  std::erase_if(columns, [&](const Column* column) {
    if (!holdsErrors(table, *column)) return false;
    notices.push_back({"error-bars-unused", quoted(column->name) +
                                                " looks like error bars, and is not used: every "
                                                "row counts equally in this lab."});
    return true;
  });
}

}  // namespace converge
