#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/columns.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/sampling/mcmc/model.h"
#include "labs/shared/error_columns.h"
#include "labs/shared/fit_columns.h"
#include "numerics/random/generator.h"
#include "numerics/statistics/distributions.h"
#include "numerics/statistics/moments.h"

namespace converge::mcmc {
namespace {

constexpr std::size_t kMostPointsDrawn = 1500;

// y = 1 + x/2 with noise. It is the same for every seed, so that only the sampling varies.
Table simulatedData() {
  Random random(2, 0);
  Numbers x, y, sigma;
  for (int i = 0; i < 16; ++i) {
    x.push_back(0.5 + 0.6 * i + random.uniform(-0.2, 0.2));
    sigma.push_back(random.uniform(0.4, 1.1));
    y.push_back(1 + x.back() / 2 + sigma.back() * random.normal());
  }
  return {.columns = {{.name = "x", .cells = x},
                      {.name = "y", .cells = y},
                      {.name = "sigma", .cells = sigma}}};
}

Axis axisFor(const Column& column, const Numbers& values, double margin) {
  const auto [low, high] = std::ranges::minmax(values);
  margin += 0.08 * (high - low);
  return {.label = column.title(), .range = Interval{low - margin, high + margin}};
}

void checkPoints(const LineData& data, const FitColumns& columns) {
  const std::size_t needed = columns.sigma ? 2 : 3;
  if (data.rows.size() < needed) {
    throw InputError("A line needs 2 points with error bars, or 3 without. The data has " +
                     formatCount(data.rows.size(), "usable row") + ".");
  }
  if (moments(data.x).constant()) {
    throw InputError("Every value of " + quoted(columns.x[0]->name) +
                     " is the same, so the data says nothing about a slope.");
  }
  if (columns.sigma) checkErrorBars(*columns.sigma, data.rows);
}

LineData fitted(const FitColumns& columns, const Rows& rows) {
  LineData data{.x = columns.x[0]->gather(rows), .y = columns.y->gather(rows), .rows = rows};
  if (columns.sigma) data.errors = columns.sigma->gather(rows);
  checkPoints(data, columns);
  const auto line = data.posterior = sampling::linePosterior(data.x, data.y, data.errors);
  if (!columns.sigma && line.scatter == 0) {
    throw InputError(quoted(columns.y->name) + " against " + quoted(columns.x[0]->name) +
                     " lies exactly on a line, so the scatter gives no noise level. Choose other "
                     "columns as x and y, or one of error bars.");
  }
  if (!std::isnormal(line.slopeError) || !std::isfinite(line.slope * line.centre)) {
    throw InputError("These numbers span too many powers of ten to fit a line to them.");
  }
  data.xAxis = axisFor(*columns.x[0], data.x, 0);
  data.yAxis = axisFor(*columns.y, data.y, 4 * line.heightError);
  return data;
}

void thinForDrawing(LineData& data, Notices& notices) {
  const std::size_t count = data.rows.size();
  if (count <= kMostPointsDrawn) return;
  const std::size_t stride = (count - 1) / kMostPointsDrawn + 1;
  const auto thin = [&](auto& values) {
    auto all = std::exchange(values, {});
    for (std::size_t i = 0; i < all.size(); i += stride) values.push_back(all[i]);
  };
  thin(data.x);
  thin(data.y);
  thin(data.errors);
  thin(data.rows);
  notices.push_back({"points-thinned", "All " + formatCount(count, "row") + " are used, and " +
                                           formatCount(data.rows.size()) + " are drawn."});
}

void describeErrorBars(const Column& sigma, double chiSquare, double degrees, Notices& notices) {
  notices.push_back({"error-bars", "The error bars in " + quoted(sigma.name) +
                                       " are taken as they stand. The best line has χ² = " +
                                       formatNumber(chiSquare < 1e-12 ? 0 : chiSquare, 4) +
                                       " for " + formatCount(degrees, "degree") + " of freedom."});
  if (degrees > 0 && chiSquaredUpperTail(chiSquare, degrees) < 0.005) {
    notices.push_back({"poor-fit",
                       "χ² is too large: the error bars are too small or the data does not "
                       "follow a line, and the posterior is then too narrow.",
                       true});
  }
}

// With a prior flat in log σ, integrating the noise level out turns the Gaussian into a t.
sampling::SharedTarget unknownNoiseTarget(double scatter, double degrees, Notices& notices) {
  auto integrated = sampling::studentT(degrees);
  const auto level = "No error bars are in use, and the points scatter by " + formatNumber(scatter);
  if (integrated->hottest() >= 1) {
    notices.push_back({"noise-integrated",
                       level +
                           ". The noise level is integrated out, so the posterior is Student's "
                           "t with " +
                           formatCount(degrees) + " degrees of freedom."});
    return integrated;
  }
  notices.push_back({"noise-fixed",
                     level +
                         ". With so few, the noise level is fixed at that value: the deviations "
                         "are the usual standard errors, and intervals need Student's t with " +
                         formatCount(degrees, "degree") + " of freedom.",
                     true});
  return sampling::correlatedGaussian(0);
}

// The chains move in the height at the centre and the slope, each in its standard errors. The
// target is round there, so the intercept, a tilted direction, has the same marginal as they do.
void setCoordinates(Model& model, const sampling::LinePosterior& line) {
  const Scale slope{"slope", line.slope, line.slopeError};
  const double lever = -line.centre * line.slopeError;
  const double interceptError = std::hypot(line.heightError, lever);
  model.axes = {{"height at the centre of the data", line.height, line.heightError}, slope};
  model.quantities = {{{"intercept", line.height - line.slope * line.centre, interceptError},
                       {line.heightError / interceptError, lever / interceptError}},
                      {slope, {0, 1}}};
  model.headline = 1;
}

}  // namespace

Model lineModel(const Inputs& inputs) {
  static const Table kSimulated = simulatedData();
  const Table& table = inputs.data ? *inputs.data : kSimulated;
  Model model;
  const auto columns = lineColumns(table, inputs.settings, model.notices);
  const auto used = columns.all();
  auto data = fitted(columns, usableRows(table, used, inputs.settings, model.notices));
  const auto degrees = static_cast<double>(data.rows.size() - 2);
  if (columns.sigma) {
    model.target = sampling::correlatedGaussian(0);
    describeErrorBars(*columns.sigma, data.posterior.chiSquare, degrees, model.notices);
  } else {
    model.target = unknownNoiseTarget(data.posterior.scatter, degrees, model.notices);
  }
  setCoordinates(model, data.posterior);
  thinForDrawing(data, model.notices);
  model.line = std::move(data);
  const std::array keys{"x", "y", "sigma"};
  for (std::size_t i = 0; i < used.size(); ++i) {
    model.hints.push_back({.key = keys[i], .chosen = used[i]->name});
  }
  return model;
}

}  // namespace converge::mcmc
