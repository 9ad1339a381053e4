#include <algorithm>

#include "lab/wording.h"
#include "labs/shared/assignments.h"
#include "labs/uncertainty/likelihood/presentation.h"
#include "numerics/statistics/distributions.h"
#include "numerics/statistics/moments.h"

namespace converge::likelihood {
namespace {

// All that is said about one parameter.
struct Summary {
  double value, error, truth;
  double bias, biasError, exactBias;
  double spread, predictedSpread, coverage;
};

Summary summaryOf(const Study& study, int k) {
  const auto& scene = study.scene();
  const auto& tally = study.tally();
  const Theta reference =
      scene.isSimulated() || scene.best ? scene.reference() : Theta::Constant(NAN);
  Summary summary{study.now().estimate[k],
                  study.now().error[k],
                  scene.isSimulated() ? reference[k] : NAN,
                  tally.mean(k) - reference[k],
                  tally.errorOfMean(k),
                  scene.family->exactBias(reference, tally.size)[k],
                  tally.spread(k),
                  scene.errorsAt(reference, tally.size)[k],
                  study.coverage(k)};
  // Equal values have no σ, but they do have a mean.
  if (scene.model == "gaussian" && k == 0) summary.value = study.now().plainMean;
  return summary;
}

std::string whyNoEstimate(const Scene& scene) {
  if (scene.model == "gaussian")
    return "it grows without bound as σ shrinks, until two values differ";
  if (scene.model == "lighthouse")
    return "it needs three values or more, of which fewer than half coincide";
  if (scene.model == "typed") return "the search for one runs off or does not settle";
  return scene.model == "detector" ? "the mean of the values must lie in the nearer half of the "
                                     "detector, or λ = ∞ fits best"
                                   : "every value is zero";
}

std::string sentenceOf(const Study& study) {
  const auto& scene = study.scene();
  const auto& now = study.now();
  const auto from = "From " + formatCount(now.count, "value");
  if (!now.estimate.allFinite()) {
    return from + ", the likelihood has no maximum: " + whyNoEstimate(scene) + ".";
  }
  Names parts;
  for (int k = 0; k < scene.family->dimension(); ++k) {
    parts.push_back(shownName(scene.names[k]) + " = " +
                    formatEstimate(now.estimate[k], now.error[k]));
  }
  const auto result = from + ", " + formatList(parts);
  if (study.repeats() < 10) return result + ".";
  return result + "; in " + formatCount(study.repeats(), "simulated repeat") +
         ", the error bar of " + shownName(scene.names[study.shown()]) + " covers the true value " +
         formatPercent(study.coverage(study.shown()), 2) + " of the time.";
}

void addConsistency(const Study& study, Report& report) {
  const auto& now = study.now();
  const auto sample = study.scene().sample().first(now.count);
  const double chiSquared = -2 * study.scene().family->logLikelihood(now.estimate, sample);
  const double degrees = sample.size() - 1;
  const double chance = chiSquaredUpperTail(chiSquared, degrees);
  const double ratio = std::sqrt(chiSquared / degrees);
  report.metrics.insert(
      report.metrics.end(),
      {{"chi_squared", "χ²", chiSquared, "Near n − 1 if the error bars are right."},
       {"p_value", "p-value", chance, "The chance of a greater χ², if the error bars are right."},
       {"birge_ratio",
        "Scatter over error bars",
        ratio,
        "The root of χ²/(n − 1).",
        {},
        false,
        true}});
  if (degrees == 0 || study.isArriving()) return;
  const auto found = "χ² = " + formatNumber(chiSquared) + " for " + formatCount(degrees, "degree") +
                     " of freedom: ";
  const auto plain = moments(sample.x);
  if (chance < 0.025) {
    report.notices.push_back(
        {"error-bars-too-small",
         found + "the values scatter " + formatNumber(ratio, 2) +
             " times as much as their error bars allow, so the error of the weighted average is "
             "too small. The plain mean, with its error from the scatter, is " +
             formatEstimate(plain.mean, plain.deviation / std::sqrt(sample.size())) + ".",
         true});
  } else if (chance > 0.975) {
    report.notices.push_back(
        {"error-bars-too-large", found +
                                     "the values agree better than their error bars suggest. Those "
                                     "may be too large, or share a cause."});
  } else {
    report.notices.push_back(
        {"error-bars-consistent", found + "the values agree within their error bars."});
  }
}

void addSampleDeviation(const Study& study, Report& report) {
  const auto seen = moments(study.scene().sample().first(study.now().count).x);
  const double error = seen.deviation / std::sqrt(seen.count);
  report.metrics.push_back({"sample_sd", "s, dividing by n − 1", seen.deviation,
                            "Its square is an unbiased estimate of σ²."});
  report.metrics.push_back(
      {"standard_error", "s/√n", error, "The usual error of a mean.", {}, false, true});
  if (study.scene().isSimulated() || !(error > 0)) return;
  report.notices.push_back(
      {"divides-by-n",
       "Maximum likelihood divides the variance by n. A report usually divides by "
       "n − 1, which gives s = " +
           formatNumber(seen.deviation, 4) + " and the mean " + formatEstimate(seen.mean, error) +
           "."});
}

Notices noticesOf(const Study& study) {
  const auto& scene = study.scene();
  Notices notices;
  if (!study.isArriving() && !scene.best) {
    notices.push_back(
        {"no-maximum", "The likelihood has no maximum: " + whyNoEstimate(scene) + ".", true});
  }
  if (!scene.accurate) {
    notices.push_back(
        {"estimate-inexact",
         "The maximum could not be found accurately, as happens where the density has a "
         "kink, a jump or a tail that does not fall. Do not rely on the estimate.",
         true});
  }
  if (study.tally().failures > 0) {
    notices.push_back({"repeats-without-estimate",
                       formatCount(study.tally().failures) + " of " +
                           formatCount(study.repeats(), "repeat") +
                           " had no estimate, so the estimates have no mean or spread, and the "
                           "Fisher error is no guide.",
                       true});
  } else if (const double coverage = study.coverage(study.shown());
             study.hasEnded() && coverage < 0.6827 - 0.03 - 1.4 / std::sqrt(study.repeats())) {
    notices.push_back(
        {"poor-coverage",
         "An error bar should cover the true value 68 % of the time. These do so only " +
             formatPercent(coverage, 2) + " of the time, so they are too short."});
  }
  if (!scene.isSimulated() && scene.best) {
    notices.push_back(
        {"repeats-simulated",
         "The repeats are simulated from the model, with the estimate as the truth." +
             std::string(study.repeatsAreCut()
                             ? " With so much data, fewer are made than were asked for."
                             : "")});
  }
  notices.insert(notices.end(), scene.notices.begin(), scene.notices.end());
  return notices;
}

}  // namespace

Report reportOf(const Study& study) {
  const auto& scene = study.scene();
  const auto name = shownName(scene.names[study.shown()]);
  const auto shown = summaryOf(study, study.shown());
  const auto ifKnown = [](double error) {
    return std::isnan(error) ? std::nullopt : std::optional(error);
  };
  const bool early = study.repeats() < 2;
  Report report{
      sentenceOf(study),
      {{"estimate", "Estimate of " + name, shown.value,
        "Where the likelihood is greatest, with the error 1/√(nI).", ifKnown(shown.error)},
       {"error",
        "Error",
        shown.error,
        "From the Fisher information at the estimate.",
        {},
        false,
        true},
       {"exact_estimate",
        "True " + name,
        shown.truth,
        "What the values were simulated with.",
        {},
        false,
        !scene.isSimulated()},
       {"spread",
        "Spread of repeats",
        shown.spread,
        "The deviation of the repeated estimates.",
        {},
        false,
        early},
       {"predicted_spread", "Fisher's 1/√(nI)", shown.predictedSpread,
        "What the spread tends to for large n."},
       {"bias", "Bias", shown.bias, "The mean of the repeated estimates, less the truth.",
        ifKnown(shown.biasError), false, early},
       {"exact_bias",
        "Exact bias",
        shown.exactBias,
        "Where a formula gives it.",
        {},
        false,
        !(std::abs(shown.exactBias) > 0)},
       {"coverage",
        "Coverage",
        shown.coverage,
        "The share of repeats whose error bar reaches the truth.",
        {},
        true,
        true}},
      noticesOf(study),
      scene.hints};
  if (scene.model == "weighted") addConsistency(study, report);
  if (scene.model == "gaussian") addSampleDeviation(study, report);
  const int count = scene.family->dimension();
  report.hints.push_back({.key = "parameter", .max = std::max(count, 2), .idle = count == 1});
  for (int k = 0; k < count; ++k)
    report.hints.back().marks.push_back({k + 1.0, shownName(scene.names[k])});
  return report;
}

std::vector<ResultTable> tablesOf(const Study& study) {
  const auto& names = study.scene().names;
  std::vector<Summary> summaries(names.size());
  for (int k = 0; k < std::ssize(names); ++k) summaries[k] = summaryOf(study, k);
  const auto column = [&](const char* key, const char* label, double Summary::* part) {
    Numbers values(summaries.size());
    std::ranges::transform(summaries, values.begin(), part);
    return ResultColumn{key, label, std::move(values)};
  };
  std::vector<ResultTable> tables{{"estimates",
                                   "Estimates",
                                   {{"name", "Name", names},
                                    column("value", "Value", &Summary::value),
                                    column("error", "Error", &Summary::error)}},
                                  {"repeats",
                                   "Repeated experiments",
                                   {{"name", "Name", names},
                                    column("bias", "Bias", &Summary::bias),
                                    column("error", "Error", &Summary::biasError),
                                    column("exact_bias", "Exact bias", &Summary::exactBias),
                                    column("spread", "Spread", &Summary::spread),
                                    column("predicted_spread", "Fisher", &Summary::predictedSpread),
                                    column("coverage", "Coverage", &Summary::coverage)}}};
  if (study.scene().isSimulated())
    tables[0].columns.push_back(column("exact", "True", &Summary::truth));
  return tables;
}

}  // namespace converge::likelihood
