// Which columns hold the samples, where the student has not said.

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "lab/column_names.h"
#include "lab/column_values.h"
#include "labs/inference/hypothesis-tests/samples.h"
#include "labs/shared/column_kinds.h"

namespace converge::hypothesis_tests {
namespace {

constexpr std::size_t kMostDoses = 6;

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
                        groupColumn(table, &x, Labelling::Possible, kMostDoses),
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
  const auto groups = distinctValues(column, kMostDoses);
  if (groups < 2 || groups > kMostDoses) return Labelling::None;
  std::map<double, int> seen;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (!column.isMissing(row)) ++seen[column.number(row)];
  }
  const auto [low, lows] = *seen.begin();
  if (groups > 2) {
    // Measurements seldom take each of their values equally often, as the doses of a trial do.
    const bool balanced = std::ranges::count(seen | std::views::values, lows) == std::ssize(seen);
    return balanced && lows >= 4 ? Labelling::Possible : Labelling::None;
  }
  const auto [high, highs] = *seen.rbegin();
  if (std::min(lows, highs) < 2) return Labelling::None;
  const bool coded = (high == 1 && (low == 0 || low == -1)) || (low == 1 && high == 2);
  return coded ? Labelling::Plain : Labelling::Possible;
}

const char* layoutFault(const Table& table) {
  const auto has = [&](const char* name) {
    return std::ranges::count(table.columns, name, plainName) > 0;
  };
  if (has("n") && has("mean") && table.rows() <= 2) {
    return "The file holds summaries, not values. Choose “Typed summaries” as the data, and type "
           "them.";
  }
  if (table.rows() <= 2 && table.columns.size() >= 5 && isUnnamed(table.columns[1])) {
    return "The samples seem to lie in rows. Save each as a column or, for a table of counts, "
           "choose a χ² test.";
  }
  return nullptr;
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
  if (layoutFault(table) != nullptr) return "t";
  if (const char* test = testForCounts(table, settings)) return test;
  const auto& [xName, yName] = std::pair{settings.text("x"), settings.text("y")};
  const bool alone = !xName.empty() && yName.empty();
  Notices unused;
  if (xName.empty() ? measuredColumns(table, unused).empty() : namedColumn(table, xName).isText()) {
    if (yName.empty()) {
      const bool twoWays = !alone && std::ranges::count_if(table.columns, repeatsTexts) > 1;
      return twoWays ? "independence" : "goodness-of-fit";
    }
    if (labellingOf(namedColumn(table, yName)) == Labelling::Plain) return "independence";
    return xName.empty() || !repeatsTexts(namedColumn(table, xName)) ? "goodness-of-fit" : "welch";
  }
  return alone || pickColumns(table, settings, Wanted::WhatSuits, unused).y == nullptr ? "t"
                                                                                       : "welch";
}

}  // namespace converge::hypothesis_tests
