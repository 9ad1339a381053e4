#include "labs/fitting/curve-fit/outcome.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "lab/formulas.h"
#include "lab/wording.h"
#include "numerics/statistics/distributions.h"

namespace converge::curve_fit {
namespace {

using Kind = fitting::Limit::Kind;

constexpr std::size_t kMostPointsTraced = 5000;

void noteUndetermined(const Scene& scene, Outcome& outcome) {
  Names names;
  for (const Index k : outcome.uncertainty.undetermined) names.push_back(scene.names()[k]);
  if (names.empty()) return;
  const bool tooFew = scene.problem.rows() < scene.freedom.free.size();
  outcome.notices.push_back(
      {"not-determined",
       "The parameters are not determined: " + formatList(names, kMostVariables) +
           " can change without changing the curve" +
           (tooFew ? ", as there are fewer points than parameters."
                   : " here. Fix one, simplify the model or try another start."),
       true});
}

void noteGoodness(const Scene& scene, double cost, Outcome& outcome) {
  const auto found = (scene.data.observations.counts ? "A deviance of " : "χ² = ") +
                     formatNumber(cost, 4) + " for " + formatCount(outcome.degrees, "degree") +
                     " of freedom is ";
  if (outcome.pValue < 0.005) {
    outcome.notices.push_back(
        {"poor-fit",
         found + "too large: the model is wrong, or the data scatters " +
             formatNumber(std::sqrt(cost / outcome.degrees), 2) +
             " times as much as its errors say. The errors of the parameters are not enlarged.",
         true});
  } else if (outcome.pValue > 0.995) {
    outcome.notices.push_back(
        {"fit-too-good", found + "too small: the data scatters less than its errors say."});
  }
}

// Neighbouring residuals of a right model are unrelated.
bool residualsShowAPattern(const Scene& scene, const Numbers& residuals) {
  const auto& x = scene.x();
  std::vector<Index> order(x.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order,
                    [&](Index a, Index b) { return std::pair(x[a], a) < std::pair(x[b], b); });
  double together = 0;
  double squares = 0;
  double before = 0;
  for (const Index i : order) {
    together += std::exchange(before, residuals[i]) * residuals[i];
    squares += residuals[i] * residuals[i];
  }
  return together / squares > std::max(0.2, 3 / std::sqrt(x.size()));
}

void judgeScatter(const Scene& scene, const fitting::LocalModel& model, Outcome& outcome) {
  if (outcome.degrees <= 0) {
    outcome.notices.push_back({"no-degrees-of-freedom",
                               "There are no more points than parameters, and no error bars, so "
                               "nothing tells the noise level or the errors.",
                               true});
    return;
  }
  outcome.notices.push_back(
      {"errors-from-scatter",
       "Without error bars, the errors rest on the scatter of the residuals, " +
           formatNumber(std::sqrt(outcome.unit)) + ", with " +
           formatCount(outcome.degrees, "degree") + " of freedom."});
  const bool rounding = model.point().cost < 1e3 * model.costRounding();
  if (!rounding && scene.data.inputNames.size() == 1 &&
      residualsShowAPattern(scene, scene.problem.residuals(model.point().at))) {
    outcome.notices.push_back(
        {"residual-pattern",
         "Neighbouring residuals are alike. Either the model misses something "
         "or the noise is correlated, and the errors are then too small.",
         true});
  }
}

void judgeCounts(const Scene& scene, const fitting::Point& best, Outcome& outcome) {
  const auto means = scene.problem.predictions(best.at);
  outcome.pValue = fitting::devianceUpperTail(best.cost, means, outcome.uncertainty.rank());
  outcome.touchesZero = std::ranges::min(means) < 0;
  if (outcome.touchesZero) {
    outcome.notices.push_back({"curve-touches-zero",
                               "The curve would sink below zero in empty bins, and is held at zero "
                               "there. Fix the background at 0, or narrow the range.",
                               true});
  } else {
    outcome.uncertainty = fitting::withTrueCurvature(scene.problem, best.at, outcome.uncertainty);
  }
  // The mean over a bin differs from the value at its centre by 1/24 of the second difference.
  double missed = 0;
  for (std::size_t i = 1; scene.data.binWidth > 0 && i + 1 < means.size(); ++i) {
    missed += std::pow((means[i - 1] - 2 * means[i] + means[i + 1]) / 24, 2) / (means[i] + 1);
  }
  if (missed > 1) {
    outcome.notices.push_back({"wide-bins",
                               "The curve bends so much within a bin that its value at the centre "
                               "misleads, and widths come out too large. Use more bins.",
                               true});
  }
}

void compareWithLowest(const Scene& scene, const fitting::LocalModel& model,
                       const fitting::Point& lowest, Outcome& outcome) {
  const double cost = model.point().cost;
  const double degrees = std::max(outcome.degrees, 1.0);
  const double unit = std::max(cost / degrees, scene.data.knownNoise() ? 1.0 : 0.0);
  const double lead = (cost - lowest.cost - 1e3 * model.costRounding()) / unit;
  outcome.farBeaten = lead > std::min(9.0, 0.6 * degrees);
  outcome.beaten = outcome.farBeaten || lead > 0.1;
  if (!outcome.beaten) return;
  outcome.notices.push_back(
      {outcome.converged ? "local-minimum" : "better-start",
       (outcome.converged ? "This minimum is only a local one: " : "There is a better fit: ") +
           scene.theCost() + " is " + formatNumber(cost, 4) + " here, but " +
           formatNumber(lowest.cost, 4) + " at " + scene.startText(lowest.at, 4) + ".",
       true});
}

double placeOf(const fitting::Limit& limit, Index parameter) {
  return limit.kind == Kind::Found ? limit.point.at[parameter] : NAN;
}

// Whether both limits lie at the error's distance, to within this factor.
bool agrees(const Estimate& estimate, double factor) {
  return std::ranges::all_of(
      std::array{estimate.value - estimate.low, estimate.high - estimate.value}, [&](double side) {
        return side < factor * estimate.error && estimate.error < factor * side;
      });
}

}  // namespace

Outcome outcomeOf(const Scene& scene, const fitting::Minimiser& minimiser, bool converged,
                  const fitting::Point& lowest) {
  const auto& model = minimiser.model();
  const double cost = model.point().cost;
  Outcome outcome{.converged = converged, .uncertainty = model.uncertainty()};
  outcome.degrees = static_cast<double>(scene.problem.rows()) - outcome.uncertainty.rank();
  outcome.unit = scene.data.knownNoise() ? 1 : outcome.degrees > 0 ? cost / outcome.degrees : NAN;
  outcome.uncertainty.factor *= std::sqrt(outcome.unit);
  noteUndetermined(scene, outcome);
  compareWithLowest(scene, model, lowest, outcome);
  if (!converged) return outcome;

  outcome.traceable = outcome.isSound() && outcome.unit > 1e4 * model.costRounding() &&
                      scene.problem.effort() <= kMostPointsTraced;
  if (scene.data.observations.counts) {
    judgeCounts(scene, model.point(), outcome);
  } else if (scene.data.knownNoise()) {
    outcome.pValue = chiSquaredUpperTail(cost, outcome.degrees);
  } else {
    judgeScatter(scene, model, outcome);
  }
  noteGoodness(scene, cost, outcome);
  return outcome;
}

std::vector<Estimate> estimatesOf(const Scene& scene, const Vector& at, const Outcome& outcome) {
  std::vector<Estimate> estimates;
  std::size_t traced = 0;
  for (Index k = 0; k < at.size(); ++k) {
    Estimate estimate{at[k]};
    if (!scene.isFree(k)) {
      estimate = {at[k], 0, at[k], at[k]};
    } else if (!outcome.isDetermined(k)) {
      estimate = {};
    } else if (outcome.hasErrors()) {
      estimate.error = outcome.uncertainty.error(k);
      if (traced < outcome.limits.size()) {
        const auto& [low, high] = outcome.limits[traced++];
        estimate = {at[k], estimate.error, placeOf(low, k), placeOf(high, k)};
      }
      // Against the floor at zero, the parabola can be wrong by any factor.
      if (outcome.touchesZero && !agrees(estimate, 1.5)) estimate.error = NAN;
    }
    estimates.push_back(estimate);
  }
  return estimates;
}

Notices noticesOnLimits(const Scene& scene, const Vector& at, const Outcome& outcome) {
  const auto estimates = estimatesOf(scene, at, outcome);
  Names unbounded, lopsided;
  for (std::size_t i = 0; i < outcome.limits.size(); ++i) {
    const Index k = scene.freedom.free[i];
    const auto [low, high] = std::pair(outcome.limits[i].low.kind, outcome.limits[i].high.kind);
    if (low == Kind::Open || high == Kind::Open || (low == Kind::Lost && high == Kind::Lost)) {
      unbounded.push_back(scene.names()[k]);
    } else if (!agrees(estimates[k], 1.25)) {
      lopsided.push_back(scene.names()[k]);
    }
  }
  Notices notices;
  if (!unbounded.empty()) {
    notices.push_back({"not-determined",
                       "The parameters are not determined: for " +
                           formatList(unbounded, kMostVariables) +
                           ", no limit was found on at least one side, whatever the error says.",
                       true});
  }
  if (!lopsided.empty()) {
    notices.push_back({"not-quadratic",
                       "In " + formatList(lopsided, kMostVariables) + ", " + scene.theCost() +
                           " is far from the parabola that the error assumes. Quote the lower and "
                           "upper limits in the table, not ± the error.",
                       true});
  }
  return notices;
}

}  // namespace converge::curve_fit
