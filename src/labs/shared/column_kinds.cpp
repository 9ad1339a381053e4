#include "labs/shared/column_kinds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <string>

#include "lab/column_names.h"
#include "lab/wording.h"

namespace converge {
namespace {

bool numbersSubjects(const Column& column) {
  if (!couldBeCounts(column)) return false;
  const auto name = plainName(column);
  for (const std::string who :
       {"subject", "patient", "participant", "student", "person", "pair", "respondent"}) {
    for (const char* suffix : {"", "id", "no", "nr", "number"}) {
      if (name == who + suffix) return true;
    }
  }
  return name == "id" || std::ranges::any_of(std::array{"_id", " id", "Id", "ID"},
                                             [&](auto end) { return column.name.ends_with(end); });
}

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

std::size_t distinctValues(const Column& column, std::size_t most) {
  if (const auto* texts = std::get_if<TextCells>(&column.cells)) {
    return std::min(texts->levels.size(), most + 1);
  }
  std::set<double> seen;
  for (std::size_t row = 0; row < column.size() && seen.size() <= most; ++row) {
    if (!column.isMissing(row)) seen.insert(column.number(row));
  }
  return seen.size();
}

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
  std::erase_if(columns, [](const Column* column) { return numbersSubjects(*column); });
  const auto isBookkeeping = [&](const Column* column) {
    return holdsErrors(table, *column) || stepsEvenly(*column) ||
           (isNamedOneOf(*column, {"frequency", "freq"}) && couldBeCounts(*column));
  };
  if (!std::ranges::all_of(columns, isBookkeeping)) std::erase_if(columns, isBookkeeping);
  return columns;
}

void dropStrayHeading(const ColumnList& categories, Rows& rows, Notices& notices) {
  const auto startsWithItsName = [](const Column* column) {
    const auto* texts = std::get_if<TextCells>(&column->cells);
    if (texts == nullptr || !isUnnamed(*column)) return false;
    return std::ranges::count(texts->codes, texts->codes[0]) == 1 &&
           3 * texts->levels.size() <= column->size() && texts->levels.size() > 2;
  };
  if (rows.empty() || rows[0] != 0 || !std::ranges::all_of(categories, startsWithItsName)) return;
  rows.erase(rows.begin());
  notices.push_back({"heading-left-out",
                     quoted(categories[0]->text(0)) +
                         " occurs only in the first row, which was taken for a heading and left "
                         "out. If it is an observation, put a heading above it.",
                     true});
}

void noteUnusedCounts(const Table& table, const ColumnList& used, Notices& notices) {
  for (const auto& column : table.columns) {
    if (!isNamedOneOf(column, {"count", "frequency", "freq"}) || !couldBeCounts(column)) continue;
    if (std::ranges::count(used, &column) > 0) continue;
    notices.push_back({"counts-unused",
                       "Each row counts once. If " + quoted(column.name) +
                           " says how often it occurred, this result is wrong: give one row for "
                           "each observation, or type the summary.",
                       true});
  }
}

}  // namespace converge
