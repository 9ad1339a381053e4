// Which columns hold the samples, where the student has not said.

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "lab/column_names.h"
#include "labs/inference/hypothesis-tests/samples.h"
#include "labs/shared/column_kinds.h"

namespace converge::hypothesis_tests {
namespace {

bool isMostlyFilled(const Column& column) {
  std::size_t missing = 0;
  for (std::size_t row = 0; row < column.size(); ++row) missing += column.isMissing(row) ? 1 : 0;
  return 2 * missing < column.size();
}

// The first such label that makes from two to `most` groups.
const Column* groupColumn(const Table& table, const Column* x, Labelling how, std::size_t most) {
  for (const auto& column : table.columns) {
    if (&column == x || labellingOf(column) != how || !isMostlyFilled(column)) continue;
    const auto groups = distinctValues(column, most);
    if (groups >= 2 && groups <= most && groups < column.size()) return &column;
  }
  return nullptr;
}

// As in a fit, many students give the group as x and the measurement as y.
bool areSwapped(const Picked& named, const Settings& settings, Wanted wanted) {
  if (named.x == nullptr || wanted == Wanted::One) return false;
  if (named.x->isText()) return named.y == nullptr || !named.y->isText();
  return named.y != nullptr && wanted != Wanted::Pairs && settings.text("layout") != "values" &&
         labellingOf(*named.x) == Labelling::Plain && labellingOf(*named.y) == Labelling::None;
}

bool couldBeOneQuantity(const Column& x, const Column& y) {
  return x.unit.empty() || y.unit.empty() || x.unit == y.unit || plainName(x) == plainName(y);
}

const Column* secondColumn(const Table& table, const ColumnList& measurements, const Column& x,
                           Wanted wanted) {
  auto others = measurements;
  std::erase(others, &x);
  const auto first = [&](auto suits) {
    const auto found = std::ranges::find_if(others, suits);
    return found == others.end() ? nullptr : *found;
  };
  const auto* later = first([&](const Column* y) { return namesOccasions(x.name, y->name); });
  const auto* alike = first([&](const Column* y) { return couldBeOneQuantity(x, *y); });
  const auto* label = groupColumn(table, &x, Labelling::Plain, 2);
  for (const auto* y : {later, wanted == Wanted::Pairs ? alike : nullptr, label, alike,
                        groupColumn(table, &x, Labelling::Possible, 2),
                        groupColumn(table, &x, Labelling::Plain, table.rows() / 2)}) {
    if (y != nullptr) return y;
  }
  if (wanted == Wanted::WhatSuits) return nullptr;
  Notices unused;
  if (others.empty()) others = featureColumns(table, {}, {&x}, unused);
  return others.empty() ? nullptr : others.front();
}

// Such as "before", beside "after" and whatever else was noted about the subjects.
const Column* firstOccasion(const ColumnList& measurements) {
  for (const auto* x : measurements | std::views::take(30)) {
    const auto follows = [&](const Column* y) { return namesOccasions(x->name, y->name); };
    if (std::ranges::any_of(measurements | std::views::take(30), follows)) return x;
  }
  return nullptr;
}

}  // namespace

Labelling labellingOf(const Column& column) {
  if (column.isText() ||
      isNamedOneOf(column, {"group", "label", "class", "condition", "sex", "gender"})) {
    return Labelling::Plain;
  }
  if (distinctValues(column, 2) != 2) return Labelling::None;
  std::map<double, int> seen;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (!column.isMissing(row)) ++seen[column.number(row)];
  }
  const auto [low, lows] = *seen.begin();
  const auto [high, highs] = *seen.rbegin();
  if (std::min(lows, highs) < 2) return Labelling::None;
  const bool coded = (high == 1 && (low == 0 || low == -1)) || (low == 1 && high == 2);
  return coded ? Labelling::Plain : Labelling::Possible;
}

Picked pickColumns(const Table& table, const Settings& settings, Wanted wanted, Notices& notices) {
  const auto named = [&](const char* key) {
    return settings.text(key).empty() ? nullptr : &namedColumn(table, settings.text(key));
  };
  Picked picked{named("x"), named("y")};
  if (areSwapped(picked, settings, wanted)) std::swap(picked.x, picked.y);
  if (picked.x != nullptr) numericColumn(table, picked.x->name);

  auto measurements = measuredColumns(table, notices);
  std::erase(measurements, picked.y);
  const auto isLabel = [&](const Column* column) {
    return labellingOf(*column) != Labelling::None && settings.text("layout") != "values" &&
           (wanted != Wanted::Pairs || labellingOf(*column) == Labelling::Plain);
  };
  if (!std::ranges::all_of(measurements, isLabel)) std::erase_if(measurements, isLabel);

  if (picked.x == nullptr && picked.y != nullptr && labellingOf(*picked.y) == Labelling::None &&
      (measurements.empty() ||
       (wanted != Wanted::Pairs && groupColumn(table, nullptr, Labelling::Plain, 2) != nullptr))) {
    std::swap(picked.x, picked.y);
  }
  if (picked.x == nullptr) picked.x = firstOccasion(measurements);
  if (picked.x == nullptr && !measurements.empty()) picked.x = measurements.front();
  if (picked.x != nullptr && picked.y == nullptr && wanted != Wanted::One) {
    picked.y = secondColumn(table, measurements, *picked.x, wanted);
  }
  return picked;
}

std::string suitableTest(const Table& table, const Settings& settings) {
  if (const char* test = testForCounts(table, settings)) return test;
  const auto& [xName, yName] = std::pair{settings.text("x"), settings.text("y")};
  const bool alone = !xName.empty() && yName.empty();
  Notices unused;
  if (xName.empty() ? featureColumns(table, {}, {}, unused).empty()
                    : namedColumn(table, xName).isText()) {
    if (yName.empty()) {
      const bool twoWays = !alone && std::ranges::count(table.columns, true, &Column::isText) > 1;
      return twoWays ? "independence" : "goodness-of-fit";
    }
    if (labellingOf(namedColumn(table, yName)) == Labelling::Plain) return "independence";
    const bool oneRowEach =
        xName.empty() || distinctValues(namedColumn(table, xName), table.rows()) == table.rows();
    return oneRowEach ? "goodness-of-fit" : "welch";
  }
  return alone || pickColumns(table, settings, Wanted::WhatSuits, unused).y == nullptr ? "t"
                                                                                       : "welch";
}

}  // namespace converge::hypothesis_tests
