#include <algorithm>
#include <cmath>

#include "lab/data_parameters.h"
#include "lab/wording.h"
#include "labs/fitting/regression/presentation.h"

namespace converge::regression {
namespace {

constexpr std::size_t kMostTermsSpelt = 3;

// "z = (48 ± 19) + (25.3 ± 1.1) t"
std::string equationOf(const Fit& fit) {
  const auto& problem = *fit.problem;
  std::string text = problem.columns.y->name + " = ";
  for (std::size_t term = 0; term < problem.terms.size(); ++term) {
    const double value = fit.coefficient(term);
    if (term > 0) text += value < 0 ? " − " : " + ";
    const double shown = term > 0 ? std::abs(value) : value;
    const bool hasError = fit.error(term) > 0 && !fit.solution->isExact();
    const bool isStated = hasError || (problem.weighted() && fit.isDetermined(term));
    text += isStated ? "(" + formatEstimate(shown, fit.error(term)) + ")" : formatNumber(shown, 10);
    if (term >= problem.firstSlope()) text += " " + problem.terms[term];
  }
  return text;
}

std::string verdictClause(Verdict verdict) {
  switch (verdict) {
    case Verdict::TooSmall:
      return ", but the model is wrong or the error bars are too small";
    case Verdict::Consistent:
      return ", and the error bars are consistent with the scatter";
    case Verdict::TooLarge:
      return ", but the error bars look too large";
    case Verdict::None:
      return "";
  }
}

std::string sentenceOf(const Fit& fit) {
  const auto& problem = *fit.problem;
  const auto all = formatCount(problem.rows.size(), "row");
  const auto terms = formatCount(problem.terms.size(), "coefficient");
  const auto subject = fit.isComplete()
                           ? "The fit to " + all
                           : "So far, the fit to " + formatCount(fit.rows) + " of " + all;
  if (!fit.solution && fit.isComplete()) return "No answer can be given for this model.";
  if (!fit.solution) return "Taking in the rows: " + formatCount(fit.rows) + " of " + all + ".";
  if (fit.lambda == 0 && fit.solution->rank() < problem.terms.size()) {
    return subject + " is not unique: the data settles " +
           formatCount(fit.solution->rank(), "combination") + " of the " + terms +
           ", and the smallest of the equally good answers is shown.";
  }
  const auto explained =
      std::isnan(fit.rSquared()) ? "" : " and R² = " + formatNumber(fit.rSquared(), 6);
  const auto result = problem.terms.size() <= kMostTermsSpelt ? " is " + equationOf(fit)
                                                              : " has " + terms + explained;
  return subject + result + (fit.isComplete() ? verdictClause(fit.verdict()) : "") + ".";
}

std::string labelWithUnit(const std::string& label, const std::string& unit) {
  return unit.empty() ? label : label + " (" + unit + ")";
}

std::string slopeUnit(const FitColumns& columns) {
  const auto& per = columns.x[0]->unit;
  if (per.empty() || columns.y->unit.empty()) return "";
  return columns.y->unit + (per.find_first_of("/ ·*") == std::string::npos ? "/" : " per ") + per;
}

void addLineMetrics(const Fit& fit, std::vector<Metric>& metrics) {
  const auto& problem = *fit.problem;
  const auto add = [&](const std::string& key, const std::string& name, const std::string& unit,
                       const char* help, bool applies, std::size_t term) {
    const bool known = applies && fit.isDetermined(term);
    const double error = known ? fit.error(term) : NAN;
    const std::string kind = fit.lambda > 0 ? "posterior deviation" : "standard error";
    metrics.push_back({.key = key,
                       .label = labelWithUnit(name, unit),
                       .value = known ? fit.coefficient(term) : NAN,
                       .help = help + (", with its " + kind + "."),
                       .error = error > 0 ? std::optional(error) : std::nullopt,
                       .quiet = !applies || !problem.hasOneX() || problem.degree > 1});
    metrics.push_back({.key = key + "_error",
                       .label = name + "'s " + kind,
                       .value = error,
                       .help = "One " + kind + ".",
                       .quiet = true});
    if (!applies || std::isnan(problem.trueCoefficient(term))) return;
    metrics.push_back({.key = "exact_" + key,
                       .label = "True " + key,
                       .value = problem.trueCoefficient(term),
                       .help = "The value that the data was simulated with.",
                       .quiet = true});
  };
  add("slope", "Slope", slopeUnit(problem.columns), "The change of y for one unit of x",
      problem.isLine(), problem.firstSlope());
  add("intercept", "Intercept", problem.columns.y->unit, "The fitted y where x is 0",
      problem.basis->hasIntercept(), 0);
}

std::vector<Metric> metricsOf(const Fit& fit) {
  const auto& problem = *fit.problem;
  const bool weighted = problem.weighted();
  const auto n = static_cast<double>(fit.rows);
  std::vector<Metric> metrics;
  addLineMetrics(fit, metrics);
  const auto add = [&](const char* key, const std::string& label, double value, const char* help,
                       bool applies = true, bool shown = true) {
    metrics.push_back({.key = key,
                       .label = label,
                       .value = applies ? value : NAN,
                       .help = help,
                       .quiet = !applies || !shown});
  };
  add("r_squared", "R²", fit.rSquared(),
      "The share of the squares of y that the fit explains: about the mean, or about 0 without an "
      "intercept. With error bars, both are weighted.");
  add("chi_squared", "χ²", fit.squares(), "The sum of the squared residuals, in error bars.",
      weighted);
  add("reduced_chi_squared", "χ²/(n − d)", fit.scatter() * fit.scatter(),
      "Near 1 if the model and the error bars are right.", weighted);
  add("p_value", "p-value", fit.chiSquaredChance(),
      "The chance of a larger χ², if the model and the error bars are right. It tests the fit "
      "without a penalty.",
      weighted);
  add("residual_sd", labelWithUnit("Scatter s", problem.columns.y->unit), fit.scatter(),
      "The deviation of the residuals, dividing by n − d.", !weighted);
  add("residual_sd_n", labelWithUnit("Scatter, dividing by n", problem.columns.y->unit),
      std::sqrt(fit.squares() / n),
      "The maximum-likelihood figure, which runs low when n is small.", !weighted);
  add("prior_sd", "Prior deviation", fit.noise() / std::sqrt(fit.lambda),
      "The size that λ expects of each coefficient: s/√λ, or 1/√λ with error bars.",
      fit.lambda > 0);
  add("degrees_of_freedom", "Degrees of freedom", fit.degreesOfFreedom(),
      "n − d: the rows, less the rank.");
  add("rank", "Rank", fit.rank(), "The number d of independent terms.", true, !problem.isLine());
  add("rows", "Rows used", n, "The number n of rows in the fit.", true, false);
  add("loss", "Loss", fit.loss(), "(Σ r² + λ‖w‖²)/n, with χ² for Σ r² if there are error bars.",
      true, false);
  return metrics;
}

std::vector<Suggestion> suggestionsOf(const Settings& settings) {
  std::vector<Suggestion> suggestions;
  for (const std::string set : {"1", "2", "3", "4"}) {
    if (settings.text(kDatasetKey) != "anscombe") break;
    suggestions.push_back({"set-" + set,
                           "Set " + set,
                           "Fit this one of the four.",
                           kDatasetKey,
                           {{"x", Names{"x" + set}}, {"y", "y" + set}, {kExcludeKey, Numbers{}}}});
  }
  if (!settings.numbers(kMovedKey).empty()) {
    suggestions.push_back({"put-back",
                           "Put the points back",
                           "Undo all dragging.",
                           kDatasetKey,
                           {{kMovedKey, Numbers{}}}});
  }
  return suggestions;
}

}  // namespace

Report reportOf(const Fit& fit, const Settings& settings) {
  const auto& columns = fit.problem->columns;
  Report report{sentenceOf(fit),
                metricsOf(fit),
                fit.isComplete() ? findingsOf(fit) : Notices{},
                {{"x", namesOf(columns.x)}, {"y", columns.y->name}},
                suggestionsOf(settings)};
  report.hints.push_back({.key = "draggable", .idle = settings.text(kDatasetKey) != kOwnData});
  if (columns.sigma) report.hints.push_back({"sigma", columns.sigma->name});
  report.notices.insert(report.notices.begin(), fit.problem->notices.begin(),
                        fit.problem->notices.end());
  return report;
}

}  // namespace converge::regression
