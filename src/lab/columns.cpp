#include "lab/columns.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "lab/column_names.h"
#include "lab/column_values.h"
#include "lab/data_formulas.h"
#include "lab/data_parameters.h"
#include "lab/formulas.h"
#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge {
namespace {

constexpr std::size_t kMostClasses = 30;

bool isClassLabel(const Column& column) {
  return isNamedOneOf(column,
                      {"label", "labels", "class", "target", "digit", "species", "group"}) &&
         distinctValues(column, kMostClasses) <= kMostClasses &&
         (column.isText() || holdsWholeNumbers(column));
}

// pandas and R write their index as a first column with an empty heading.
bool isWrittenIndex(const Table& table, const Column& column) {
  return &column == &table.columns.front() && isUnnamed(column) && table.columns.size() > 1 &&
         !isUnnamed(table.columns[1]);
}

bool isRowCounter(const Table& table, const Column& column) {
  if (!isWrittenIndex(table, column) &&
      !isNamedOneOf(column,
                    {"id", "index", "row", "rownames", "unnamed: 0", "#", "no", "no.", "nr", "nr.",
                     "trial", "run", "sample", "measurement", "observation", "obs"})) {
    return false;
  }
  for (std::size_t row = 1; row < column.size(); ++row) {
    if (column.number(row) != column.number(row - 1) + 1) return false;
  }
  return true;
}

// As the index of a table that was filtered or shuffled is. In a file sorted by class, it would
// give the answer away.
bool isIdentifier(const Table& table, const Column& column) {
  const bool isIndex =
      isWrittenIndex(table, column) || isNamedOneOf(column, {"index", "unnamed: 0", "rownames"});
  if (!isIndex) return numbersSubjects(column);
  if (!holdsWholeNumbers(column)) return false;
  Numbers values;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (!column.isMissing(row)) values.push_back(column.number(row));
  }
  std::ranges::sort(values);
  return std::ranges::adjacent_find(values) == values.end();
}

bool isEmpty(const Column& column) {
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (!column.isMissing(row)) return false;
  }
  return true;
}

// Why a column of numbers is not a measurement, or null if it is one.
const char* reasonToSkip(const Table& table, const Column& column) {
  if (column.isTime) return "times";
  if (isEmpty(column)) return "empty";
  if (isRowCounter(table, column)) return "counts the rows";
  if (isIdentifier(table, column)) return "names the rows";
  if (isClassLabel(column)) return "class labels";
  return nullptr;
}

std::vector<bool> keptByFilter(const Table& table, const Settings& settings, Notices& notices) {
  const auto text = settings.has(kFilterKey) ? settings.text(kFilterKey) : "";
  try {
    return applyFilter(table, text, notices);
  } catch (const formula::FormulaError& error) {
    refuseFormula(kFilterKey, text, error);
  }
}

}  // namespace

std::string describeRows(const Rows& rows) {
  constexpr std::size_t kListed = 5;
  Names numbers(rows.size());
  for (std::size_t i = 0; i < std::min(rows.size(), kListed); ++i) {
    numbers[i] = std::to_string(rows[i] + 1);
  }
  return (rows.size() == 1 ? "row " : "rows ") + formatList(numbers, kListed);
}

const Column& namedColumn(const Table& table, const std::string& name) {
  if (const auto* column = table.find(name)) return *column;
  Names names;
  for (const auto& column : table.columns) names.push_back(quoted(column.name));
  throw InputError("The data has no column " + quoted(name) + ". It has " + formatList(names, 12) +
                   ".");
}

const Column& numericColumn(const Table& table, const std::string& name) {
  const auto& column = namedColumn(table, name);
  if (column.isText()) throw InputError("The column " + quoted(name) + " holds text, not numbers.");
  return column;
}

ColumnList featureColumns(const Table& table, const Names& names, const ColumnList& taken,
                          Notices& notices) {
  ColumnList features;
  for (const auto& name : names) {
    const auto* column = &numericColumn(table, name);
    if (std::ranges::find(features, column) != features.end()) {
      throw InputError("The column " + quoted(name) + " is chosen twice.");
    }
    features.push_back(column);
  }
  if (!names.empty()) return features;

  Names skipped;
  for (const auto& column : table.columns) {
    if (column.isText() || std::ranges::find(taken, &column) != taken.end()) continue;
    if (const char* reason = reasonToSkip(table, column)) {
      skipped.push_back(quoted(column.name) + " (" + reason + ")");
    } else {
      features.push_back(&column);
    }
  }
  if (!skipped.empty()) {
    notices.push_back(
        {"columns-skipped", "Not used as measurements: " + formatList(skipped) + "."});
  }
  return features;
}

void noteGuessedColumns(const Table& table, const std::string& guess, Notices& notices) {
  const auto numeric = std::ranges::count(table.columns, false, &Column::isText);
  if (numeric <= 2) return;
  const bool blind = std::ranges::all_of(table.columns, isUnnamed);
  notices.push_back({"columns-guessed",
                     (blind ? "The file does not name its columns, so it was guessed that "
                            : "It was taken that ") +
                         guess + ". Choose others if that is not meant.",
                     blind});
}

const Column* labelColumn(const Table& table, const std::string& name) {
  if (!name.empty()) return &namedColumn(table, name);
  const auto named = std::ranges::find_if(table.columns, isClassLabel);
  if (named != table.columns.end()) return &*named;
  // Classes that the palette can tell apart come first.
  for (const std::size_t most : {std::size_t{10}, kMostClasses}) {
    for (const auto& column : table.columns) {
      if (!column.isText()) continue;
      const auto count = distinctValues(column, kMostClasses);
      if (count >= 2 && count <= most && count < table.rows()) return &column;
    }
  }
  return nullptr;
}

Rows usableRows(const Table& table, const ColumnList& columns, const Settings& settings,
                Notices& notices) {
  enum class Fate : std::uint8_t { Used, Incomplete, Excluded };
  std::vector<Fate> fates(table.rows(), Fate::Used);
  for (const auto* column : columns) {
    if (std::holds_alternative<std::vector<std::uint8_t>>(column->cells)) continue;
    for (std::size_t row = 0; row < fates.size(); ++row) {
      if (column->isMissing(row)) fates[row] = Fate::Incomplete;
    }
  }
  for (const double number : settings.numbers(kExcludeKey)) {
    if (number > static_cast<double>(fates.size()) || number != std::floor(number)) {
      throw InputError("Row " + formatNumber(number, 10) + " cannot be left out: the data has " +
                       formatCount(fates.size(), "row") + ".");
    }
    fates[static_cast<std::size_t>(number) - 1] = Fate::Excluded;
  }

  noteComputedColumns(table, notices);
  const auto kept = keptByFilter(table, settings, notices);
  Rows used;
  Rows incomplete;
  Rows excluded;
  for (std::uint32_t row = 0; row < fates.size(); ++row) {
    if (!kept[row]) continue;
    (fates[row] == Fate::Used       ? used
     : fates[row] == Fate::Excluded ? excluded
                                    : incomplete)
        .push_back(row);
  }
  if (!incomplete.empty()) {
    notices.push_back(
        {"missing-rows", "Left out for a missing value: " + formatCount(incomplete.size()) +
                             " of " + formatCount(std::ranges::count(kept, true), "row") + " (" +
                             describeRows(incomplete) + ")."});
  }
  if (!excluded.empty()) {
    notices.push_back({"excluded-rows", "Left out by you: " + describeRows(excluded) + "."});
  }
  return used;
}

Classes classesOf(const Column& label, const Rows& rows) {
  using Key = std::pair<double, std::string>;
  const auto keyOf = [&](std::uint32_t row) {
    return label.isText() ? Key{0, label.text(row)} : Key{label.number(row), ""};
  };
  std::map<Key, std::uint32_t> classes;
  for (const auto row : rows) {
    if (!label.isMissing(row)) classes.try_emplace(keyOf(row), row);
  }
  Classes result;
  for (auto& [key, rowThenIndex] : classes) {
    result.names.push_back(label.text(rowThenIndex));
    rowThenIndex = result.names.size() - 1;
  }
  result.ofRow.reserve(rows.size());
  for (const auto row : rows) {
    result.ofRow.push_back(label.isMissing(row) ? result.names.size() : classes[keyOf(row)]);
  }
  return result;
}

Names namesOf(const ColumnList& columns) {
  Names names;
  names.reserve(columns.size());
  for (const auto* column : columns) names.push_back(column->name);
  return names;
}

}  // namespace converge
