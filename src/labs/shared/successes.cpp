#include "labs/shared/successes.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"

namespace converge {
namespace {

bool isTwoValued(const Column& column) {
  if (const auto* texts = std::get_if<TextCells>(&column.cells)) return texts->levels.size() == 2;
  std::set<double> seen;
  for (std::size_t row = 0; row < column.size() && seen.size() <= 2; ++row) {
    if (!column.isMissing(row)) seen.insert(column.number(row));
  }
  return seen.size() == 2;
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

const Column* twoValuedColumn(const Table& table, const Column* taken) {
  for (const auto& column : table.columns) {
    if (&column != taken && isTwoValued(column)) return &column;
  }
  return nullptr;
}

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
  const Column* column = named.empty() ? twoValuedColumn(table) : &namedColumn(table, named);
  if (column == nullptr) column = &table.columns.front();
  const auto classes = classesOf(*column, usableRows(table, {column}, settings, notices));
  const auto& values = classes.names;
  if (values.empty()) throw InputError("The column " + quoted(column->name) + " has no values.");

  Successes read{column, settings.text("success")};
  const auto holds = "The column " + quoted(column->name) + " holds " + formatList(values);
  if (read.name.empty() && values.size() > 2) {
    throw InputError(holds + ". Choose a column with two values, or name the one to count.");
  }
  if (read.name.empty()) read.name = usualSuccess(values);
  const auto index = std::ranges::find(values, read.name) - values.begin();
  if (index == std::ssize(values) && values.size() > 1) {
    throw InputError(holds + ", but never " + quoted(read.name) + ".");
  }
  for (const auto value : classes.ofRow) read.ofTrial.push_back(std::cmp_equal(value, index));
  notices.push_back({"success-value", holds + ", and " + quoted(read.name) + " is counted."});
  return read;
}

}  // namespace converge
