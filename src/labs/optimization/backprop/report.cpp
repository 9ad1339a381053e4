#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/optimization/backprop/lesson.h"

namespace converge::backprop {
namespace {

std::string number(double value) { return formatNumber(value, 4); }

double checkError(const Lesson& lesson) {
  return disagreement(lesson.gradientOf(lesson.first()), lesson.differences());
}

// The variables whose derivative is infinite, or met 0 × ∞.
Names undefinedSlopes(const Lesson& lesson) {
  const auto gradient = lesson.gradientOf(lesson.first());
  Names names;
  for (std::size_t j = 0; j < gradient.size(); ++j) {
    if (std::isnan(gradient[j])) names.push_back(lesson.graph().nodes[j].name);
  }
  return names;
}

std::string faultSentence(const Lesson& lesson) {
  const auto fault = lesson.graph().function.fault(lesson.start());
  return "The formula has no finite value at this point" +
         (fault ? ": " + quoted(fault->part) + " " + fault->reason + "." : ".");
}

std::string sweepSentence(const Lesson& lesson) {
  const auto& graph = lesson.graph();
  const auto& sweep = lesson.first();
  const auto node = sweep.active();
  if (!node) return "The variables have their values, and the sweep starts from them.";
  if (!sweep.hasTurned()) {
    return "Forward: " + graph.definition(*node) + " = " + number(sweep.value(*node)) +
           (sweep.isForwardDone() ? ". That is the result, and its derivative by itself is 1."
                                  : ".");
  }
  std::string shares;
  for (const auto& handover : sweep.handovers()) {
    if (handover.node != node) continue;
    shares += (shares.empty() ? "" : "; ") + number(handover.upstream) + " × " +
              number(handover.local) + " = " + number(handover.downstream) + " to " +
              graph.nodes[handover.operand].name;
  }
  return "Back through " + graph.definition(*node) + ", upstream × local: " + shares + ".";
}

std::string checkSentence(const Lesson& lesson) {
  if (!undefinedSlopes(lesson).empty())
    return "The sweep is over, but it could not find every derivative.";
  const double error = checkError(lesson);
  const std::string opening = "The sweep is over, and finite differences ";
  if (std::isnan(error)) return opening + "leave the formula's domain at this h.";
  if (error > 1e-2) return opening + "disagree at this h, by " + formatPercent(error, 2) + ".";
  const auto digits = static_cast<std::size_t>(-std::log10(std::max(error, 1e-16)));
  return opening + "agree to " + formatCount(digits, "digit") + ".";
}

std::string trainingSentence(const Lesson& lesson) {
  const auto updates = formatCount(lesson.updates(), "update");
  const auto value = number(lesson.latest().value(lesson.graph().output));
  switch (lesson.ending()) {
    case Ending::Minimum:
      return "After " + updates +
             " the gradient has vanished at a local minimum, where the value is " + value + ".";
    case Ending::NoMinimum:
      return "After " + updates +
             " the gradient has vanished, but on flat ground, a saddle or a top: no minimum was "
             "found.";
    case Ending::Diverged:
      return "Diverged: the numbers have blown up or left the formula's domain. Either the "
             "learning rate " +
             number(lesson.settings().number("learning_rate")) +
             " is too high, or there is no minimum.";
    case Ending::None:
      break;
  }
  if (lesson.status() != Status::Running) {
    return "Stopped after " + updates + " at the value " + value + ", with no minimum reached.";
  }
  return "Training, with a whole sweep in each step: the value is " + value + " after " + updates +
         ".";
}

Notices noticesOf(const Lesson& lesson) {
  if (lesson.first().hasFailed()) return {{"outside-domain", faultSentence(lesson), true}};
  if (lesson.check() == nullptr) return {};
  if (const auto names = undefinedSlopes(lesson); !names.empty()) {
    return {{"no-derivative",
             "A local derivative is infinite or undefined here, so the chain rule gives no number "
             "for " +
                 formatList(names) + ". Move the point a little.",
             true}};
  }
  if (const auto node = lesson.first().kink()) {
    return {{"kink",
             quoted(lesson.graph().nodes[*node].text) +
                 " has a corner or a jump at this very point, so the derivatives may not exist. "
                 "Backpropagation takes one slope by convention, and a central difference averages "
                 "both sides.",
             true}};
  }
  if (lesson.check()->agrees) return {};
  return {{"check-failed",
           "No step h confirms the gradient. The formula bends too sharply here, or its changes "
           "are lost in the rounding of its value.",
           true}};
}

}  // namespace

Report Lesson::report() const {
  double length = 0;
  for (const double slope : gradientOf(first_)) length = std::hypot(length, slope);
  const double operations = std::ssize(graph_->operations);
  const bool idle = !settings_.flag("train");
  return {
      .sentence = first_.hasFailed() ? faultSentence(*this)
                  : !check_          ? sweepSentence(*this)
                  : updates_ == 0    ? checkSentence(*this)
                                     : trainingSentence(*this),
      .metrics = {{.key = "value",
                   .label = "Value",
                   .value = finiteOrUndefined(first_.value(graph_->output)),
                   .help = "Of the formula, at the starting point.",
                   .quiet = !first_.isForwardDone()},
                  {.key = "gradient_norm",
                   .label = "Length of gradient",
                   .value = length,
                   .help = "At the starting point.",
                   .quiet = !first_.isDone()},
                  {.key = "check_error",
                   .label = "Check differs by",
                   .value = checkError(*this),
                   .help = "The largest gap between a finite difference and backpropagation, as a "
                           "share of the largest derivative.",
                   .quiet = !check_},
                  {"sweep_cost", "Cost of a sweep", 2 * operations,
                   "Backpropagation visits each operation once forward and once back."},
                  {"difference_cost", "Cost of the check", 2 * operations * graph_->variables(),
                   "Finite differences visit each operation twice for each variable."},
                  {.key = "trained_value",
                   .label = "Value after training",
                   .value = updates_ > 0 ? finiteOrUndefined(latest().value(graph_->output)) : NAN,
                   .help = "At the point that training has reached.",
                   .quiet = updates_ == 0}},
      .notices = noticesOf(*this),
      .hints = {{.key = "point", .chosen = start_},
                {.key = "learning_rate", .idle = idle},
                {.key = "fixed", .idle = idle},
                {.key = "max_updates", .idle = idle}}};
}

}  // namespace converge::backprop
