#include <algorithm>
#include <cmath>

#include "lab/columns.h"
#include "lab/wording.h"
#include "labs/uncertainty/error-propagation/presentation.h"

namespace converge::propagation {
namespace {

constexpr std::size_t kFewestToConverge = 1000;
constexpr double kNegligibleShare = 1e-3;

// "1.02 −0.15 +0.21": the median, and the way to each end of the central 68 %.
std::string centralInterval(const SortedSample& sample) {
  const double median = sample.quantile(0.5);
  const double down = median - sample.quantile(kOneSigmaTail);
  const double up = sample.quantile(1 - kOneSigmaTail) - median;
  const double finer = std::min(down, up);
  return formatWithin(median, finer) + " (−" + formatWithin(down, finer) + ", +" +
         formatWithin(up, finer) + ")";
}

std::string sentenceOf(const Experiment& experiment) {
  const auto& [value, sigma, worstCase] = experiment.estimate();
  const auto& spread = experiment.spread();
  const auto& name = experiment.problem().name;
  const auto lead = experiment.problem().rows.empty()
                        ? std::string("To first order, ")
                        : "In " + describeRows({experiment.row()}) + ", to first order, ";
  const auto linear = lead + name + " = " + formatEstimate(value, sigma) +
                      (std::isnan(sigma) ? ", with an undefined error"
                       : sigma == 0      ? " ± 0"
                                         : "");
  const auto draws = formatCount(experiment.draws(), "draw");
  if (experiment.sample().size() < 2) return linear + ".";
  if (spread.notLinear || spread.undefined > kNegligibleShare || std::isnan(sigma)) {
    return linear + ", but that fails here: " + draws + " give " +
           centralInterval(experiment.sample()) + ".";
  }
  if (experiment.draws() < kFewestToConverge) return linear + "; " + draws + " cannot test that.";
  return linear + ", and " + draws + " agree.";
}

std::vector<Metric> metricsOf(const Experiment& experiment) {
  const auto& [value, sigma, worstCase] = experiment.estimate();
  const auto& spread = experiment.spread();
  const auto& sample = experiment.sample();
  const auto quiet = [](const char* key, const char* label, double number, const char* help) {
    return Metric{key, label, number, help, {}, false, true};
  };
  return {
      {"value", experiment.problem().name, value,
       "The formula at the measured values, with its first-order error.", sigma},
      {"sigma", "Error σ", sigma, "The contributions in quadrature, with any correlations."},
      {"relative_sigma",
       "Relative error",
       value == 0 ? NAN : sigma / std::abs(value),
       "σ over the size of the value.",
       {},
       true},
      {"worst_case", "Worst case", worstCase,
       "The sum of the contributions' sizes: no correlation can make σ larger."},
      {"mc_mean", "Mean of draws", spread.mean, "It leaves the value where the formula bends."},
      {"mc_sigma", "σ of draws", spread.sigma,
       "The Monte Carlo deviation, which needs no linearisation."},
      {"coverage",
       "Draws within ±σ",
       spread.covered,
       "68.3 % where the result is Gaussian and σ is right.",
       {},
       true},
      quiet("predicted_mc_sigma", "First-order σ", sigma, "What the draws' deviation should be."),
      quiet("mc_median", "Median of draws", sample.quantile(0.5), "Half of the draws lie below."),
      quiet("mc_low", "Lower end", sample.quantile(kOneSigmaTail), "Of the central 68.3 %."),
      quiet("mc_high", "Upper end", sample.quantile(1 - kOneSigmaTail), "Of the central 68.3 %."),
      quiet("mc_undefined", "Draws without a value", spread.undefined, "As a share of all draws.")};
}

void noteDraws(const Experiment& experiment, Notices& notices) {
  const auto& spread = experiment.spread();
  if (spread.notLinear) {
    notices.push_back({"linearisation-fails",
                       "The formula bends within the inputs' errors, so value ± σ misdescribes "
                       "the result. Quote the median of the draws with their central 68\u00a0%: " +
                           centralInterval(experiment.sample()) + ".",
                       true});
  }
  if (spread.heavyTails) {
    notices.push_back({"heavy-tails",
                       "A few far draws decide the mean and the deviation, as when a divisor can "
                       "come near zero. Neither settles, so neither is given."});
  }
  if (spread.undefined > 0) {
    notices.push_back({"undefined-draws",
                       "The formula has no value for " + formatPercent(spread.undefined, 2) +
                           " of the draws. The Monte Carlo figures describe the rest.",
                       spread.undefined > kNegligibleShare});
  }
}

void noteRows(const Experiment& experiment, Notices& notices) {
  const auto& problem = experiment.problem();
  const auto& [estimates, remarks, missing] = experiment.rowResults();
  for (auto& [code, message] : remarks.about(problem.name, experiment.result())) {
    // A computed column has said the same of itself.
    if (std::ranges::count(notices, message, &Notice::message) > 0) continue;
    notices.push_back({code, message, code == kNonlinearErrors});
  }
  if (!missing.empty()) {
    notices.push_back({"missing-rows", "No result in " + describeRows(missing) +
                                           ": a value is missing, or the formula is undefined."});
  }
  const double wanted = experiment.settings().number("row");
  if (wanted == experiment.row() + 1) return;
  notices.push_back({"other-row", "Row " + formatNumber(wanted, 10) + " has no full result, so " +
                                      describeRows({experiment.row()}) + " is shown."});
}

Notices noticesOf(const Experiment& experiment) {
  Notices notices = experiment.problem().notices;
  if (experiment.errorScale() != 1) {
    notices.push_back({"errors-scaled",
                       "Every error is " + formatNumber(experiment.errorScale()) +
                           " times what was typed. Set the scale to 1 before you quote a result.",
                       true});
  }
  if (!experiment.problem().rows.empty()) {
    noteRows(experiment, notices);
  } else if (std::isnan(experiment.estimate().sigma)) {
    notices.push_back({"infinite-slope",
                       "The formula has no finite slope here, so there is no first-order error.",
                       true});
  }
  if (experiment.problem().correlated) {
    notices.push_back(
        {"correlated", "Without the correlations, σ would be " +
                           formatNumber(experiment.errorScale() * experiment.result().error()) +
                           "."});
  }
  noteDraws(experiment, notices);
  return notices;
}

ResultTable budgetTable(const Experiment& experiment) {
  const auto& contributions = experiment.contributions();
  Names names;
  Numbers values, slopes, sizes, shares;
  for (std::size_t i = 0; i < contributions.size(); ++i) {
    names.push_back(experiment.result().readings()[i].name);
    values.push_back(experiment.result().terms()[i].value);
    slopes.push_back(experiment.result().terms()[i].slope);
    sizes.push_back(std::abs(contributions[i]));
    shares.push_back(experiment.problem().errors->share(i, contributions));
  }
  return {"budget",
          "Error budget",
          {{"name", "Input", names},
           {"value", "Value", values},
           {"error", "Error", experiment.inputErrors()},
           {"slope", "Slope", slopes},
           {"contribution", "|Slope| × error", sizes},
           {"share", "Share of σ²", shares}}};
}

ResultTable rowTable(const Experiment& experiment, std::size_t maxRows) {
  const Rows& rows = experiment.problem().rows;
  Numbers numbers, values, errors, worstCases;
  for (std::size_t i = 0; i < std::min(rows.size(), maxRows); ++i) {
    const Estimate& estimate = experiment.rowResults().estimates[i];
    numbers.push_back(rows[i] + 1);
    values.push_back(estimate.value);
    errors.push_back(estimate.sigma);
    worstCases.push_back(estimate.worstCase);
  }
  return {"rows",
          "Row by row",
          {{"row", "Row", numbers},
           {"value", experiment.problem().name, values},
           {"error", "Error", errors},
           {"worst_case", "Worst case", worstCases}},
          rows.size() > maxRows ? std::optional(rows.size()) : std::nullopt};
}

}  // namespace

Status statusOf(const Experiment& experiment) {
  if (!experiment.hasEnded()) return Status::Running;
  const bool settled =
      experiment.sample().size() >= kFewestToConverge && !experiment.spread().heavyTails;
  return settled ? Status::Converged : Status::Finished;
}

Report reportOf(const Experiment& experiment) {
  const auto& problem = experiment.problem();
  Report report{sentenceOf(experiment), metricsOf(experiment), noticesOf(experiment)};
  report.hints = {{.key = "error_scale", .marks = {{1, "as typed"}}},
                  {.key = "row", .max = std::max<double>(2, problem.table.rows())}};
  if (!problem.asColumn.empty()) {
    report.suggestions.push_back(
        {"add-column", "Keep as a column",
         "Adds the result and its errors to your data as computed columns, for any lab to use.",
         "inputs", problem.asColumn});
  }
  return report;
}

std::vector<ResultTable> tablesOf(const Experiment& experiment, std::size_t maxRows) {
  if (experiment.problem().rows.empty()) return {budgetTable(experiment)};
  return {rowTable(experiment, maxRows), budgetTable(experiment)};
}

}  // namespace converge::propagation
