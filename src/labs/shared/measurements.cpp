#include "labs/shared/measurements.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "lab/column_names.h"
#include "lab/wording.h"

namespace converge {
namespace {

// "id", "user_id" and "PassengerId", but not "acid".
bool endsInId(const std::string& name) {
  if (!name.ends_with("id") && !name.ends_with("Id") && !name.ends_with("ID")) return false;
  if (name.size() == 2) return true;
  const auto before = static_cast<unsigned char>(name.end()[-3]);
  return before < 0x80 &&
         (!std::isalnum(before) || (std::islower(before) && name.end()[-2] == 'I'));
}

bool isIdentifier(const Table& table, const Column& column) {
  const bool isIndex = isNamedOneOf(column, {"index", "unnamed: 0", "rownames"}) ||
                       (&column == &table.columns.front() && table.columns.size() > 1 &&
                        isUnnamed(column) && !isUnnamed(table.columns[1]));
  if (!isIndex && !endsInId(column.name)) return false;
  Numbers values;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (column.isMissing(row)) continue;
    values.push_back(column.number(row));
    if (values.back() != std::floor(values.back())) return false;
  }
  std::ranges::sort(values);
  return !isIndex || std::ranges::adjacent_find(values) == values.end();
}

}  // namespace

ColumnList measurementColumns(const Table& table, const Names& names, const ColumnList& taken,
                              Notices& notices) {
  auto columns = featureColumns(table, names, taken, notices);
  if (!names.empty()) return columns;
  Names skipped;
  std::erase_if(columns, [&](const Column* column) {
    if (!isIdentifier(table, *column)) return false;
    skipped.push_back(quoted(column->name));
    return true;
  });
  if (!skipped.empty()) {
    notices.push_back({"identifiers-skipped", "Not used, as numbers that only name the rows: " +
                                                  formatList(skipped) + "."});
  }
  return columns;
}

void noteUnusedTexts(const Table& table, const Column* used, Notices& notices) {
  Names names;
  for (const auto& column : table.columns) {
    if (column.isText() && &column != used) names.push_back(quoted(column.name));
  }
  if (names.empty()) return;
  notices.push_back({"text-skipped", "Not used, as text: " + formatList(names) + "."});
}

}  // namespace converge
