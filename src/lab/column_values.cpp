#include "lab/column_values.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>
#include <string>

#include "lab/column_names.h"

namespace converge {
namespace {

// "id", "user_id" and "PassengerId", but not "acid" or "COVID".
bool endsInId(const std::string& name) {
  if (!name.ends_with("id") && !name.ends_with("Id") && !name.ends_with("ID")) return false;
  if (name.size() == 2) return true;
  const auto before = static_cast<unsigned char>(name.end()[-3]);
  return before < 0x80 &&
         (!std::isalnum(before) || (std::islower(before) && name.end()[-2] == 'I'));
}

// 1, 2, 3, or longer and rising in three steps of four.
bool runsInOrder(const Column& column) {
  std::size_t falls = 0;
  bool consecutive = true;
  for (std::size_t row = 1; row < column.size(); ++row) {
    const double step = column.number(row) - column.number(row - 1);
    falls += step >= 0 ? 0 : 1;
    consecutive &= step == 1;
  }
  return consecutive || (column.size() >= 6 && 4 * falls < column.size());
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

bool holdsWholeNumbers(const Column& column) {
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (column.isMissing(row)) continue;
    if (column.number(row) != std::floor(column.number(row))) return false;
  }
  return !column.isText();
}

bool numbersSubjects(const Column& column) {
  const auto name = plainName(column);
  bool named = endsInId(column.name) ||
               isNamedOneOf(column, {"subject", "participant", "respondent", "pair"});
  for (const std::string_view who :
       {"subject", "participant", "respondent", "pair", "patient", "student", "person"}) {
    if (!name.starts_with(who)) continue;
    const auto rest = std::string_view(name).substr(who.size());
    named |= rest == "id" || rest == "no" || rest == "nr" || rest == "number";
    // Beside "control", "patient" heads a sample or counts.
    named |= rest.empty() && runsInOrder(column);
  }
  return named && holdsWholeNumbers(column);
}

}  // namespace converge
