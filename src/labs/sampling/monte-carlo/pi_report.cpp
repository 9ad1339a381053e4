#include "lab/wording.h"
#include "labs/sampling/monte-carlo/pi_lab.h"

namespace converge::monte_carlo {
namespace {

double shareCoveringPi(const ErrorBars& runs) {
  RunningMoments covered;
  for (std::size_t run = 0; run < runs.y.size(); ++run) {
    if (std::isnan(runs.y[run])) continue;
    covered.add(std::abs(runs.y[run] - std::numbers::pi) <= runs.error[run]);
  }
  return covered.mean();
}

}  // namespace

Notices PiLab::notices() const {
  Notices notices;
  if (uses(geometry::Boundary::Redraw)) {
    notices.push_back({"wrong-method",
                       "Redrawing breaks detailed balance: places near the wall are visited too "
                       "seldom. The estimate tends to " +
                           formatNumber(redrawnPi_, 4) + ", not to π.",
                       true});
  }
  if (uses(geometry::Boundary::Discard)) {
    notices.push_back(
        {"wasted-steps",
         "A walker is inside the square with a chance that falls as 1/n. The rule is "
         "right in the limit, but any real run is dominated by its first steps, "
         "which favour the middle. No error bar could show that bias, so none is given.",
         true});
  }
  if (isChain_ && quotesNaive_) {
    notices.push_back({"naive-errors",
                       "The naive error bar takes the points of a chain as independent. They are "
                       "not, so it is too small by the factor √τ.",
                       true});
  }
  constexpr double kTimesNeeded = 20;
  if (uses(geometry::Boundary::Stay) && status() == Status::Finished &&
      !(step_ >= kTimesNeeded * correlationTime())) {
    notices.push_back({"short-run",
                       "Each chain is too short to explore the square, so τ is only a lower bound "
                       "and the estimate rests on the random starts. Take more or larger steps."});
  }
  return notices;
}

Report PiLab::report() const {
  const double points = estimates_.weight();
  const double steps = static_cast<double>(step_) * static_cast<double>(places_.size());
  auto pi = quotedPi();
  if (uses(geometry::Boundary::Discard)) pi.error = NAN;
  Report report{.sentence = points == 0
                                ? "No point has been counted yet."
                                : formatCount(static_cast<std::size_t>(points), "point") +
                                      " give " + walks::comparedWith(pi, std::numbers::pi) + ".",
                .notices = notices()};
  walks::addComparison(report,
                       {"pi", "Estimate of π", "Four times the share of points in the circle.", pi},
                       std::numbers::pi, "π");
  auto& metrics = report.metrics;
  metrics.push_back({"naive_error", "Naive error", naivePi().error,
                     "The standard error if all points are independent."});
  metrics.push_back({"chain_error", "Error from the runs", estimates_.estimate().error,
                     "The scatter between the M runs over √M. It allows for correlation."});
  metrics.push_back({.key = "naive_coverage",
                     .label = "Naive bars that cover π",
                     .value = shareCoveringPi(naiveRuns()),
                     .help = "Honest bars of one standard error cover the truth in 68 % of runs.",
                     .percent = true});
  if (!isChain_) return report;

  metrics.push_back({"correlation_time", "Correlation time τ", correlationTime(),
                     "So many steps are worth one independent point. It is the squared ratio of "
                     "the two errors, and is itself uncertain by the share √(2/M)."});
  metrics.push_back({.key = "acceptance",
                     .label = "Proposals in the square",
                     .value = accepted_ / steps,
                     .help = "The share of first proposals that fell inside the square.",
                     .percent = true});
  if (uses(geometry::Boundary::Redraw)) {
    metrics.push_back({.key = "redraw_limit",
                       .label = "Limit of the wrong rule",
                       .value = redrawnPi_,
                       .help = "What redrawing gives in an endless run, by quadrature.",
                       .quiet = true});
  }
  return report;
}

}  // namespace converge::monte_carlo
