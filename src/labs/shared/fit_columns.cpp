#include "labs/shared/fit_columns.h"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "lab/column_names.h"
#include "lab/computed_columns.h"
#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/error_columns.h"
#include "labs/shared/nameless_readings.h"
#include "numerics/statistics/moments.h"

namespace converge {
namespace {

// Null where the choice is open.
struct Axes {
  const Column *x, *y, *sigma;
};

const Column* firstWhere(const ColumnList& columns, auto condition) {
  const auto found = std::ranges::find_if(columns, condition);
  return found == columns.end() ? nullptr : *found;
}

// One number all the way down is an error bar or a setting, and seldom x or y.
bool varies(const Column* column) {
  const auto* values = std::get_if<Numbers>(&column->cells);
  return values == nullptr || !moments(*values).constant();
}

// The columns that could be x or y: the measurements if there are enough, else any of numbers.
ColumnList candidates(const Table& table, const Axes& chosen) {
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

void chooseAxes(const Table& table, Axes& chosen) {
  auto open = candidates(table, chosen);
  // Two results with errors were computed from the nameless readings in order to be fitted.
  const auto hasOwnErrors = [&](const Column* column) {
    return table.find(errorName(column->name)) != nullptr;
  };
  if (std::ranges::count_if(open, hasOwnErrors) >= 2) {
    std::erase_if(open, [&](const Column* raw) { return isUnnamed(*raw) && !hasOwnErrors(raw); });
  }
  const auto take = [&](const Column*& role, auto condition) {
    if (role == nullptr) role = firstWhere(open, condition);
    std::erase(open, role);
  };
  take(chosen.x, [](const Column* column) { return plainName(*column) == "x"; });
  take(chosen.y, [](const Column* column) { return plainName(*column) == "y"; });
  const int needed = (chosen.x ? 0 : 1) + (chosen.y ? 0 : 1);
  if (needed > 0 && std::ranges::count_if(open, varies) >= needed) {
    std::erase_if(open, std::not_fn(varies));
  }
  take(chosen.x, [](const Column*) { return true; });
  take(chosen.y, [&](const Column* column) { return hasNamedErrors(table, *column); });
  take(chosen.y, [](const Column*) { return true; });
}

const Column* columnNamedBy(const Table& table, const Settings& settings, const char* key) {
  const auto& name = settings.text(key);
  return name.empty() ? nullptr : &numericColumn(table, name);
}

bool isNamedAsResult(const Column* column) {
  return plainName(*column) == "y" || isNamedOneOf(*column, {"target", "response", "outcome"});
}

// Whether a table leaves more than one of its open measurements to be x.
bool offersSeveralX(const Table& table, const ColumnList& open, const FitColumns& chosen) {
  const auto isPlainX = [](const Column* column) { return plainName(*column) == "x"; };
  const auto isErrorBar = [&](const Column& column) { return holdsErrors(table, column); };
  if (open.size() <= (chosen.y ? 1 : 2) || firstWhere(open, isPlainX)) return false;
  if (chosen.y ? isNamedAsResult(chosen.y) : firstWhere(open, isNamedAsResult) != nullptr) {
    return true;
  }
  return !chosen.sigma && !std::ranges::all_of(table.columns, isUnnamed) &&
         std::ranges::none_of(table.columns, isErrorBar);
}

void chooseLine(const Table& table, FitColumns& chosen, Notices&) {
  Axes line{chosen.x.empty() ? nullptr : chosen.x[0], chosen.y, chosen.sigma};
  chooseAxes(table, line);
  chosen.x = {line.x};
  chosen.y = line.y;
}

void chooseOneOrSeveralX(const Table& table, FitColumns& chosen, Notices& notices) {
  Notices skipped;
  auto open = featureColumns(table, {}, chosen.all(), skipped);
  std::erase_if(open, [&](const Column* column) { return holdsErrors(table, *column); });
  // A single chosen x counts among the offer, so that y stays as it is while others are unticked.
  auto offered = open;
  offered.insert(offered.end(), chosen.x.begin(), chosen.x.end());
  if (chosen.x.size() <= 1 && !offersSeveralX(table, offered, chosen)) {
    return chooseLine(table, chosen, notices);
  }
  if (!chosen.y) {
    if (open.empty()) throw InputError("No column of numbers is left to be y. Choose one.");
    const auto hasErrors = [&](const Column* column) { return hasNamedErrors(table, *column); };
    chosen.y = firstWhere(open, isNamedAsResult);
    if (!chosen.y) chosen.y = firstWhere(open, hasErrors);
    if (!chosen.y) chosen.y = firstWhere({open.rbegin(), open.rend()}, varies);
    if (!chosen.y) chosen.y = open.back();
    std::erase(open, chosen.y);
  }
  if (!chosen.x.empty()) return;
  chosen.x = open;
  notices.insert(notices.end(), skipped.begin(), skipped.end());
}

void noteGuess(const Table& table, const FitColumns& chosen, bool weighted, Notices& notices) {
  auto names = namesOf(chosen.x);
  const bool usesAll = chosen.all().size() == table.columns.size();
  if (usesAll && names == Names{"x"} && chosen.y->name == "y") return;
  for (auto& name : names) name = quoted(name);
  const auto bars = chosen.sigma ? ", with the error bars " + quoted(chosen.sigma->name)
                                 : std::string(weighted ? ", without error bars" : "");
  noteGuessedColumns(table, quoted(chosen.y->name) + " depends on " + formatList(names) + bars,
                     notices);
}

using ChooseAxes = void (*)(const Table&, FitColumns&, Notices&);

FitColumns columnsWith(ColumnList x, ChooseAxes chooseOpenAxes, const Table& table,
                       const Settings& settings, Notices& notices) {
  const bool weighted = settings.has("error_bars") && settings.flag("error_bars");
  FitColumns chosen{.x = std::move(x),
                    .y = columnNamedBy(table, settings, "y"),
                    .sigma = weighted ? columnNamedBy(table, settings, "sigma") : nullptr};
  const bool isGuess = chosen.x.empty() || !chosen.y;
  const auto readings =
      chosen.x.size() > 1
          ? std::nullopt
          : namelessReadings(table, chosen.x.empty() ? nullptr : chosen.x[0], chosen.y);
  if (readings) {
    chosen.x = {readings->x.values};
    chosen.y = readings->y.values;
    chosen.namelessErrorsOfX = readings->x.errors;
    if (weighted && !chosen.sigma) chosen.sigma = readings->y.errors;
  } else if (isGuess) {
    chooseOpenAxes(table, chosen, notices);
  }
  if (std::ranges::count(chosen.x, chosen.y) > 0) {
    throw InputError("The column " + quoted(chosen.y->name) + " is chosen for both x and y.");
  }
  if (weighted && !chosen.sigma) {
    chosen.sigma = errorsOfY(table, *chosen.y, chosen.x, settings, notices);
  }
  chosen.converted = convertErrors(chosen.sigma, *chosen.y, notices);
  if (isGuess && settings.text(kDatasetKey) == kOwnData) {
    noteGuess(table, chosen, weighted, notices);
  }
  return chosen;
}

}  // namespace

ColumnList FitColumns::all() const {
  auto columns = x;
  if (y) columns.push_back(y);
  if (sigma) columns.push_back(sigma);
  return columns;
}

FitColumns lineColumns(const Table& table, const Settings& settings, Notices& notices) {
  const Column* x = columnNamedBy(table, settings, "x");
  return columnsWith(x ? ColumnList{x} : ColumnList{}, chooseLine, table, settings, notices);
}

FitColumns fitColumns(const Table& table, const Settings& settings, Notices& notices) {
  const auto& names = settings.names("x");
  auto x = names.empty() ? ColumnList{} : featureColumns(table, names, {}, notices);
  return columnsWith(std::move(x), chooseOneOrSeveralX, table, settings, notices);
}

Names powerNames(const ColumnList& columns, int degree) {
  Names names;
  for (int power = 1; power <= degree; ++power) {
    const auto raised = power == 1 ? "" : formatPowerOfTen(power).substr(2);
    for (const auto* column : columns) {
      const bool isSum = power > 1 && column->name.find_first_of("+-*/^") != std::string::npos;
      names.push_back((isSum ? "(" + column->name + ")" : column->name) + raised);
    }
  }
  return names;
}

}  // namespace converge
