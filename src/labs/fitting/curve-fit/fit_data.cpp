#include "labs/fitting/curve-fit/fit_data.h"

#include <algorithm>
#include <utility>

#include "lab/data_formulas.h"
#include "lab/data_parameters.h"
#include "lab/formulas.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/error_columns.h"
#include "labs/shared/fit_columns.h"

namespace converge::curve_fit {
namespace {

constexpr std::size_t kMostPoints = 200'000;

void noteChoice(const char* key, const Column* column, FitData& data) {
  if (column != nullptr) data.hints.push_back({.key = key, .chosen = column->name});
}

const Column& binnedColumn(const Table& table, const Settings& settings, Notices& notices) {
  for (const char* key : {"x", "y"}) {
    if (!settings.text(key).empty()) return numericColumn(table, settings.text(key));
  }
  Notices unused;
  const auto measurements = featureColumns(table, {}, {}, unused);
  if (measurements.empty()) throw InputError("Choose a column of numbers as x, to be binned.");
  if (measurements.size() > 1) {
    notices.push_back(
        {"columns-guessed", "The histogram is of " + quoted(measurements[0]->name) +
                                ". Choose another column as x if that is not meant."});
  }
  return *measurements[0];
}

struct Binning {
  double low, width;
  std::size_t count;
};

Binning binningOf(const Numbers& values, const Settings& settings) {
  const auto count = static_cast<std::size_t>(settings.integer("bins"));
  if (const auto& range = settings.numbers("range"); !range.empty()) {
    if (range.size() != 2 || !(range[0] < range[1])) {
      throw InputError("The range of the histogram is two rising numbers, such as 70, 110.");
    }
    return {range[0], (range[1] - range[0]) / count, count};
  }
  const auto [low, high] = std::ranges::minmax(values);
  if (low == high) throw InputError("All values are the same, so they make no histogram.");
  if (std::ranges::any_of(values, [](double x) { return x != std::floor(x); }) ||
      high - low > 1e9) {
    return {low, (high - low) / count, count};
  }
  // Bins that held unequal numbers of whole numbers would give a comb.
  const double width = std::ceil((high - low + 1) / count);
  return {low - 0.5, width, static_cast<std::size_t>(std::ceil((high - low + 1) / width))};
}

FitData histogramData(const Table& table, const ColumnList& inputs, const Settings& settings) {
  if (inputs.size() > 1) throw InputError("A model for a histogram can use only one column.");
  FitData data;
  const auto& column = inputs[0] ? *inputs[0] : binnedColumn(table, settings, data.notices);
  const auto values = column.gather(usableRows(table, {&column}, settings, data.notices));
  if (values.empty()) throw InputError("No row has a value of " + quoted(column.name) + ".");
  const auto [low, width, count] = binningOf(values, settings);
  Numbers centres, counts(count);
  for (std::size_t bin = 0; bin < count; ++bin) centres.push_back(low + (bin + 0.5) * width);
  std::size_t inside = 0;
  for (const double value : values) {
    // A value on an edge belongs to the bin above, whatever rounding says; the top edge is closed.
    const double place = (value - low) / width + 1e-9;
    if (!(place >= 0 && place <= count + 2e-9)) continue;
    ++counts[std::min(static_cast<std::size_t>(place), count - 1)];
    ++inside;
  }
  if (inside == 0) throw InputError("No value of " + quoted(column.name) + " lies in that range.");

  data.observations = {.inputs = {centres}, .y = counts, .counts = true};
  data.binWidth = width;
  data.inputNames = {column.name};
  data.xTitle = column.title();
  data.yTitle =
      "count per bin of " + formatNumber(width) + (column.unit.empty() ? "" : " ") + column.unit;
  noteChoice("x", &column, data);
  data.hints.push_back({.key = "range", .chosen = Numbers{low, low + count * width}});
  data.notices.push_back(
      {"histogram", formatCount(inside) + " of " + formatCount(values.size(), "value") +
                        " fall in the " + formatCount(count, "bin") +
                        ". The model is the expected count of a bin, taken at its centre."});
  return data;
}

// The table without the model's further inputs, and with y computed if it is a formula.
Table tableForY(const Table& table, const ColumnList& inputs, const std::string& y) {
  Table rest;
  for (const auto& column : table.columns) {
    if (std::find(inputs.begin() + 1, inputs.end(), &column) == inputs.end()) {
      rest.columns.push_back(column);
    }
  }
  if (table.find(y) != nullptr || y.find_first_of("(/*^") == y.npos) return rest;
  try {
    auto computed = withComputedColumns(table, y).columns[table.columns.size()];
    computed.name = y;
    rest.columns.push_back(std::move(computed));
  } catch (const formula::FormulaError& error) {
    refuseFormula("y", y, error);
  }
  return rest;
}

const Column* chosenErrorsOfX(const Table& table, const FitColumns& columns,
                              const Settings& settings) {
  if (!settings.flag("error_bars") || !settings.flag("x_errors")) return nullptr;
  if (const auto& name = settings.text("sigma_x"); !name.empty()) {
    if (columns.sigma == nullptr) throw InputError("Errors in x need error bars of y as well.");
    return &numericColumn(table, name);
  }
  if (columns.sigma == nullptr) return nullptr;
  if (columns.namelessErrorsOfX != nullptr) return columns.namelessErrorsOfX;
  const Column* found = errorsOfX(table, *columns.x[0], settings);
  return found == columns.y || found == table.find(columns.sigma->name) ? nullptr : found;
}

Numbers checked(const Column& column, const Rows& rows, const char* rule, bool (*holds)(double)) {
  auto values = column.gather(rows);
  const auto bad = std::ranges::find_if_not(values, holds);
  if (bad == values.end()) return values;
  throw InputError(std::string(rule) + ", but " + quoted(column.name) + " is " +
                   formatNumber(*bad, 6) + " in " + describeRows({rows[bad - values.begin()]}) +
                   ".");
}

void gatherPoints(const FitColumns& columns, const Column* sigmaX, FitData& data) {
  auto& seen = data.observations;
  seen.y = seen.counts ? checked(*columns.y, data.rows, "Counts are whole numbers from 0",
                                 [](double n) { return n >= 0 && n == std::floor(n); })
                       : columns.y->gather(data.rows);
  if (columns.sigma == nullptr) return;
  checkErrorBars(*columns.sigma, data.rows);
  seen.errors = columns.sigma->gather(data.rows);
  auto said = "The error bars in " + quoted(columns.sigma->name);
  if (sigmaX != nullptr) {
    seen.errorsOfX = checked(*sigmaX, data.rows, "Errors in x cannot be negative",
                             [](double error) { return error >= 0; });
    said += ", and those of x in " + quoted(sigmaX->name) + ",";
  }
  data.notices.push_back({"error-bars", said + " are taken as they stand."});
}

FitData pointData(const Table& whole, const ColumnList& inputs, const Settings& given) {
  FitData data{.observations = {.counts = given.text("data_kind") == "counts"}};
  const auto table = tableForY(whole, inputs, given.text("y"));
  if (std::ranges::count(table.columns, false, &Column::isText) < 2) {
    throw InputError(
        "A fit to points needs a column of numbers for y, besides those in the model. For a single "
        "column, choose a histogram as the kind of data.");
  }
  Values overrides;
  if (inputs[0] != nullptr) overrides["x"] = inputs[0]->name;
  // The error bars of a column are not those of a formula in it.
  const bool yIsFormula = !given.text("y").empty() && whole.find(given.text("y")) == nullptr;
  if (data.observations.counts || (yIsFormula && given.text("sigma").empty())) {
    overrides["error_bars"] = false;
  }
  const auto settings = given.withExactly(overrides);
  const auto columns = lineColumns(table, settings, data.notices);
  const auto* sigmaX = chosenErrorsOfX(table, columns, settings);
  const auto convertedX = convertErrors(sigmaX, *columns.x[0], data.notices);

  ColumnList used = inputs;
  used[0] = columns.x[0];
  const auto inputCount = used.size();
  for (const auto* column : {columns.y, columns.sigma, sigmaX}) {
    if (column != nullptr) used.push_back(column);
  }
  data.rows = usableRows(whole, used, settings, data.notices);
  if (data.rows.empty()) throw InputError("No row has all the values that the fit needs.");
  const auto most = kMostPoints / (sigmaX != nullptr ? fitting::FitProblem::kEffortOfErrorInX : 1);
  if (data.rows.size() > most) {
    throw InputError("A curve can be fitted to " + formatCount(most) + " points at most" +
                     (sigmaX != nullptr ? ", if x has errors" : "") +
                     ". Filter the rows, or fit a histogram.");
  }
  for (std::size_t k = 0; k < inputCount; ++k) {
    data.observations.inputs.push_back(used[k]->gather(data.rows));
    data.inputNames.push_back(used[k]->name);
  }
  gatherPoints(columns, sigmaX, data);
  for (const double number : settings.numbers(kExcludeKey)) {
    data.excluded.rows.push_back(static_cast<std::uint32_t>(number) - 1);
  }
  data.excluded.x = columns.x[0]->gather(data.excluded.rows);
  data.excluded.y = columns.y->gather(data.excluded.rows);

  data.xTitle = columns.x[0]->title();
  data.yTitle = columns.y->title();
  noteChoice("x", columns.x[0], data);
  noteChoice("y", columns.y, data);
  noteChoice("sigma", columns.sigma, data);
  noteChoice("sigma_x", sigmaX, data);
  return data;
}

}  // namespace

FitData fitData(const Table& table, const ColumnList& inputs, const Settings& settings) {
  return settings.text("data_kind") == "histogram" ? histogramData(table, inputs, settings)
                                                   : pointData(table, inputs, settings);
}

}  // namespace converge::curve_fit
