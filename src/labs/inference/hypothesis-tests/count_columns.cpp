#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "lab/column_names.h"
#include "lab/column_values.h"
#include "lab/columns.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/inference/hypothesis-tests/samples.h"
#include "labs/shared/column_kinds.h"

namespace converge::hypothesis_tests {
namespace {

constexpr std::size_t kMostCategories = 100;

bool isNamedAsExpected(const Column& column) {
  return !column.isText() && isNamedOneOf(column, {"expected"});
}

bool isTotal(const Column& column) {
  return isNamedOneOf(column, {"total", "totals", "sum", "all", "grand total"});
}

// A different text in each row, or 1, 2, 3 … as on the faces of a die.
bool namesTheRows(const Column& column) {
  if (column.isText()) return !repeatsTexts(column);
  for (std::size_t row = 1; row < column.size(); ++row) {
    if (column.number(row) != column.number(row - 1) + 1) return false;
  }
  return column.size() > 2 && column.number(0) <= 2;
}

// Labels come again and again, and counts seldom do.
bool holdsCounts(const Column& column, const Settings& settings) {
  if (column.isText()) return false;
  if (settings.text("layout") != "auto") return settings.text("layout") == "values";
  if (isNamedAsCounts(column)) return true;
  if (column.size() > kMostCategories) return false;
  std::set<double> seen;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (!column.isMissing(row)) seen.insert(column.number(row));
  }
  if (seen.empty()) return false;
  const auto distinct = static_cast<double>(seen.size());
  const auto rows = static_cast<double>(column.size());
  return rows < 1.5 * distinct || (rows <= 12 && *seen.rbegin() > rows);
}

const Column* firstColumn(const Table& table, const std::function<bool(const Column&)>& suits) {
  const auto found = std::ranges::find_if(table.columns, suits);
  return found == table.columns.end() ? nullptr : &*found;
}

// The named column, else one of text whose values come again, else any measurement or text.
const Column* categoryColumn(const Table& table, const std::string& name, const Column* taken) {
  if (!name.empty()) return &namedColumn(table, name);
  const auto* repeating = firstColumn(
      table, [&](const Column& column) { return &column != taken && repeatsTexts(column); });
  if (repeating != nullptr) return repeating;
  Notices unused;
  auto numeric = featureColumns(table, {}, {taken}, unused);
  const auto isSerial = [&](const Column* column) {
    return identifiesRows(*column) && distinctValues(*column, table.rows()) == table.rows();
  };
  if (!std::ranges::all_of(numeric, isSerial)) std::erase_if(numeric, isSerial);
  if (!numeric.empty()) return numeric.front();
  return firstColumn(table, [&](const Column& column) { return &column != taken; });
}

// Short names such as the genotypes Aa and aa may well differ only in their case.
void noteSpellings(const Names& names, Notices& notices) {
  std::map<std::string, std::string> firstSpelling;
  for (const auto& name : names) {
    const auto [first, isNew] = firstSpelling.try_emplace(inLowerCase(name), name);
    if (isNew) continue;
    notices.push_back(
        {"categories-alike",
         quoted(first->second) + " and " + quoted(name) +
             " are counted as different categories. If they are one, spell them alike.",
         name.size() > 2});
    return;
  }
}

// The face of a die that never came up leaves no row, and yet is a category.
void noteGaps(const Column& column, const Rows& rows, std::size_t categories, Notices& notices) {
  if (!couldBeCounts(column)) return;
  const auto [low, high] = std::ranges::minmax(column.gather(rows));
  const auto seen = static_cast<double>(categories);
  if (high - low < seen || high - low >= 2 * seen) return;
  notices.push_back({"categories-absent",
                     "Not every whole number from " + formatNumber(low) + " to " +
                         formatNumber(high) +
                         " occurs. If the others were possible, this result is wrong: give the "
                         "counts, with 0 for those.",
                     true});
}

Classes categoriesOf(const Column& column, const Rows& rows, Notices& notices) {
  auto classes = classesOf(column, rows);
  if (classes.names.size() > kMostCategories) {
    throw InputError(quoted(column.name) + " has " + formatCount(classes.names.size()) +
                     " different values, but a χ² test takes at most 100 categories.");
  }
  noteSpellings(classes.names, notices);
  return classes;
}

// A row counts once, or as often as `weight` says. `down` is null for a plain list.
void tally(const Table& table, const Settings& settings, const Column* down, const Column& across,
           const Column* weight, Question& question) {
  ColumnList used{down, &across, weight};
  std::erase(used, nullptr);
  const auto rows = usableRows(table, used, settings, question.notices);
  if (rows.empty()) throw InputError("No complete rows are left to count.");
  const auto columns = categoriesOf(across, rows, question.notices);
  if (down == nullptr) noteGaps(across, rows, columns.names.size(), question.notices);
  const auto lines =
      down != nullptr ? categoriesOf(*down, rows, question.notices) : Classes{Indices(rows.size())};
  auto& counts = question.evidence.counts;
  counts.columns = columns.names.size();
  counts.cells.resize(counts.columns * std::max<std::size_t>(lines.names.size(), 1));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    counts.cells[lines.ofRow[i] * counts.columns + columns.ofRow[i]] +=
        weight != nullptr ? weight->number(rows[i]) : 1;
  }
  question.rowNames = lines.names;
  question.columnNames = columns.names;
  question.notices.push_back(
      {"categories", "The categories of " + quoted(across.name) + " are " +
                         formatList(columns.names, 12) + ", in that order. Each row counts " +
                         (weight != nullptr ? "as " + quoted(weight->name) + " says." : "once.")});
}

// Pivot tables leave a count of 0 blank, and its row must not be dropped for that.
void refuseBlankCounts(const Table& table, const Settings& settings, const ColumnList& columns) {
  Notices unused;
  for (const auto row : usableRows(table, {}, settings, unused)) {
    const auto isBlank = [&](const Column* column) { return column->isMissing(row); };
    const auto blank = std::ranges::find_if(columns, isBlank);
    if (blank == columns.end() || std::ranges::all_of(columns, isBlank)) continue;
    throw InputError("The count of " + quoted((*blank)->name) + " is blank in " +
                     describeRows({row}) + ". Write 0 if there were none, or leave the row out.");
  }
}

// Takes the columns as they stand, and returns the rows that were used.
Rows copyCounts(const Table& table, const Settings& settings, const ColumnList& columns,
                Question& question) {
  refuseBlankCounts(table, settings, columns);
  if (columns[0]->unit == "%") {
    throw InputError(quoted(columns[0]->name) + " is in per cent, and a χ² test needs counts.");
  }
  auto rows = usableRows(table, columns, settings, question.notices);
  const auto* label = firstColumn(table, [&](const Column& column) {
    return namesTheRows(column) && std::ranges::find(columns, &column) == columns.end();
  });
  if (label != nullptr && !rows.empty() && isTotal({.name = label->text(rows.back())})) {
    rows.pop_back();
    question.notices.push_back({"totals-left-out", "The last row holds totals, and is left out."});
  }
  if (rows.empty() || std::max(rows.size(), columns.size()) > kMostCategories) {
    throw InputError(
        "A table of counts needs from 1 to 100 complete rows, and at most 100 columns.");
  }
  for (const auto row : rows) {
    question.rowNames.push_back(label != nullptr ? label->text(row) : std::to_string(row + 1));
    for (const auto* column : columns)
      question.evidence.counts.cells.push_back(column->number(row));
  }
  question.evidence.counts.columns = columns.size();
  question.columnNames = namesOf(columns);
  question.notices.push_back({"read-as-counts", "Read as counts: " + formatList(namesOf(columns)) +
                                                    ". If each row is one observation, change "
                                                    "“Columns hold”."});
  return rows;
}

void copyList(const Table& table, const Settings& settings, const Column& counts,
              const Column* expected, Question& question) {
  const bool typed = !settings.numbers("expected").empty();
  if (expected != nullptr && typed) {
    throw InputError("Expected shares are given both as y and typed. Leave one of them empty.");
  }
  if (expected == nullptr && !typed) expected = firstColumn(table, isNamedAsExpected);
  const auto rows = copyCounts(table, settings, {&counts}, question);
  question.evidence.counts.columns = rows.size();
  question.columnNames = std::exchange(question.rowNames, {});
  if (expected == nullptr) return;
  if (std::ranges::any_of(rows, [&](auto row) { return expected->isMissing(row); })) {
    throw InputError(quoted(expected->name) + " needs an expected share for every count.");
  }
  question.hypothesis.shares.cells = expected->gather(rows);
  question.notices.push_back({"expected-column", "The expected counts are in proportion to " +
                                                     quoted(expected->name) + "."});
}

void readList(const Table& table, const Settings& settings, Question& question) {
  const auto& [xName, yName] = std::pair{settings.text("x"), settings.text("y")};
  const auto* y = yName.empty() ? nullptr : &numericColumn(table, yName);
  const auto* named = firstColumn(table, isNamedAsCounts);
  const auto* x =
      xName.empty() && named != nullptr && named != y ? named : categoryColumn(table, xName, y);
  if (x == nullptr) throw InputError("The data has no column to count.");
  if (xName.empty() && y == nullptr && x != named && namesTheRows(*x) && table.columns.size() > 1) {
    x = categoryColumn(table, "", x);
  }
  question.hints.push_back({"x", x->name});
  const auto* weight = y != nullptr || named == x ? y : named;
  if (weight != nullptr && x != named && namesTheRows(*x)) {
    copyList(table, settings, *weight, nullptr, question);
  } else if (holdsCounts(*x, settings)) {
    copyList(table, settings, *x, y, question);
  } else {
    tally(table, settings, nullptr, *x, weight, question);
  }
}

// The columns of a table that is already one of counts; otherwise none.
ColumnList countColumns(const Table& table, const Settings& settings) {
  if (firstColumn(table, repeatsTexts) != nullptr) return {};
  Notices unused;
  auto columns = featureColumns(table, {}, {}, unused);
  std::erase_if(columns, [](const Column* column) { return isTotal(*column); });
  if (columns.size() > 2 && columns[0] == &table.columns.front() && namesTheRows(*columns[0])) {
    columns.erase(columns.begin());
  }
  const auto count = [&](const Column* column) { return holdsCounts(*column, settings); };
  return columns.size() > 1 && std::ranges::all_of(columns, count) ? columns : ColumnList{};
}

// The counts of a table that has one row for each pair of categories; otherwise null.
const Column* countsOfPairs(const Table& table, const Column& x, const Column& y) {
  Notices unused;
  const auto others = featureColumns(table, {}, {&x, &y}, unused);
  const auto pairs = distinctValues(x, kMostCategories) * distinctValues(y, kMostCategories);
  if (others.size() != 1 || table.rows() != pairs || !couldBeCounts(*others[0]) ||
      identifiesRows(*others[0])) {
    return nullptr;
  }
  std::set<std::pair<std::string, std::string>> seen;
  for (std::size_t row = 0; row < pairs; ++row) seen.emplace(x.text(row), y.text(row));
  return seen.size() == pairs ? others[0] : nullptr;
}

// One row for each category, and nothing beside its counts but what was expected.
bool isListOfCounts(const Table& table) {
  const auto* counts = firstColumn(table, isNamedAsCounts);
  if (counts == nullptr || table.rows() > kMostCategories) return false;
  if (firstColumn(table, repeatsTexts) != nullptr) return false;
  Notices unused;
  const auto others = featureColumns(table, {}, {counts}, unused);
  const auto belongs = [](const Column* column) {
    return isNamedAsExpected(*column) || namesTheRows(*column);
  };
  return (!others.empty() || firstColumn(table, &Column::isText) != nullptr) &&
         std::ranges::all_of(others, belongs);
}

// With many rows and no totals, whole numbers are more likely marks than counts.
bool isTableOfCounts(const Table& table, const Settings& settings) {
  const auto columns = countColumns(table, settings);
  if (columns.empty() || !table.columns.front().isText() ||
      namesOccasions(columns[0]->name, columns[1]->name)) {
    return false;
  }
  return table.rows() > 1 && table.rows() <= (firstColumn(table, isTotal) != nullptr ? 6 : 4) &&
         std::ranges::all_of(columns, [](const Column* column) { return couldBeCounts(*column); });
}

void readCrossed(const Table& table, const Settings& settings, Question& question) {
  const auto& [xName, yName] = std::pair{settings.text("x"), settings.text("y")};
  const auto* x = categoryColumn(table, xName, yName.empty() ? nullptr : table.find(yName));
  const auto* y = categoryColumn(table, yName, x);
  if (x == nullptr || y == nullptr || x == y) {
    throw InputError("A test of independence needs two different columns, x and y.");
  }
  const auto* weight = firstColumn(table, [&](const Column& column) {
    return &column != x && &column != y && isNamedAsCounts(column);
  });
  if (weight == nullptr && repeatsTexts(*x)) weight = countsOfPairs(table, *x, *y);
  auto counted = xName.empty() && yName.empty() ? countColumns(table, settings) : ColumnList{};
  if (counted.empty() && holdsCounts(*x, settings) && holdsCounts(*y, settings)) counted = {x, y};
  if (!counted.empty() && weight == nullptr) {
    copyCounts(table, settings, counted, question);
    question.subject = "rows and columns";
    return;
  }
  tally(table, settings, x, *y, weight, question);
  question.subject = quoted(x->name) + " and " + quoted(y->name);
  question.hints.push_back({"x", x->name});
  question.hints.push_back({"y", y->name});
}

}  // namespace

bool repeatsTexts(const Column& column) {
  const auto* texts = std::get_if<TextCells>(&column.cells);
  return texts != nullptr && texts->levels.size() < column.size();
}

const char* testForCounts(const Table& table, const Settings& settings) {
  if (isListOfCounts(table)) return "goodness-of-fit";
  if (!settings.text("x").empty() || !settings.text("y").empty()) return nullptr;
  const auto* x = categoryColumn(table, "", nullptr);
  const auto* y = categoryColumn(table, "", x);
  const auto* counts = y != nullptr && repeatsTexts(*y) ? countsOfPairs(table, *x, *y) : nullptr;
  const bool countedPairs =
      counts != nullptr && (isNamedAsCounts(*counts) || isNamedOneOf(*counts, {"n", "number"}));
  return countedPairs || isTableOfCounts(table, settings) ? "independence" : nullptr;
}

void readCounts(const Table& table, const Settings& settings, Question& question) {
  if (question.test() == Test::GoodnessOfFit) return readList(table, settings, question);
  readCrossed(table, settings, question);
}

}  // namespace converge::hypothesis_tests
