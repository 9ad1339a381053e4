#include "labs/fitting/regression/problem.h"

#include <algorithm>
#include <cmath>

#include "lab/column_names.h"
#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/fitting/regression/simulated.h"
#include "labs/shared/error_columns.h"

namespace converge::regression {
namespace {

using least_squares::Extent;

constexpr std::size_t kMostTerms = 512;
// Rows × terms², which the time is proportional to.
constexpr double kMostWork = 1e10;
constexpr std::size_t kMostDrawn = 2000;
// Products of these with each other must stay within the range of a double.
constexpr double kWidestY = 1e70;
constexpr double kWidestPower = 1e100;

Extent extentOf(const Column& column, const Rows& rows) {
  const auto [low, high] = std::ranges::minmax(column.gather(rows));
  return {low, high};
}

Interval withMargin(Extent extent, double share) {
  const double size = extent.low == 0 ? 1 : std::abs(extent.low);
  const double margin = share * (extent.high > extent.low ? extent.high - extent.low : size);
  return {extent.low - margin, extent.high + margin};
}

// Points that were left out stay in view, to be put back, unless they would squash the rest.
Extent withNearby(Extent extent, const Numbers& values) {
  const double width = extent.high - extent.low;
  const Extent limit{extent.low - width, extent.high + width};
  for (const double value : values) {
    if (!(value >= limit.low && value <= limit.high)) continue;
    extent = {std::min(extent.low, value), std::max(extent.high, value)};
  }
  return extent;
}

void checkSize(const Column& column, double size) {
  if (size == 0 || (size <= kWidestY && size >= 1 / kWidestY)) return;
  throw InputError("The values of " + quoted(column.name) + " reach " + formatNumber(size) +
                   ". Give them in a unit that puts them between 10⁻⁷⁰ and 10⁷⁰.");
}

void checkPowers(const Column& column, Extent extent, int degree) {
  const double size = std::max(-extent.low, extent.high);
  const double width = extent.high > extent.low ? extent.high - extent.low : size;
  if (size == 0 || std::pow(std::max({size, 1 / width, size / width}), degree) <= kWidestPower) {
    return;
  }
  throw InputError("At degree " + std::to_string(degree) + ", the powers of " +
                   quoted(column.name) +
                   " span more than 100 powers of ten. Subtract an offset from it, change its "
                   "unit, or lower the degree.");
}

void checkAmount(std::size_t rows, std::size_t terms) {
  if (rows == 0) throw InputError("No row is left that has a value in every chosen column.");
  if (terms == 0) throw InputError("With degree 0 and no intercept there is nothing to fit.");
  if (terms <= kMostTerms && static_cast<double>(rows) * terms * terms <= kMostWork) return;
  throw InputError("This lab fits up to " + formatCount(kMostTerms, "coefficient") +
                   ", with rows × coefficients² up to 10¹⁰, not " + formatCount(terms) + " to " +
                   formatCount(rows, "row") + ". Choose fewer columns or a lower degree.");
}

void readMoved(const Numbers& triples, Problem& problem) {
  if (triples.size() % 3 != 0) throw InputError("moved needs a row, an x and a y for each point.");
  if (!triples.empty() && !problem.hasOneX()) {
    throw InputError("Points can be moved only in a fit to a single x.");
  }
  Rows rows;
  for (std::size_t i = 0; i < triples.size(); i += 3) {
    const double row = triples[i] - 1;
    if (!std::ranges::binary_search(problem.rows, row, std::less<>())) continue;
    rows.push_back(static_cast<std::uint32_t>(row));
    problem.moved[rows.back()] = {triples[i + 1], triples[i + 2]};
  }
  if (rows.empty()) return;
  problem.notices.push_back(
      {"points-moved",
       "You have moved " + describeRows(rows) + ", so this is not the fit to the data as given.",
       true});
}

std::vector<Extent> checkedExtents(const Problem& problem) {
  std::vector<Extent> extents;
  for (const auto* column : problem.columns.x) {
    auto& extent = extents.emplace_back(extentOf(*column, problem.rows));
    for (const auto& [row, place] : problem.moved) {
      extent = {std::min(extent.low, place.first), std::max(extent.high, place.first)};
    }
    checkPowers(*column, extent, std::max(problem.degree, 1));
  }
  return extents;
}

void chooseDrawn(const Numbers& excluded, Problem& problem) {
  const auto& rows = problem.rows;
  Rows some;
  const std::size_t stride = (rows.size() - 1) / kMostDrawn + 1;
  for (std::size_t i = 0; i < rows.size(); i += stride) some.push_back(rows[i]);
  problem.drawn = problem.gather(some);
  if (stride > 1) {
    problem.notices.push_back({"points-thinned", "All " + formatCount(rows.size(), "row") +
                                                     " are used, and " + formatCount(some.size()) +
                                                     " are drawn."});
  }
  some.clear();
  for (const double number : excluded) some.push_back(static_cast<std::uint32_t>(number) - 1);
  problem.excluded = problem.gather(some);
}

void noteKindOfX(Problem& problem) {
  for (const auto* x : problem.columns.x) {
    if (x->isTime) {
      problem.notices.push_back({"time-in-seconds", quoted(x->name) +
                                                        " counts in seconds, from 1970 if it holds "
                                                        "dates, so its slope is per second."});
    }
    if (problem.hasOneX() && hasNamedErrors(*problem.table, *x)) {
      problem.notices.push_back(
          {"x-errors-unused",
           quoted(x->name) + " is taken as exact here. The curve-fit lab can use its error bars."});
    }
  }
}

}  // namespace

Problem::Problem(const Inputs& inputs)
    : table(inputs.data), degree(inputs.settings.integer("degree")) {
  const auto& settings = inputs.settings;
  const auto simulation = table ? Simulation{table} : simulate(settings, inputs.seed);
  table = simulation.table;
  columns = fitColumns(*table, settings, notices);
  if (hasOneX() && columns.x[0] == &table->columns[0] && columns.y == &table->columns[1]) {
    truth = simulation.truth;
  }
  rows = usableRows(*table, columns.all(), settings, notices);
  terms = powerNames(columns.x, degree);
  if (settings.flag("intercept")) terms.insert(terms.begin(), "intercept");
  checkAmount(rows.size(), terms.size());
  if (weighted()) {
    checkErrorBars(*columns.sigma, rows);
    const auto bars = extentOf(*columns.sigma, rows);
    for (const double size : {bars.low, bars.high}) checkSize(*columns.sigma, size);
  }
  const auto y = extentOf(*columns.y, rows);
  checkSize(*columns.y, std::max(-y.low, y.high));

  readMoved(settings.numbers(kMovedKey), *this);
  basis = std::make_shared<const least_squares::PowerBasis>(checkedExtents(*this), degree,
                                                            settings.flag("intercept"));
  chooseDrawn(settings.numbers(kExcludeKey), *this);
  noteKindOfX(*this);
  const double bar = weighted() ? std::min(std::ranges::max(drawn.sigma), y.high - y.low) : 0;
  xRange = withMargin(withNearby(extentOf(*columns.x[0], rows), excluded.x), 0.08);
  yRange = withMargin(withNearby({y.low - bar, y.high + bar}, excluded.y), weighted() ? 0.1 : 0.25);
}

Sample Problem::gather(std::span<const std::uint32_t> some) const {
  Sample sample{.rows = {some.begin(), some.end()}, .y = columns.y->gather(some)};
  sample.sigma = weighted() ? columns.sigma->gather(some) : Numbers(some.size(), 1);
  for (std::size_t i = 0; i < some.size(); ++i) {
    for (const auto* column : columns.x) sample.x.push_back(column->number(some[i]));
    const auto place = moved.find(some[i]);
    if (place != moved.end()) std::tie(sample.x.back(), sample.y[i]) = place->second;
  }
  return sample;
}

double Problem::trueCoefficient(std::size_t term) const {
  if (truth.empty() || !basis->hasIntercept() || terms.size() < truth.size()) return NAN;
  return term < truth.size() ? truth[term] : 0;
}

double polynomialAt(const Numbers& coefficients, double x) {
  double value = 0;
  for (auto k = coefficients.size(); k-- > 0;) value = value * x + coefficients[k];
  return value;
}

}  // namespace converge::regression
