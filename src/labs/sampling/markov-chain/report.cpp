#include <cmath>

#include "lab/wording.h"
#include "labs/sampling/markov-chain/walk.h"
#include "labs/shared/matrix_display.h"

namespace converge::markov {
namespace {

std::string describe(const States& states) {
  Names names;
  for (const Index state : states) names.push_back(formatCount(state + 1));
  return (states.size() == 1 ? "state " : "states ") + formatList(names, 5);
}

std::string whyReducible(const Structure& structure) {
  if (structure.closed.size() == 1) {
    return "The walker leaves " + describe(structure.transient) + " for good.";
  }
  return "There are " + formatCount(structure.closed.size()) +
         " sets of states with no way out, such as " + describe(structure.closed[0].states) +
         ". Each has a stationary distribution of its own, so the start is never forgotten.";
}

std::string sentenceOf(const Walk& walk) {
  const auto& theory = *walk.theory;
  const auto after = "After " + formatCount(walk.steps, "step");
  const auto histogram =
      " the walker's histogram is " +
      formatNumber(distanceBetween(walk.frequencies(), theory.goal()), 2) + " away from " +
      (theory.model.target.size() > 0 ? "the target." : "the stationary distribution.");
  if (walk.distance() <= kLeastDistance) {
    return after + " π has settled" +
           (theory.missesTarget() ? ", but not on the target, and" : ", and") + histogram;
  }
  if (theory.structure.period() > 1) {
    return after + " π goes round with a period of " + formatCount(theory.structure.period()) +
           ", and" + histogram;
  }
  return after + " π is " + formatNumber(walk.distance(), 2) + " away from its limit, and" +
         histogram;
}

Metric quietMetric(const std::string& key, const char* label, double value, const char* help) {
  return {.key = key, .label = label, .value = value, .help = help, .quiet = true};
}

// The walker's average of something, its error, and what it ought to be.
void addAverage(std::vector<Metric>& metrics, Metric average, double error, const char* exactLabel,
                double exact) {
  const auto key = average.key;
  if (std::isfinite(error)) average.error = error;
  metrics.push_back(std::move(average));
  metrics.push_back(quietMetric(key + "_error", "Its standard error", error,
                                "From the transition matrix, with all correlations."));
  metrics.push_back({"exact_" + key, exactLabel, exact,
                     "In the target or, where there is none, in the stationary distribution."});
}

std::vector<Metric> metricsOf(const Walk& walk) {
  const auto& theory = *walk.theory;
  const auto& model = theory.model;
  const Vector frequencies = walk.frequencies();
  std::vector<Metric> metrics{
      {"second_eigenvalue", "|λ₂|", theory.secondModulus(),
       "The largest modulus among the eigenvalues of T, once the first, 1, is set aside."},
      {"exact_tau", "τ from λ₂", theory.tau(), "−1/ln|λ₂|, in steps."},
      {"tau", "τ measured", walk.measuredTau(),
       "From the slope of the logarithm of the distance, over the later half of its fall."},
      quietMetric("distance", "Distance of π", walk.distance(), "½ Σ|π − its limit|."),
      quietMetric("histogram_distance", "Distance of the histogram",
                  distanceBetween(frequencies, theory.goal()), "½ Σ|share of time − target|."),
      quietMetric("irreducible", "Irreducible", theory.structure.irreducible(), "1 for yes."),
      quietMetric("period", "Period", theory.structure.period(), "1 for an aperiodic chain."),
      quietMetric("detailed_balance", "Detailed balance", theory.balanced,
                  "1 if it holds for the chain's own stationary distributions.")};
  const bool hasTarget = model.target.size() > 0;
  const bool hasGoal = hasTarget || theory.endsInOneClass();
  addAverage(metrics,
             {"frequency", "Time in state " + formatCount(model.start + 1),
              frequencies[model.start], "The walker's share of time in the state where it began."},
             walk.errorOf(model.start), hasTarget ? "Target share" : "Stationary share",
             hasGoal ? theory.goal()[model.start] : NAN);
  if (model.energies.size() > 0) {
    addAverage(
        metrics,
        {"energy", "Mean energy", frequencies.dot(model.energies), "Over the walker's path."},
        walk.errorOf(model.states()), "Target energy", model.target.dot(model.energies));
  }
  return metrics;
}

void noteStructure(const Theory& theory, Notices& notices) {
  const auto& structure = theory.structure;
  if (theory.model.redraws && !theory.missesTarget()) {
    notices.push_back({"wrong-method",
                       "Drawing again after a rejection is wrong in general. Here it keeps the "
                       "target, but only because all states are equally hard to leave."});
  } else if (theory.model.redraws) {
    notices.push_back({"wrong-method",
                       "Drawing again after a rejection is wrong: it starves the states that are "
                       "hard to leave. The stationary distribution is " +
                           formatNumber(distanceBetween(theory.limit, theory.goal()), 2) +
                           " away from the target, however long the run.",
                       true});
  }
  if (!structure.irreducible()) {
    notices.push_back({"reducible", "The chain is reducible. " + whyReducible(structure),
                       structure.closed.size() > 1});
  }
  if (!theory.endsInOneClass()) {
    notices.push_back({"several-endings",
                       "A walker ends in just one of those sets, by chance, while π averages over "
                       "all walkers. The histogram will not approach π, and has no error bars."});
  }
  if (structure.period() > 1) {
    notices.push_back({"periodic",
                       "The chain has the period " + formatCount(structure.period()) +
                           ", so |λ₂| = 1 and there is no τ: π need never settle, though its "
                           "average over time does.",
                       true});
  }
  if (structure.forgetsStart() && std::isnan(theory.tau())) {
    notices.push_back({"tau-unresolved",
                       "|λ₂| is within 10⁻¹¹ of 1, so τ is over 10¹¹ steps: too long to compute.",
                       true});
  }
}

void noteRun(const Walk& walk, bool finished, Notices& notices) {
  const auto& theory = *walk.theory;
  const double measured = walk.measuredTau();
  const bool settled = walk.distance() <= kLeastDistance;
  const double needed = walk.stepsForErrors();
  if (finished && static_cast<double>(walk.steps) < needed) {
    notices.push_back({"too-short",
                       "The run is too short for the walker's averages to be trusted. Error bars "
                       "need " +
                           (needed < 1e9 ? formatCount(needed) : formatNumber(needed, 2)) +
                           " steps or more.",
                       true});
  }
  if (!settled && !finished) return;
  if (std::isnan(measured) && std::isfinite(theory.tau())) {
    notices.push_back({"tau-unmeasured", settled ? "π reached its limit too quickly to measure τ."
                                                 : "π has not come far enough to measure τ."});
  } else if (std::abs(measured - theory.tau()) > 0.05 * theory.tau()) {
    const char* reason =
        settled && measured < theory.tau()
            ? "this start has little or no part along the slowest eigenvector."
            : "other eigenvalues still matter, so the fall is not a single exponential.";
    notices.push_back({"tau-differs", std::string("The measured τ is not that of λ₂: ") + reason});
  }
}

ResultTable testsTable(const Theory& theory) {
  const auto& structure = theory.structure;
  const auto answer = [](bool yes) { return yes ? "yes" : "no"; };
  const char* balance = !theory.balanced
                            ? "Probability circulates: some flows exceed their returns."
                        : theory.missesTarget() && theory.model.redraws
                            ? "It holds for the chain's own distribution, but not for the target."
                            : "In the stationary state every flow equals its return.";
  return {"tests",
          "Tests of the chain",
          {{"test", "Test", Names{"Irreducible", "Aperiodic", "Detailed balance"}},
           {"result", "Result",
            Names{answer(structure.irreducible()), answer(structure.period() == 1),
                  answer(theory.balanced)}},
           {"reason", "Reason",
            Names{structure.irreducible() ? "Every state leads to every other."
                                          : whyReducible(structure),
                  "The period is " + formatCount(structure.period()) + ".", balance}}}};
}

ResultTable statesTable(const Walk& walk) {
  const auto& model = walk.theory->model;
  ResultTable table{"states",
                    "States",
                    {{"state", "State", countTo(model.states())},
                     {"probability", "π now", entriesOf(walk.distribution)},
                     {"stationary", "Stationary", entriesOf(walk.theory->limit)},
                     {"frequency", "Walker's share", entriesOf(walk.frequencies())},
                     {"error", "Error", frequencyErrors(walk)}}};
  if (!model.names.empty())
    table.columns.insert(table.columns.begin() + 1, {"name", "Name", model.names});
  if (model.target.size() > 0)
    table.columns.push_back({"target", "Target", entriesOf(model.target)});
  return table;
}

ResultTable transitionsTable(const Theory& theory) {
  const Matrix& transitions = theory.model.transitions;
  Numbers sources, targets, chances, flows, returns;
  for (Index from = 0; from < transitions.cols(); ++from) {
    for (Index to = 0; to < transitions.rows(); ++to) {
      if (transitions(to, from) == 0) continue;
      sources.push_back(from + 1);
      targets.push_back(to + 1);
      chances.push_back(transitions(to, from));
      flows.push_back(theory.limit[from] * transitions(to, from));
      returns.push_back(theory.limit[to] * transitions(from, to));
    }
  }
  return {"transitions",
          "Transitions",
          {{"from", "From", sources},
           {"to", "To", targets},
           {"probability", "Chance", chances},
           {"flow", "Stationary flow", flows},
           {"return_flow", "Flow back", returns}}};
}

}  // namespace

Report reportOf(const Walk& walk, bool finished) {
  const auto& model = walk.theory->model;
  Notices notices = model.notices;
  noteStructure(*walk.theory, notices);
  noteRun(walk, finished, notices);
  return {.sentence = sentenceOf(walk),
          .metrics = metricsOf(walk),
          .notices = std::move(notices),
          .hints = {{.key = "start", .max = model.states()}}};
}

std::vector<ResultTable> tablesOf(const Walk& walk) {
  const auto& theory = *walk.theory;
  return {testsTable(theory), statesTable(walk), transitionsTable(theory),
          eigenvalueTable("eigenvalues", "Eigenvalues of T", theory.spectrum)};
}

}  // namespace converge::markov
