#include "labs/sampling/mcmc/line_columns.h"

#include <algorithm>
#include <string>

#include "lab/column_names.h"
#include "lab/columns.h"
#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge::mcmc {
namespace {

const Column* firstWhere(const ColumnList& columns, auto condition) {
  const auto found = std::ranges::find_if(columns, condition);
  return found == columns.end() ? nullptr : *found;
}

// The columns that could be x or y: the measurements if there are enough, else any of numbers.
ColumnList candidates(const Table& table, const LineColumns& chosen) {
  const ColumnList taken{chosen.x, chosen.y, chosen.sigma};
  const std::size_t needed = (chosen.x ? 0 : 1) + (chosen.y ? 0 : 1);
  Notices unused;
  auto measurements = featureColumns(table, {}, taken, unused);
  ColumnList numeric;
  for (const auto& column : table.columns) {
    if (!column.isText() && std::ranges::count(taken, &column) == 0) numeric.push_back(&column);
  }
  auto values = numeric;
  for (auto* list : {&measurements, &values, &numeric}) {
    if (list != &numeric) {
      std::erase_if(*list, [&](const Column* column) { return holdsErrors(table, *column); });
    }
    if (list->size() >= needed) return *list;
  }
  throw InputError("A line needs two columns of numbers, one for x and one for y.");
}

void chooseAxes(const Table& table, LineColumns& chosen) {
  auto open = candidates(table, chosen);
  const auto take = [&](const Column*& role, auto condition) {
    if (role == nullptr) role = firstWhere(open, condition);
    std::erase(open, role);
  };
  take(chosen.x, [](const Column* column) { return plainName(*column) == "x"; });
  take(chosen.y, [](const Column* column) { return plainName(*column) == "y"; });
  take(chosen.x, [](const Column*) { return true; });
  take(chosen.y, [&](const Column* column) { return hasNamedErrors(table, *column); });
  take(chosen.y, [](const Column*) { return true; });
}

const Column* errorsOfY(const Table& table, const LineColumns& chosen) {
  for (const auto& subject : {plainName(*chosen.y), std::string("y"), std::string()}) {
    for (const auto& column : table.columns) {
      if (column.isText() || &column == chosen.x || &column == chosen.y) continue;
      if (namesErrorsOf(column, subject)) return &column;
    }
  }
  // Error bars of another name belong to the column that they follow.
  auto following = std::ranges::find(table.columns, chosen.y->name, &Column::name);
  if (++following == table.columns.end()) return nullptr;
  const auto& next = *following;
  const bool ofX = &next == chosen.x || namesErrorsOf(next, plainName(*chosen.x));
  return !next.isText() && !ofX && holdsErrors(table, next) ? &next : nullptr;
}

}  // namespace

LineColumns lineColumns(const Table& table, const Settings& settings) {
  const auto named = [&](const char* key) {
    const auto& name = settings.text(key);
    return name.empty() ? nullptr : &numericColumn(table, name);
  };
  const bool weighted = settings.flag("error_bars");
  LineColumns chosen{named("x"), named("y"), weighted ? named("sigma") : nullptr};
  chooseAxes(table, chosen);
  if (chosen.x == chosen.y) {
    throw InputError("The column " + quoted(chosen.x->name) + " is chosen for both x and y.");
  }
  if (weighted && chosen.sigma == nullptr) chosen.sigma = errorsOfY(table, chosen);
  return chosen;
}

}  // namespace converge::mcmc
