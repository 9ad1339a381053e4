#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/fitting/regression/presentation.h"

namespace converge::regression {
namespace {

Numbers listOf(std::size_t count, const std::function<double(std::size_t)>& entry) {
  Numbers values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = entry(i);
  return values;
}

const char* errorLabel(const Fit& fit) {
  return fit.lambda > 0 ? "Posterior deviation" : "Standard error";
}

ResultTable coefficientTable(const Fit& fit) {
  const auto& terms = fit.problem->terms;
  return {"coefficients",
          fit.isComplete() ? "Coefficients" : "Coefficients, from the rows so far",
          {{"name", "Term", terms},
           {"value", "Value", listOf(terms.size(), [&](auto i) { return fit.coefficient(i); })},
           {"error", errorLabel(fit), listOf(terms.size(), [&](auto i) { return fit.error(i); })}}};
}

ResultTable intervalTable(const Fit& fit, double level) {
  const auto& terms = fit.problem->terms;
  const auto count = terms.size();
  const auto shifted = [&](double errors) {
    return listOf(count, [&](auto i) { return fit.coefficient(i) + errors * fit.error(i); });
  };
  const auto scaled = [&](double factor) {
    return listOf(count, [&](auto i) { return factor * fit.error(i); });
  };
  const auto chanceOfZero = [&](std::size_t i) {
    return 2 * fit.upperTail(std::abs(fit.coefficient(i)) / fit.error(i));
  };
  const double reach = fit.reach(level);
  ResultTable table{
      "intervals",
      formatPercent(level, 4) + (fit.lambda > 0 ? " credible" : " confidence") + " intervals",
      {{"name", "Term", terms}, {"low", "From", shifted(-reach)}, {"high", "To", shifted(reach)}}};
  if (fit.lambda > 0) return table;
  table.columns.push_back({"p_value", "p against 0", listOf(count, chanceOfZero)});
  table.columns.push_back(
      fit.problem->weighted()
          ? ResultColumn{"scaled_error", "Error × √(χ²/(n − d))", scaled(fit.scatter())}
          : ResultColumn{"error_n", "Error, dividing by n",
                         scaled(std::sqrt(fit.degreesOfFreedom() / fit.rows))});
  return table;
}

ResultTable covarianceTable(const Fit& fit, std::size_t maxRows) {
  const auto& terms = fit.problem->terms;
  const auto count = std::min(terms.size(), maxRows);
  ResultTable table{"covariance",
                    fit.lambda > 0 ? "Posterior covariance" : "Covariance",
                    {{"name", "Term", Names(terms.begin(), terms.begin() + count)}},
                    terms.size()};
  for (std::size_t j = 0; j < terms.size(); ++j) {
    const auto entry = [&](auto i) { return fit.error(i) * fit.correlation(i, j) * fit.error(j); };
    table.columns.push_back({"w" + std::to_string(j), terms[j], listOf(count, entry)});
  }
  return table;
}

ResultTable predictionTable(const Fit& fit, const Numbers& places) {
  const auto& x = fit.problem->columns.x;
  const auto count = places.size() / x.size();
  const auto at = [&](std::size_t i) { return std::span(places).subspan(i * x.size(), x.size()); };
  const auto value = [&](std::size_t i) {
    const bool known = fit.solution && !std::isnan(fit.solution->deviationAt(at(i)));
    return known ? fit.valueAt(at(i)) : NAN;
  };
  const auto errors = listOf(count, [&](auto i) { return fit.errorAt(at(i)); });
  const double noise = fit.newPointNoise();
  ResultTable table{"predictions",
                    "Predictions",
                    {{"value", fit.problem->columns.y->title(), listOf(count, value)},
                     {"error", errorLabel(fit), errors},
                     {"new_point_error", "Error of a new point",
                      listOf(count, [&](auto i) { return std::hypot(errors[i], noise); })}}};
  for (std::size_t j = 0; j < x.size(); ++j) {
    table.columns.insert(table.columns.begin() + j,
                         {x.size() == 1 ? "x" : "x" + std::to_string(j + 1), x[j]->title(),
                          listOf(count, [&](auto i) { return at(i)[j]; })});
  }
  return table;
}

ResultTable residualTable(const Fit& fit, std::size_t maxRows) {
  const auto& problem = *fit.problem;
  const auto count = std::min(fit.rows, maxRows);
  const auto sample = problem.gather(std::span(problem.rows).first(count));
  const auto residuals = listOf(count, [&](auto i) { return fit.residual(sample, i); });
  ResultTable table{
      "residuals",
      "Residuals",
      {{"row", "Row", listOf(count, [&](auto i) { return sample.rows[i] + 1.0; })},
       {"y", problem.columns.y->title(), sample.y},
       {"fitted", "Fitted", listOf(count, [&](auto i) { return sample.y[i] - residuals[i]; })},
       {"residual", "Residual", residuals}},
      fit.rows};
  if (problem.weighted()) {
    table.columns.push_back({"pull", "In error bars", listOf(count, [&](auto i) {
                               return residuals[i] / sample.sigma[i];
                             })});
  }
  if (problem.hasOneX()) {
    table.columns.insert(table.columns.begin() + 1, {"x", problem.columns.x[0]->title(), sample.x});
  }
  return table;
}

}  // namespace

std::vector<ResultTable> tablesOf(const Fit& fit, const Settings& settings, std::size_t maxRows) {
  std::vector<ResultTable> tables{coefficientTable(fit)};
  const auto& places = settings.numbers("predict_at");
  if (!places.empty()) tables.push_back(predictionTable(fit, places));
  tables.push_back(intervalTable(fit, settings.number("level")));
  tables.push_back(covarianceTable(fit, maxRows));
  tables.push_back(residualTable(fit, maxRows));
  return tables;
}

}  // namespace converge::regression
