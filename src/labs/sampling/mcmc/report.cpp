#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/sampling/mcmc/presentation.h"

namespace converge::mcmc {
namespace {

std::string burnInSentence(const Experiment& experiment) {
  const auto progress =
      "step " + formatCount(experiment.record().steps) + " of " + formatCount(experiment.burnIn());
  if (experiment.presentTemperature() > experiment.temperature()) {
    return "Annealing, " + progress + ": the temperature is " +
           formatNumber(experiment.presentTemperature()) + " on its way down to " +
           formatNumber(experiment.temperature()) + ", and no draw counts yet.";
  }
  return "Burn-in, " + progress +
         ": the chains are forgetting their starts, and no draw counts yet.";
}

// A fitted value is shown with its posterior deviation, since that is the ± that gets quoted.
double shownError(const Model& model, const sampling::Estimate& estimate) {
  return model.quantities[model.headline].scale.unit *
         (model.line ? estimate.deviation : estimate.mcse);
}

std::string resultClause(const Experiment& experiment, const Assessment& assessment) {
  const auto& model = experiment.model();
  const auto& scale = model.quantities[model.headline].scale;
  const auto& estimate = assessment.estimates[model.headline];
  const auto& exact = experiment.theory().marginals[model.headline];
  const double error = shownError(model, estimate);
  auto found = (model.line ? "the " : "the mean of ") + scale.name + " is " +
               formatEstimate(scale(estimate.mean), error);
  if (std::isnan(exact.deviation)) return found;
  return found + " (exact: " +
         (model.line ? formatEstimate(scale(exact.mean), scale.unit * exact.deviation)
                     : formatWithin(scale(exact.mean), error)) +
         ")";
}

std::string sentenceOf(const Experiment& experiment, const Assessment& assessment) {
  const bool ended = experiment.hasEnded();
  if (experiment.record().drawsPerChain == 0) {
    return ended ? "Not converged: " + assessment.verdict + "." : burnInSentence(experiment);
  }
  const auto draws = formatCount(static_cast<std::size_t>(experiment.record().draws()), "draw");
  const auto result = resultClause(experiment, assessment) + ".";
  if (!assessment.warnings.empty()) {
    return (ended ? "Not converged: " : "So far ") + assessment.verdict + "; after " + draws + " " +
           result;
  }
  if (!ended) return "After " + draws + " " + result;
  return "The chains agree, their " + draws + " are worth " +
         formatCount(std::lround(assessment.worst.bulkEss)) + " independent ones, and " + result;
}

std::vector<Metric> estimateMetrics(const Experiment& experiment, const Assessment& assessment) {
  const auto& model = experiment.model();
  const auto& scale = model.quantities[model.headline].scale;
  const auto& estimate = assessment.estimates[model.headline];
  const double error = shownError(model, estimate);
  const bool fit = model.line.has_value();
  return {
      {.key = "mean",
       .label = fit ? "Slope" : "Mean of " + scale.name,
       .value = scale(estimate.mean),
       .help =
           fit ? "The mean and deviation of the posterior: the value and the uncertainty to quote."
               : "The average of the draws, with its Monte Carlo error. The width of the "
                 "distribution is the SD in the table.",
       .error = std::isnan(error) ? std::nullopt : std::optional(error)},
      {.key = "exact_mean",
       .label = fit ? "Exact slope" : "Exact mean",
       .value = scale(experiment.theory().marginals[model.headline].mean),
       .help = "At this temperature, from a closed form or by quadrature.",
       .quiet = model.axes.size() > 2},
      {.key = "sd", .label = "Deviation", .value = scale.unit * estimate.deviation, .quiet = true},
      {.key = "mcse",
       .label = "Monte Carlo error",
       .value = scale.unit * estimate.mcse,
       .help = "How well the chains have found the mean. It shrinks as the run goes on.",
       .quiet = !fit},
      {.key = "naive_error",
       .label = "Naive error",
       .value = scale.unit * estimate.naiveError,
       .help = "The deviation over √N: what the error would be if the draws were independent.",
       .quiet = fit},
      {.key = "autocorrelation_time",
       .label = "Autocorrelation time τ",
       .value = estimate.autocorrelationTime(),
       .quiet = true},
      {.key = "ess",
       .label = "ESS",
       .value = assessment.worst.bulkEss,
       .help = "Effective sample size: how many independent draws these are worth, for the worst "
               "variable. It should pass 400."},
      {.key = "ess_tail", .label = "Tail ESS", .value = assessment.worst.tailEss, .quiet = true},
      {.key = "r_hat",
       .label = "R-hat",
       .value = assessment.worst.rHat,
       .help = "Compares the spread of all draws with that inside each half of a chain, for the "
               "worst variable. It should fall below 1.01."},
  };
}

void addSamplerMetrics(const Experiment& experiment, std::vector<Metric>& metrics) {
  const auto& record = experiment.record();
  const auto& sampler = experiment.settings().text("sampler");
  metrics.push_back(
      {.key = "acceptance_rate",
       .label = "Accepted",
       .value = record.tally.acceptanceRate(),
       .help = "The share of proposals accepted. The count starts again after the burn-in.",
       .percent = true});
  metrics.push_back({.key = "draws", .label = "Draws", .value = record.draws(), .quiet = true});
  if (sampler == "tempering") {
    metrics.push_back({.key = "swap_rate",
                       .label = "Swaps accepted",
                       .value = record.tally.swapRate(),
                       .help = "The share of exchanges accepted between neighbouring temperatures.",
                       .percent = true});
  }
  if (sampler == "hmc") {
    metrics.push_back({.key = "divergences",
                       .label = "Divergences",
                       .value = static_cast<double>(record.tally.divergences),
                       .help = "Trajectories whose energy blew up. There should be none."});
  }
}

void addLineReport(const Experiment& experiment, const Assessment& assessment, Report& report) {
  const auto& scale = experiment.model().quantities[0].scale;
  const auto& intercept = assessment.estimates[0];
  report.metrics.insert(report.metrics.begin() + 1,
                        {.key = "intercept",
                         .label = "Intercept",
                         .value = scale(intercept.mean),
                         .help = "Its posterior mean, plus or minus its posterior deviation.",
                         .error = scale.unit * intercept.deviation});
  const auto& line = *experiment.model().line;
  const bool weighted = !line.errors.empty();
  report.metrics.push_back({.key = weighted ? "chi_square" : "scatter",
                            .label = weighted ? "Least χ²" : "Scatter about the best line",
                            .value = weighted ? line.posterior.chiSquare : line.posterior.scatter,
                            .quiet = true});
  if (experiment.temperature() == 1) return;
  report.notices.push_back(
      {"tempered-posterior",
       "Only at T = 1 is this the posterior. At T = " + formatNumber(experiment.temperature()) +
           " the deviations are not the uncertainties of the fit.",
       true});
}

}  // namespace

Report reportOf(const Experiment& experiment, const Assessment& assessment) {
  const auto& model = experiment.model();
  Report report{.sentence = sentenceOf(experiment, assessment),
                .metrics = estimateMetrics(experiment, assessment),
                .notices = assessment.warnings,
                .hints = model.hints};
  addSamplerMetrics(experiment, report.metrics);
  if (model.line) addLineReport(experiment, assessment, report);
  report.notices.insert(report.notices.end(), model.notices.begin(), model.notices.end());
  report.hints.push_back({.key = "temperature", .marks = {{1, "1"}}});
  return report;
}

ResultTable summaryTable(const Experiment& experiment, const Assessment& assessment) {
  Names names;
  Numbers mean, sd, mcse, ess, tail, rHat, exactMean, exactSd;
  for (std::size_t which = 0; which < assessment.estimates.size(); ++which) {
    const auto& scale = experiment.model().quantities[which].scale;
    const auto& estimate = assessment.estimates[which];
    const auto& exact = experiment.theory().marginals[which];
    names.push_back(scale.name);
    mean.push_back(scale(estimate.mean));
    sd.push_back(scale.unit * estimate.deviation);
    mcse.push_back(scale.unit * estimate.mcse);
    ess.push_back(estimate.diagnostics.bulkEss);
    tail.push_back(estimate.diagnostics.tailEss);
    rHat.push_back(estimate.diagnostics.rHat);
    exactMean.push_back(scale(exact.mean));
    exactSd.push_back(scale.unit * exact.deviation);
  }
  return {.key = "summary",
          .title = "Summary of the draws",
          .columns = {{"name", "Variable", names},
                      {"mean", "Mean", mean},
                      {"sd", "SD", sd},
                      {"mcse", "MC error", mcse},
                      {"ess", "ESS", ess},
                      {"ess_tail", "Tail ESS", tail},
                      {"r_hat", "R-hat", rHat},
                      {"exact_mean", "Exact mean", exactMean},
                      {"exact_sd", "Exact SD", exactSd}}};
}

ResultTable drawsTable(const Experiment& experiment, std::size_t maxRows) {
  const auto& estimators = experiment.record().estimators;
  const auto& store = estimators.front().draws();
  const std::size_t length = store.kept().front().size();
  const std::size_t total = length * store.kept().size();
  const auto listed = [&](auto entry) {
    Numbers values(std::min(total, maxRows));
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = entry(i / length, i % length);
    return values;
  };
  const auto stride = static_cast<double>(store.stride());
  ResultTable table{"draws",
                    "Draws",
                    {{"chain", "Chain", listed([](auto chain, auto) { return chain + 1.0; })},
                     {"draw", "Draw", listed([&](auto, auto i) { return i * stride + 1; })}},
                    total};
  for (std::size_t which = 0; which < estimators.size(); ++which) {
    const auto& scale = experiment.model().quantities[which].scale;
    const auto& kept = estimators[which].draws().kept();
    table.columns.push_back({"variable_" + std::to_string(which + 1), scale.name,
                             listed([&](auto chain, auto i) { return scale(kept[chain][i]); })});
  }
  return table;
}

}  // namespace converge::mcmc
