#include "labs/shared/nameless_readings.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "lab/column_names.h"
#include "lab/columns.h"
#include "lab/input_error.h"
#include "numerics/statistics/moments.h"

namespace converge {
namespace {

Numbers numbersOf(const Column& column) {
  Numbers numbers(column.size());
  for (std::size_t row = 0; row < numbers.size(); ++row) numbers[row] = column.number(row);
  return numbers;
}

// Error bars are small beside the range of their values, and alike in size or in per cent.
bool isPlausible(const Reading& reading) {
  const auto values = numbersOf(*reading.values);
  auto errors = numbersOf(*reading.errors);
  const auto ofValues = moments(values);
  const auto sizes = moments(errors);
  if (!(sizes.min >= 0 && sizes.mean < (ofValues.max - ofValues.min) / 4)) return false;
  for (std::size_t row = 0; row < errors.size(); ++row) {
    errors[row] = values[row] != 0 ? errors[row] / std::abs(values[row]) : NAN;
  }
  const auto shares = moments(errors);
  return sizes.max <= 10 * sizes.min || shares.max <= 10 * shares.min;
}

bool countsRows(const Column& column) {
  const auto numbers = numbersOf(column);
  const auto skips = [](double a, double b) { return b != a + 1; };
  return !numbers.empty() && (numbers[0] == 0 || numbers[0] == 1) &&
         std::ranges::adjacent_find(numbers, skips) == numbers.end();
}

// After 1, 2, 3 …, a column that keeps rising may be an x that follows its row numbers.
bool couldFollowACounter(const ColumnList& columns) {
  const auto second = numbersOf(*columns[1]);
  return countsRows(*columns[0]) &&
         std::ranges::adjacent_find(second, std::greater_equal{}) == second.end();
}

std::optional<NamelessReadings> onlyPlausibleLayout(const ColumnList& columns) {
  const NamelessReadings alternating{{columns[0], columns[1]}, {columns[2], columns[3]}};
  const NamelessReadings errorsLast{{columns[0], columns[2]}, {columns[1], columns[3]}};
  const auto fits = [](const NamelessReadings& layout) {
    return isPlausible(layout.x) && isPlausible(layout.y);
  };
  if (fits(alternating) == fits(errorsLast)) return {};
  if (fits(errorsLast)) return errorsLast;
  if (couldFollowACounter(columns)) return {};
  return alternating;
}

}  // namespace

std::optional<NamelessReadings> namelessReadings(const Table& table, const Column* x,
                                                 const Column* y) {
  ColumnList columns;
  int named = 0;
  for (const auto& column : table.columns) {
    if (column.isText()) continue;
    if (isUnnamed(column)) columns.push_back(&column);
    if (!isUnnamed(column) && !holdsErrors(table, column)) ++named;
  }
  if (columns.size() == 5 && countsRows(*columns[0])) columns.erase(columns.begin());
  if (columns.size() != 4 || named > 1 || (x && y)) return {};

  auto layout = onlyPlausibleLayout(columns);
  if (layout && (x == layout->y.values || y == layout->x.values)) std::swap(layout->x, layout->y);
  if (y && !layout) return {};
  if (y) return NamelessReadings{{layout->x.values}, {y}};
  if (!layout) {
    throw InputError(
        "The file does not name its columns, and their numbers do not tell which are measurements "
        "and which are error bars. Choose x, y and any error bars.");
  }
  if (x && x != layout->x.values) layout->x = {x};
  return layout;
}

}  // namespace converge
