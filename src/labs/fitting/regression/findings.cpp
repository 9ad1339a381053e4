#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/fitting/regression/presentation.h"
#include "numerics/statistics/distributions.h"

namespace converge::regression {
namespace {

// The usual alarm is a variance inflation of 10 to 100; these are deviations.
constexpr double kNotableInflation = 10;
constexpr std::size_t kMostCellsScreened = 5000;

void explainRank(const Fit& fit, Notices& notices) {
  const auto& terms = fit.problem->terms;
  if (fit.solution->rank() == terms.size()) return;
  std::string text = "The rank is " + formatCount(fit.solution->rank()) + " for " +
                     formatCount(terms.size(), "coefficient") + ", because ";
  text += fit.rows < terms.size()  ? "there are too few rows. "
          : fit.problem->hasOneX() ? "x takes too few different values. "
                                   : "a column is constant or a combination of others. ";
  Names open;
  for (std::size_t term = 0; term < terms.size(); ++term) {
    if (!fit.isDetermined(term)) open.push_back(quoted(terms[term]));
  }
  text += fit.lambda > 0
              ? "What the data leaves open is settled by λ alone."
              : "Many values of " + formatList(open) +
                    " fit equally well, so no error can be given. Those shown are the minimum-norm "
                    "answer, which has the least ‖w‖ with the intercept left out.";
  notices.push_back({"rank-deficient", text, true});
}

void explainErrors(const Fit& fit, Notices& notices) {
  const bool weighted = fit.problem->weighted();
  if (fit.degreesOfFreedom() == 0) {
    notices.push_back({"no-degrees-of-freedom",
                       std::string("The model can pass through every point, so no scatter is left "
                                   "from which to ") +
                           (weighted ? "check the error bars." : "estimate errors."),
                       !weighted});
  } else if (!weighted && fit.solution->isExact()) {
    notices.push_back({"exact-fit",
                       "The points lie on the fit to within rounding, so its errors, which come "
                       "from their scatter, say nothing about the measurement."});
  }
  if (fit.lambda > 0) {
    notices.push_back({"posterior-errors",
                       "With λ above 0 the coefficients are pulled towards 0, and their errors are "
                       "posterior deviations, not standard errors."});
  }
  if (!fit.problem->basis->hasIntercept()) {
    notices.push_back({"uncentred-r-squared",
                       "Without an intercept, R² is measured about 0, and cannot be compared with "
                       "that of a fit that has one."});
  }
}

void judgeErrorBars(const Fit& fit, Notices& notices) {
  if (fit.verdict() == Verdict::None) return;
  const double chance = fit.chiSquaredChance();
  const double degrees = fit.degreesOfFreedom();
  const auto bars = "The error bars in " + quoted(fit.problem->columns.sigma->name);
  const auto evidence = std::string(fit.lambda > 0 ? "without the penalty, " : "") +
                        "χ² = " + formatNumber(fit.testedChiSquared(), 4) + " for " +
                        formatCount(static_cast<std::size_t>(degrees), "degree") + " of freedom";
  const auto scatter = ". The points scatter " +
                       formatNumber(std::sqrt(fit.testedChiSquared() / degrees), 2) +
                       " times as far as they say";
  if (fit.verdict() == Verdict::TooSmall) {
    notices.push_back({"error-bars-too-small",
                       bars + " are too small, or the model is wrong: " + evidence + scatter +
                           ", so the errors of the fit are too small as well.",
                       true});
  } else if (fit.verdict() == Verdict::TooLarge) {
    notices.push_back({"error-bars-too-large", bars + " look too large: " + evidence + scatter +
                                                   ". The errors of the fit are not rescaled."});
  } else {
    notices.push_back({"error-bars-consistent", bars + " are consistent with the fit: " + evidence +
                                                    ", and the chance of more is " +
                                                    formatPercent(chance, 2) + "."});
  }
}

void noteCollinearity(const Fit& fit, Notices& notices) {
  const auto& problem = *fit.problem;
  if (problem.hasOneX() || problem.degree != 1 || fit.lambda > 0) return;
  Names inflated;
  for (auto term = problem.firstSlope(); term < problem.terms.size(); ++term) {
    const double factor = fit.solution->inflation()[term];
    if (!fit.isDetermined(term) || factor < kNotableInflation) continue;
    inflated.push_back(quoted(problem.terms[term]) + " (" + formatNumber(factor, 2) + " times)");
  }
  if (inflated.empty()) return;
  notices.push_back({"collinear", "Some columns nearly repeat others, which widens the errors of " +
                                      formatList(inflated) + "."});
}

// The chance that some point lies as far as this one from the fit to the rest (Bonferroni).
double outlierChance(const Fit& fit, double pull, double leverage) {
  const double squared = pull * pull / (1 - leverage);
  const double degrees = fit.degreesOfFreedom() - 1;
  const double others = std::max(fit.squares() - squared, 1e-12 * fit.squares()) / degrees;
  return 2 * static_cast<double>(fit.rows) * studentUpperTail(std::sqrt(squared / others), degrees);
}

void screenPoints(const Fit& fit, Notices& notices) {
  const auto& sample = fit.problem->drawn;
  if (fit.lambda > 0 || fit.degreesOfFreedom() < 3 || fit.solution->isExact() ||
      fit.rows != sample.rows.size() || fit.rows * fit.problem->terms.size() > kMostCellsScreened) {
    return;
  }
  Rows decisive, outlying;
  for (std::size_t i = 0; i < sample.rows.size(); ++i) {
    const double leverage = std::pow(fit.solution->deviationAt(sample.xOf(i)) / sample.sigma[i], 2);
    if (leverage > 0.9999) {
      decisive.push_back(sample.rows[i]);
    } else if (outlierChance(fit, fit.residual(sample, i) / sample.sigma[i], leverage) < 0.005) {
      outlying.push_back(sample.rows[i]);
    }
  }
  if (!decisive.empty()) {
    notices.push_back({"decisive-points", "The fit follows " + describeRows(decisive) +
                                              " wherever that lies: no other row checks it."});
  }
  if (!outlying.empty()) {
    notices.push_back({"outliers", "Far further from the fit than the rest, and still used: " +
                                       describeRows(outlying) + "."});
  }
}

}  // namespace

Notices findingsOf(const Fit& fit) {
  if (!fit.solution) {
    return {{"beyond-precision",
             "The data does not determine all the coefficients, and their sizes differ too much to "
             "find the smallest answer. Lower the degree, or bring x nearer to 1 in size.",
             true}};
  }
  Notices notices;
  explainRank(fit, notices);
  explainErrors(fit, notices);
  judgeErrorBars(fit, notices);
  noteCollinearity(fit, notices);
  screenPoints(fit, notices);
  if (fit.solution->totalSquares() == 0) {
    notices.push_back({"constant-y", "y does not vary, so R² is undefined."});
  }
  return notices;
}

}  // namespace converge::regression
