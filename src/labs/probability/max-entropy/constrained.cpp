#include "labs/probability/max-entropy/constrained.h"

#include <algorithm>
#include <cmath>

#include "lab/wording.h"

namespace converge::max_entropy {
namespace {

constexpr double kTolerance = 1e-11;
constexpr int kMostSteps = 3000;
// A search that cannot succeed is followed for long enough to see the multipliers run away.
constexpr int kHopelessSteps = 25;
// A standardised multiplier this small cannot be told from 0.
constexpr double kNegligible = 1e-9;

const char* shapeOf(const ConstrainedLab::Record& law) {
  if (law.quadratic < 0) return "a bell, cut down to the possible values";
  if (law.quadratic > 0) return "a bowl, highest towards the ends";
  return law.linear == 0 ? "the uniform law" : "an exponential, cut off at the ends";
}

// Far larger numbers can be typed than a slider could usefully span.
std::vector<ControlHint> sliderEnds(const Problem& problem) {
  const double largest = std::isfinite(problem.range.high) ? problem.range.high : problem.centre;
  const double end = std::max({20.0, largest, problem.scale});
  std::vector<ControlHint> hints;
  for (const char* key : {"low", "high", "mean", "deviation"})
    hints.push_back({.key = key, .max = end});
  return hints;
}

}  // namespace

ConstrainedLab::ConstrainedLab(const Settings& settings)
    : problem_(settings), search_(problem_.search()), rate_(settings.number("rate")) {
  history_.add(0, now());
}

void ConstrainedLab::step() {
  search_.step(rate_);
  history_.add(++steps_, now());
}

Status ConstrainedLab::status() const {
  if (!problem_.obstacle.empty()) {
    return steps_ < kHopelessSteps ? Status::Running : Status::Diverged;
  }
  if (search_.violation() < kTolerance) return Status::Converged;
  return steps_ < kMostSteps ? Status::Running : Status::Finished;
}

// Slow while the law changes shape, and quicker through the digits that follow.
double ConstrainedLab::pace() const { return (search_.violation() > 1e-2 ? 1 : 5) / rate_; }

ConstrainedLab::Record ConstrainedLab::now() const {
  const auto multiplier = [&](int power) {
    if (power > problem_.constraints) return 0.0;
    const double value = search_.multipliers()[power - 1];
    const bool vanishes = std::abs(value) < kNegligible * std::pow(1 + search_.variance(), -power);
    return vanishes && search_.violation() < kTolerance ? 0
                                                        : value / std::pow(problem_.scale, power);
  };
  const double entropy = search_.entropy() + std::log(problem_.stretch());
  return {multiplier(1), multiplier(2), std::abs(entropy) < kTolerance ? 0 : entropy,
          search_.violation()};
}

ConstrainedLab::Record ConstrainedLab::exact() const {
  if (!problem_.answer) return {NAN, NAN, NAN};
  const auto& [name, linear, quadratic, logPartition] = *problem_.answer;
  return {linear / problem_.scale, quadratic / std::pow(problem_.scale, 2),
          logPartition - quadratic + std::log(problem_.stretch())};
}

std::string ConstrainedLab::sentence() const {
  if (!problem_.obstacle.empty()) {
    return "The multipliers run away, as none can meet the constraints: " + problem_.obstacle + ".";
  }
  if (status() != Status::Converged) {
    return "After " + formatCount(steps_, "step") + " the constraints are missed by " +
           formatNumber(search_.violation(), 2) + ", in units of the law's width.";
  }
  const std::string law =
      problem_.answer ? "the " + problem_.answer->name + " law" : shapeOf(now());
  return (problem_.constraints == 0 ? "With nothing else known" : "The constraints hold") +
         (": the greatest entropy, " + formatNumber(now().entropy, 4) + ", belongs to " + law +
          ".");
}

Notices ConstrainedLab::notices() const {
  if (!problem_.obstacle.empty()) {
    return {{"infeasible", "No law of the form sought fits: " + problem_.obstacle + ".", true}};
  }
  if (status() == Status::Finished) {
    return {{"not-converged", "The search stopped before the constraints held.", true}};
  }
  if (status() != Status::Converged || !problem_.hasLevels() || problem_.constraints != 1)
    return {};
  if (now().linear == 0) {
    return {
        {"infinite-temperature", "All levels are equally likely: the temperature is infinite."}};
  }
  if (now().linear < 0) return {};
  return {{"negative-temperature",
           "The mean lies above the plain average of the levels, so the higher ones are the more "
           "likely and the temperature is negative."}};
}

Report ConstrainedLab::report() const {
  // A search that cannot succeed has no result to quote.
  const auto found = problem_.obstacle.empty() ? now() : Record{NAN, NAN, NAN, search_.violation()};
  const auto known = exact();
  const int count = problem_.constraints;
  const auto metric = [](const char* key, const char* label, double value, const char* help,
                         bool shown = true) {
    return Metric{.key = key, .label = label, .value = value, .help = help, .quiet = !shown};
  };
  const char* closedForm = "Of the uniform, exponential, Gaussian or Boltzmann law.";
  Report report{
      .sentence = sentence(),
      .metrics = {metric("entropy", "Entropy H", found.entropy, "−⟨ln ρ⟩, in nats."),
                  metric("exact_entropy", "Exact H", known.entropy, closedForm,
                         problem_.answer.has_value()),
                  metric("mean", "Mean", problem_.centre + problem_.scale * search_.mean(),
                         "Of the present law."),
                  metric("deviation", "Deviation", problem_.scale * std::sqrt(search_.variance()),
                         "The standard deviation of the present law."),
                  metric("lambda_1", "λ₁", found.linear, "The multiplier of x.", count > 0),
                  metric("exact_lambda_1", "Exact λ₁", known.linear, closedForm, false),
                  metric("lambda_2", "λ₂", found.quadratic, "The multiplier of (x − μ)².",
                         count > 1),
                  metric("exact_lambda_2", "Exact λ₂", known.quadratic, closedForm, false),
                  metric("violation", "Miss", found.violation,
                         "The larger error in a constraint, in units of the law's width.", false)},
      .notices = notices(),
      .hints = sliderEnds(problem_)};
  if (problem_.hasLevels() && count == 1) {
    report.metrics.push_back(metric("temperature", "Temperature T",
                                    found.linear != 0 ? -1 / found.linear : INFINITY,
                                    "−1/λ₁, in the units of the levels."));
  }
  return report;
}

std::vector<ResultTable> ConstrainedLab::tables(std::size_t) const {
  const auto x = places();
  return {{"law",
           "The present law",
           {{"x", "x", x},
            problem_.hasLevels() ? ResultColumn{"probability", "Probability", densities(x)}
                                 : ResultColumn{"density", "Density", densities(x)}}}};
}

}  // namespace converge::max_entropy
