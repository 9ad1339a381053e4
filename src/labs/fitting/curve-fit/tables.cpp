#include <algorithm>
#include <numeric>
#include <utility>

#include "labs/fitting/curve-fit/report.h"

namespace converge::curve_fit {
namespace {

ResultTable coefficientTable(const Fit& fit) {
  const auto estimates = fit.estimates();
  const auto column = [&](const char* key, const char* label, double Estimate::* part) {
    Numbers values;
    for (const auto& estimate : estimates) values.push_back(estimate.*part);
    return ResultColumn{key, label, std::move(values)};
  };
  const auto& scene = fit.scene();
  ResultTable table{"coefficients",
                    "Parameters",
                    {{"name", "Name", scene.names()},
                     column("value", "Value", &Estimate::value),
                     column("error", "Error", &Estimate::error),
                     column("low", "Lower limit", &Estimate::low),
                     column("high", "Upper limit", &Estimate::high)}};
  if (scene.truth.size() > 0) {
    table.columns.push_back({"exact", "True", Numbers(scene.truth.begin(), scene.truth.end())});
  }
  return table;
}

Names freeNames(const Scene& scene) {
  Names names;
  for (const Index k : scene.freedom.free) names.push_back(scene.names()[k]);
  return names;
}

ResultTable covarianceTable(const Fit& fit, bool scaled) {
  const auto& scene = fit.scene();
  const auto estimates = fit.estimates();
  ResultTable table{scaled ? "correlations" : "covariance",
                    scaled ? "Correlations" : "Covariance",
                    {{"name", "Name", freeNames(scene)}}};
  for (const Index j : scene.freedom.free) {
    Numbers values;
    for (const Index k : scene.freedom.free) {
      const double errors = estimates[j].error * estimates[k].error;
      const double correlation = errors > 0 ? fit.outcome()->uncertainty.correlation(j, k) : NAN;
      values.push_back(scaled ? correlation : errors == 0 ? 0 : correlation * errors);
    }
    table.columns.push_back({"with_" + scene.names()[j], scene.names()[j], std::move(values)});
  }
  return table;
}

ResultTable posteriorTable(const Fit& fit) {
  std::array<Numbers, 7> columns;
  for (std::size_t i = 0; i < fit.marginals().size(); ++i) {
    const auto& [mean, deviation, mcse, diagnostics] = fit.marginals()[i];
    Numbers draws;
    for (const auto& chain : fit.sampler()->draws(fit.scene().freedom.free[i]).kept()) {
      draws.insert(draws.end(), chain.begin(), chain.end());
    }
    std::ranges::sort(draws);
    const auto quantile = [&](double share) { return draws[std::lround(share * draws.size())]; };
    std::array row{mean, deviation,        quantile(0.158655), quantile(0.841345),
                   mcse, diagnostics.rHat, diagnostics.bulkEss};
    if (!fit.posteriorHasSettled()) std::fill_n(row.begin(), 5, NAN);
    for (std::size_t k = 0; k < row.size(); ++k) columns[k].push_back(row[k]);
  }
  return {"posterior",
          "Posterior, by MCMC",
          {{"name", "Name", freeNames(fit.scene())},
           {"mean", "Mean", columns[0]},
           {"error", "SD", columns[1]},
           {"low", "16 %", columns[2]},
           {"high", "84 %", columns[3]},
           {"mcse", "Monte Carlo error", columns[4]},
           {"r_hat", "R-hat", columns[5]},
           {"ess", "ESS", columns[6]}}};
}

ResultTable residualTable(const Fit& fit, std::size_t maxRows) {
  const auto& scene = fit.scene();
  std::vector<std::size_t> first(std::min(maxRows, scene.problem.rows()));
  std::iota(first.begin(), first.end(), 0);
  const auto part = scene.problem.on(scene.data.observations.only(first));
  const auto& seen = part.observations();
  const auto fitted = part.predictions(fit.at());
  Numbers residuals;
  for (const auto i : first) residuals.push_back(seen.y[i] - fitted[i]);
  return {"residuals",
          "Data and fit",
          {{"x", scene.data.xTitle, seen.inputs[0]},
           {"y", scene.data.yTitle, seen.y},
           {"fit", "Model", fitted},
           {"residual", "Residual", std::move(residuals)}},
          scene.problem.rows()};
}

}  // namespace

std::vector<ResultTable> tablesOf(const Fit& fit, std::size_t maxRows) {
  std::vector tables{coefficientTable(fit)};
  if (!fit.marginals().empty()) tables.push_back(posteriorTable(fit));
  if (fit.outcome() != nullptr && fit.outcome()->hasErrors()) {
    tables.push_back(covarianceTable(fit, true));
    tables.push_back(covarianceTable(fit, false));
  }
  tables.push_back(residualTable(fit, maxRows));
  return tables;
}

}  // namespace converge::curve_fit
