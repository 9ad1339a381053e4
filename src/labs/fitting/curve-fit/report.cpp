#include "labs/fitting/curve-fit/report.h"

#include <algorithm>
#include <utility>

#include "lab/formulas.h"
#include "lab/wording.h"

namespace converge::curve_fit {
namespace {

using Stage = Fit::Stage;

std::string resultText(const Fit& fit) {
  const auto estimates = fit.estimates();
  Names parts;
  for (const Index k : fit.scene().byInterest()) {
    parts.push_back(shownName(fit.scene().names()[k]) + " = " +
                    formatEstimate(estimates[k].value, estimates[k].error));
  }
  if (parts.empty()) return "every parameter is fixed";
  return formatList(parts, 3) +
         (fit.scene().origin == 0
              ? ""
              : ", with x counted from " + formatNumber(fit.scene().origin, 12));
}

std::string sentenceOf(const Fit& fit) {
  const auto steps = formatCount(fit.minimiser().steps(), "step");
  const auto cost = fit.scene().theCost();
  if (fit.stage() == Stage::Diverged) {
    return "Diverged after " + steps + ": descent overshot. Lower the learning rate.";
  }
  if (fit.stage() == Stage::Fitting) {
    return (fit.minimiser().steps() == 0 ? "At the start" : "After " + steps) + ", " + cost +
           " is " + formatNumber(fit.minimiser().point().cost, 5) + ".";
  }
  const auto& outcome = *fit.outcome();
  if (!outcome.converged) {
    const bool stalled = fit.minimiser().steps() < fit.settings().integer("max_steps");
    return "The fit did not converge" + (stalled
                                             ? ": after " + steps + ", no step lowers " + cost + "."
                                             : " in " + steps + ": " + cost + " is still falling.");
  }
  if (!outcome.uncertainty.undetermined.empty()) {
    return "The curve has settled, but the parameters are not determined.";
  }
  if (outcome.farBeaten) {
    return "Stuck after " + steps + " in a local minimum: another start fits far better.";
  }
  if (const auto* sampler = fit.sampler(); sampler != nullptr && fit.stage() == Stage::Sampling) {
    return "The fit gives " + resultText(fit) + ". Each chain has made " +
           formatCount(sampler->length(), "draw") + ".";
  }
  if (!fit.posteriorHasSettled()) {
    return "The fit gives " + resultText(fit) + ", but the chains have not settled.";
  }
  const auto doubts = noticesOnLimits(fit.scene(), fit.at(), outcome);
  if (std::ranges::count(doubts, "not-determined", &Notice::code) > 0) {
    return "The minimum is at " + resultText(fit) + ", but the parameters are not determined.";
  }
  return "Converged in " + formatCount(fit.minimiser().steps(), "iteration") + ": " +
         resultText(fit) + ".";
}

void addCoefficients(const Fit& fit, std::vector<Metric>& metrics) {
  constexpr std::size_t kShown = 4;
  const auto& scene = fit.scene();
  const auto estimates = fit.estimates();
  for (const Index k : scene.byInterest()) {
    const auto number = std::to_string(k + 1);
    const auto name = shownName(scene.names()[k]);
    Metric metric{"coefficient_" + number, name, estimates[k].value,
                  "A parameter of the model, with its standard error once the fit has converged."};
    if (!std::isnan(estimates[k].error)) metric.error = estimates[k].error;
    metric.quiet = std::ranges::count(metrics, false, &Metric::quiet) >= Index{kShown};
    metrics.push_back(std::move(metric));
    metrics.push_back({"error_" + number,
                       "Error of " + name,
                       estimates[k].error,
                       "From the curvature at the minimum.",
                       {},
                       false,
                       true});
    if (scene.truth.size() == 0) continue;
    metrics.push_back({"exact_coefficient_" + number,
                       "True " + name,
                       scene.truth[k],
                       "The value that the data was simulated with.",
                       {},
                       false,
                       true});
  }
}

std::vector<Metric> metricsOf(const Fit& fit) {
  const auto& scene = fit.scene();
  const auto* outcome = fit.outcome();
  const double cost = fit.stage() == Stage::Diverged ? NAN : fit.minimiser().point().cost;
  const double spare = static_cast<double>(scene.problem.rows()) - scene.freedom.free.size();
  const double degrees = outcome ? outcome->degrees : std::max(0.0, spare);
  const double perDegree = degrees > 0 ? cost / degrees : NAN;
  std::vector<Metric> metrics;
  addCoefficients(fit, metrics);
  if (scene.data.observations.counts) {
    metrics.push_back({"deviance", "Deviance", cost,
                       "Twice the log likelihood lost against a curve through every count."});
  } else if (scene.data.knownNoise()) {
    metrics.push_back({"chi_squared", "χ²", cost, "The sum of squared residuals, in error bars."});
    metrics.push_back({"reduced_chi_squared",
                       "χ² per degree",
                       perDegree,
                       "Near 1 if the model and the error bars are right.",
                       {},
                       false,
                       true});
  } else {
    metrics.push_back({"rss", "Sum of squares", cost, "Of the residuals."});
    metrics.push_back({"residual_sd", "Scatter", std::sqrt(perDegree),
                       "The deviation of the residuals, dividing by the degrees of freedom."});
  }
  metrics.push_back({"degrees_of_freedom", "Degrees of freedom", degrees,
                     "Points, less the parameters that they determine."});
  if (scene.data.knownNoise()) {
    metrics.push_back({"p_value", "p-value", outcome ? outcome->pValue : NAN,
                       "The chance of a worse fit, if the model and the errors are right."});
    metrics.back().quiet = std::isnan(metrics.back().value);
  }
  if (const auto& line = scene.logLine) {
    metrics.push_back({"log_line_exponent", "Slope of the logarithms", line->exponent,
                       "The exponent from a straight line through ln y against ln x. An offset "
                       "spoils it.",
                       line->exponentError});
  }
  metrics.push_back({"iterations",
                     "Iterations",
                     static_cast<double>(fit.minimiser().steps()),
                     "The steps that lowered the misfit.",
                     {},
                     false,
                     true});
  return metrics;
}

Notices noticesOf(const Fit& fit) {
  const auto* outcome = fit.outcome();
  Notices notices;
  if (outcome != nullptr) {
    if (!outcome->converged) {
      notices.push_back(
          {"not-converged",
           std::string(
               "The fit did not converge, so its values are no result and have no errors. ") +
               (fit.usesDescent() ? "Descent crawls along a narrow valley: try Levenberg–Marquardt."
                                  : "Try another start, or a model with fewer parameters."),
           true});
    }
    for (const auto& more : {outcome->notices, noticesOnLimits(fit.scene(), fit.at(), *outcome)}) {
      notices.insert(notices.end(), more.begin(), more.end());
    }
  }
  if (!fit.posteriorHasSettled()) {
    notices.push_back({"posterior-unsettled",
                       "The chains disagree or have too few independent draws, so the posterior is "
                       "not summarised. Draw more; if that does not help, the data allows "
                       "parameters without bound.",
                       true});
  }
  const auto& ofData = fit.scene().data.notices;
  notices.insert(notices.end(), ofData.begin(), ofData.end());
  return notices;
}

}  // namespace

Report reportOf(const Fit& fit) {
  const auto& scene = fit.scene();
  Report report{sentenceOf(fit), metricsOf(fit), noticesOf(fit), scene.data.hints};
  Names pair;
  for (const Index k : fit.shownPair()) pair.push_back(scene.names()[k]);
  report.hints.push_back({.key = "pair", .chosen = pair});
  if (fit.settings().text("start").empty()) {
    report.hints.push_back({.key = "start", .chosen = scene.startText(fit.start(), 15)});
  }
  if (fit.outcome() != nullptr && fit.outcome()->beaten) {
    report.suggestions.push_back({"better-start",
                                  "Start from the better fit",
                                  "Sets the start to the lowest minimum that a search found.",
                                  "start",
                                  {{"start", scene.startText(fit.lowest().at, 12)}}});
  }
  return report;
}

}  // namespace converge::curve_fit
