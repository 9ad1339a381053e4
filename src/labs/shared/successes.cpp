#include "labs/shared/successes.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "lab/column_values.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/column_kinds.h"

namespace converge {
namespace {

// The first column with two values. Of "outcome, count", both may have two.
const Column& outcomeColumn(const Table& table) {
  const bool isTally = table.rows() == 2;
  for (const auto& column : table.columns) {
    if (isTally ? column.isText() : distinctValues(column, 2) == 2) return column;
  }
  Notices unused;
  const auto measured = measuredColumns(table, unused);
  const auto text = std::ranges::find_if(table.columns, &Column::isText);
  if (text != table.columns.end()) return *text;
  return measured.empty() ? table.columns.front() : *measured.front();
}

// The counts beside outcomes that have a row each; null if there are none.
const Column* countsBeside(const Table& table, const Column& outcomes) {
  Notices unused;
  const auto others = featureColumns(table, {}, {&outcomes}, unused);
  for (const auto* column : others) {
    if (isNamedAsCounts(*column) || (others.size() == 1 && couldBeCounts(*column))) return column;
  }
  return nullptr;
}

bool spells(const std::string& text, std::string_view lowerCase) {
  return std::ranges::equal(text, lowerCase, {}, [](unsigned char c) { return std::tolower(c); });
}

std::string usualSuccess(const Names& values) {
  constexpr std::pair<const char*, const char*> kPairs[] = {
      {"1", "0"},         {"yes", "no"},    {"y", "n"}, {"true", "false"},     {"pass", "fail"},
      {"heads", "tails"}, {"head", "tail"}, {"h", "t"}, {"success", "failure"}};
  for (const auto& [success, failure] : kPairs) {
    for (const auto& value : values) {
      if (spells(value, success)) return value;
    }
    if (values.size() == 1 && spells(values[0], failure)) return success;
  }
  return values.back();
}

}  // namespace

Parameter successParameter(const char* label, std::vector<Condition> shownWhen) {
  return {.key = "success",
          .label = label,
          .help =
              "The value that is counted. Left empty, it is 1, yes, true or heads, or else the "
              "later of two values in sorted order.",
          .type = ParameterType::Text,
          .initial = "",
          .shownWhen = std::move(shownWhen),
          .tiedToData = true};
}

Successes readSuccesses(const Table& table, const Settings& settings, Notices& notices) {
  if (table.rows() == 0) throw InputError("The data has no rows.");
  const auto& named = settings.text("x");
  const Column* column = named.empty() ? &outcomeColumn(table) : &namedColumn(table, named);
  const auto rows = usableRows(table, {column}, settings, notices);
  const auto classes = classesOf(*column, rows);
  const auto& values = classes.names;
  if (values.empty()) throw InputError("The column " + quoted(column->name) + " has no values.");

  Successes read{column, settings.text("success")};
  const auto holds = "The column " + quoted(column->name) + " holds " + formatList(values);
  if (read.name.empty() && values.size() > 2) {
    throw InputError(holds + ". Choose a column with two values, or name the one to count.");
  }
  if (read.name.empty() && table.rows() == 1 && column->number(0) > 1) {
    throw InputError(holds + ". If that is a count, type it, or give each outcome a row.");
  }
  if (read.name.empty()) read.name = usualSuccess(values);
  const auto index = std::ranges::find(values, read.name) - values.begin();
  if (index == std::ssize(values) && values.size() > 1) {
    throw InputError(holds + ", but never " + quoted(read.name) + ".");
  }
  const bool oneRowEach = rows.size() == values.size() && rows.size() > 1;
  const auto* counts = oneRowEach ? countsBeside(table, *column) : nullptr;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool success = std::cmp_equal(classes.ofRow[i], index);
    const double times = counts != nullptr ? counts->number(rows[i]) : 1;
    read.trials += times;
    read.successes += success ? times : 0;
    if (counts == nullptr) read.ofTrial.push_back(success);
  }
  if (counts != nullptr && !(read.trials > 0 && read.trials <= 1e12)) {
    throw InputError(quoted(counts->name) +
                     " needs a count for each outcome, and a total from 1 to 10¹².");
  }
  notices.push_back(
      {"success-value",
       holds + ", and " + quoted(read.name) + " is counted" +
           (counts != nullptr ? ", as often as " + quoted(counts->name) + " says." : ".")});
  noteUnusedCounts(table, {column, counts}, notices);
  return read;
}

}  // namespace converge
