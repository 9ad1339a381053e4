#include "labs/linear-algebra/covariance/source.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/matrix_display.h"
#include "labs/shared/matrix_input.h"
#include "numerics/random/generator.h"

namespace converge::scatter {
namespace {

constexpr std::size_t kMostColumns = 100;

// A larger sample begins with the points of a smaller one.
Matrix simulatedPoints(const Settings& settings, std::uint32_t seed) {
  const double rho = settings.number("rho");
  Random random(seed, 0);
  Matrix points(settings.integer("count"), 2);
  for (auto point : points.rowwise()) {
    const double shared = random.normal();
    const double own = random.normal();
    point[0] = settings.number("sigma_x") * shared;
    point[1] = settings.number("sigma_y") * (rho * shared + std::sqrt(1 - rho * rho) * own);
  }
  return points;
}

SharedTable tableOf(const Matrix& points) {
  const auto names = points.cols() <= 3 ? Names{"x", "y", "z"} : subscripted("x", points.cols());
  Table table{.name = "Points"};
  for (Index j = 0; j < points.cols(); ++j) {
    table.columns.push_back({.name = names[j], .cells = entriesOf(points.col(j))});
  }
  return std::make_shared<const Table>(std::move(table));
}

// A column that is chosen for an axis is measured, whatever the other columns are.
Index placeOf(const std::string& name, Source& source) {
  if (name.empty()) return -1;
  const auto* column = &numericColumn(*source.table, name);
  const Index place = std::ranges::find(source.columns, column) - source.columns.begin();
  if (place == std::ssize(source.columns)) source.columns.push_back(column);
  return place;
}

void chooseColumns(const Settings& settings, Source& source) {
  const auto& table = *source.table;
  source.columns = featureColumns(table, settings.names("columns"), {}, source.notices);
  source.x = placeOf(settings.text("x"), source);
  source.y = placeOf(settings.text("y"), source);
  if (source.x >= 0 && source.x == source.y) {
    throw InputError("Both axes show " + quoted(settings.text("x")) + ". Choose two columns.");
  }
}

}  // namespace

Source sourceOf(const Inputs& inputs) {
  const auto& settings = inputs.settings;
  Source source{inputs.data};
  if (inputs.data) {
    chooseColumns(settings, source);
  } else {
    source.table =
        tableOf(settings.text(kDatasetKey) == "simulated" ? simulatedPoints(settings, inputs.seed)
                                                          : matrixOf(settings.text("points")));
    for (const auto& column : source.table->columns) source.columns.push_back(&column);
    source.x = 0;
    source.y = 1;
  }
  if (source.columns.size() < 2 || source.columns.size() > kMostColumns) {
    throw InputError("This lab takes from 2 to " + formatCount(kMostColumns) +
                     " columns of numbers, and has been given " +
                     formatCount(source.columns.size()) + ". Choose the columns.");
  }
  source.rows = usableRows(*source.table, source.columns, settings, source.notices);
  if (source.rows.size() < 2) {
    throw InputError("A variance needs at least 2 complete rows, and this data has " +
                     formatCount(source.rows.size()) +
                     ". Add rows, or leave out the columns that have gaps.");
  }
  return source;
}

}  // namespace converge::scatter
