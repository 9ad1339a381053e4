#include "labs/optimization/gradient-descent/fit_data.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/column_names.h"
#include "lab/column_values.h"
#include "lab/columns.h"
#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/class_spellings.h"
#include "labs/shared/fit_columns.h"
#include "labs/shared/nameless_readings.h"
#include "labs/shared/unused_error_bars.h"
#include "numerics/statistics/moments.h"

namespace converge::descent {
namespace {

using optimization::Loss;

constexpr std::size_t kMostColumns = 100;
constexpr std::size_t kMostCells = 5'000'000;
// Squares of the values, and their ratios, must stay within the range of a double.
constexpr double kWidestScale = 1e50;

bool isNamedAsTarget(const Column* column) {
  return isNamedOneOf(*column, {"y", "target", "response", "outcome", "label", "class"});
}

// The measurements that are not taken, without error bars.
ColumnList measurements(const Table& table, const ColumnList& taken, Notices& notices) {
  auto columns = featureColumns(table, {}, taken, notices);
  const auto isErrorBar = [&](const Column* column) { return holdsErrors(table, *column); };
  // A single measurement is fitted against the time, if there is one.
  const auto time = std::ranges::find_if(table.columns, &Column::isTime);
  if (time != table.columns.end() && std::ranges::count(taken, &*time) == 0 &&
      std::ssize(columns) - std::ranges::count_if(columns, isErrorBar) + std::ssize(taken) < 2) {
    columns.insert(columns.begin(), &*time);
    std::erase_if(notices, [](const Notice& notice) { return notice.code == "columns-skipped"; });
  }
  dropErrorBars(table, columns, notices);
  return columns;
}

// The last column that varies, and by preference one with error bars.
const Column& likeliestResult(const Table& table, const ColumnList& numbers) {
  const auto merit = [&](const Column* column) {
    const auto* values = std::get_if<Numbers>(&column->cells);
    if (values != nullptr && moments(*values).constant()) return 0;
    return column != numbers.front() && hasNamedErrors(table, *column) ? 2 : 1;
  };
  return **std::ranges::max_element(numbers.rbegin(), numbers.rend(), {}, merit);
}

const Column& automaticTarget(const Table& table, const Names& xNames, Loss loss) {
  ColumnList taken;
  for (const auto& name : xNames) taken.push_back(&namedColumn(table, name));
  ColumnList twoValued;
  for (const auto& column : table.columns) {
    if (std::ranges::find(taken, &column) != taken.end()) continue;
    const bool isClass = distinctValues(column, 2) == 2;
    if (isNamedAsTarget(&column) && (isClass || (loss == Loss::Square && !column.isText()))) {
      return column;
    }
    if (isClass) twoValued.push_back(&column);
  }
  Notices unheard;
  auto numbers = measurements(table, taken, unheard);
  // The only measurement is needed as x.
  if (taken.empty() && numbers.size() == 1) {
    std::erase(twoValued, numbers[0]);
    numbers.clear();
  }
  if (loss == Loss::Square && !numbers.empty()) return likeliestResult(table, numbers);
  if (!twoValued.empty()) return *twoValued.back();
  if (loss == Loss::Square) {
    throw InputError("A fit needs two columns of numbers, x and y, or one and a two-class column.");
  }
  if (const auto* label = labelColumn(table, "")) return *label;
  throw InputError("Logistic loss needs a column of two classes as y, and this data has none.");
}

ColumnList predictors(const Table& table, const Names& names, const Column& y, Notices& notices) {
  const auto columns = names.empty() ? measurements(table, {&y}, notices)
                                     : featureColumns(table, names, {}, notices);
  if (columns.empty()) {
    throw InputError("A fit needs a column of numbers as x, besides " + quoted(y.name) + " as y.");
  }
  if (std::ranges::find(columns, &y) != columns.end()) {
    throw InputError("The column " + quoted(y.name) + " cannot be both x and y.");
  }
  if (columns.size() > kMostColumns || columns.size() * table.rows() > kMostCells) {
    throw InputError("This lab fits up to " + formatCount(kMostColumns, "column") + " and " +
                     formatCount(kMostCells, "value") + ", not " +
                     formatCount(columns.size(), "column") + " of " +
                     formatCount(table.rows(), "row") + ". Choose fewer columns as x.");
  }
  return columns;
}

// A practical's file without a heading: x, y and dy, or the four columns of two readings. Any wider
// one is taken for a table of features.
bool holdsReadings(const Table& table, const Settings& settings) {
  const auto& xNames = settings.names("x");
  const Column* y = settings.text("y").empty() ? nullptr : &namedColumn(table, settings.text("y"));
  if (xNames.size() > 1 || (y && y->isText())) return false;
  const auto isNameless = [](const Column& column) {
    return isUnnamed(column) && !column.isText();
  };
  if (table.columns.size() == 3) return std::ranges::all_of(table.columns, isNameless);
  const Column* x = xNames.empty() ? nullptr : &namedColumn(table, xNames[0]);
  return namelessReadings(table, x, y).has_value();
}

FitColumns chosenColumns(const Table& table, const Settings& settings, Loss loss,
                         Notices& notices) {
  if (loss == Loss::Square && holdsReadings(table, settings))
    return fitColumns(table, settings, notices);
  const auto& xNames = settings.names("x");
  const auto& y = settings.text("y").empty() ? automaticTarget(table, xNames, loss)
                                             : namedColumn(table, settings.text("y"));
  const auto x = predictors(table, xNames, y, notices);
  if (settings.text(kDatasetKey) == kOwnData && (xNames.empty() || settings.text("y").empty())) {
    Names named;
    for (const auto* column : x) named.push_back(quoted(column->name));
    noteGuessedColumns(table, quoted(y.name) + " is to be predicted from " + formatList(named),
                       notices);
  }
  return {x, &y};
}

// 1 for the positive class and 0 for the rest.
Vector classIndicator(const Column& y, const std::string& wanted, FitData& data) {
  constexpr std::size_t kMostClasses = 30;
  const auto [ofRow, names] = classesOf(y, data.rows);
  if (names.size() < 2 || names.size() > kMostClasses) {
    throw InputError("The column " + quoted(y.name) + " has " +
                     formatCount(names.size(), "different value") +
                     ", so it does not sort the rows into classes. Choose another as y.");
  }
  noteLookalikeClasses(names, data.notices);
  const auto positive = wanted.empty() ? names.end() - 1 : std::ranges::find(names, wanted);
  if (positive == names.end()) {
    throw InputError("The column " + quoted(y.name) + " has no class " + quoted(wanted) +
                     ". It has " + formatList(names, 12) + ".");
  }
  data.positiveClass = *positive;
  if (names != Names{"0", "1"} || *positive != "1") {
    Names others = names;
    std::erase(others, *positive);
    for (auto& other : others) other = quoted(other);
    data.yTitle = y.name + " is " + *positive;
    data.notices.push_back({"classes", "In " + quoted(y.name) + ", " + quoted(*positive) +
                                           " counts as 1, and " + formatList(others) + " as 0."});
  }
  Vector indicator(ofRow.size());
  for (std::size_t i = 0; i < ofRow.size(); ++i) indicator[i] = names[ofRow[i]] == *positive;
  return indicator;
}

Vector valuesOf(const Column& column, const Rows& rows) {
  Vector values(rows.size());
  column.gather(rows, values.data());
  const double size = values.cwiseAbs().maxCoeff();
  if (size > kWidestScale || (size > 0 && size < 1 / kWidestScale)) {
    throw InputError("The values of " + quoted(column.name) + " are about " + formatNumber(size) +
                     ". Give them in a unit that puts them between 10⁻⁵⁰ and 10⁵⁰.");
  }
  return values;
}

Matrix varyingColumns(const ColumnList& columns, FitData& data) {
  Matrix x(data.rows.size(), columns.size());
  Names constant;
  for (const auto* column : columns) {
    const Vector values = valuesOf(*column, data.rows);
    data.isConstant.push_back(values.minCoeff() == values.maxCoeff());
    if (data.isConstant.back()) {
      constant.push_back(quoted(column->name));
      continue;
    }
    x.col(data.usedNames.size()) = values;
    data.usedNames.push_back(column->name);
    data.usedTitles.push_back(column->title());
  }
  if (data.usedNames.empty()) {
    throw InputError("There is no slope to fit: every row has the same " + formatList(constant) +
                     ".");
  }
  if (!constant.empty()) {
    data.notices.push_back(
        {"constant-columns",
         "The same in every row, and so given the weight 0: " + formatList(constant) + "."});
  }
  return x.leftCols(data.usedNames.size());
}

}  // namespace

FitData readFitData(const Table& table, const Settings& settings, Loss loss) {
  FitData data;
  const auto chosen = chosenColumns(table, settings, loss, data.notices);
  const auto& x = chosen.x;
  const Column& y = *chosen.y;
  data.xNames = namesOf(x);
  data.yName = y.name;
  data.yTitle = y.title();
  auto needed = x;
  needed.push_back(&y);
  data.rows = usableRows(table, needed, settings, data.notices);
  if (data.rows.size() < 2) {
    throw InputError("A fit needs at least two complete rows, and this data has " +
                     formatCount(data.rows.size()) + ".");
  }
  Vector target = loss == Loss::Logistic || y.isText()
                      ? classIndicator(y, settings.text("positive_class"), data)
                      : valuesOf(y, data.rows);
  auto columns = varyingColumns(x, data);
  if (loss == Loss::Logistic) data.separation.emplace(columns, target);
  data.design = std::make_shared<const optimization::Design>(
      makeDesign(loss, std::move(columns), std::move(target)));
  return data;
}

}  // namespace converge::descent
