#include "lab/data_parameters.h"
#include "labs/inference/bayes/experiments.h"
#include "labs/shared/successes.h"

namespace converge {
namespace bayes {
namespace {

constexpr int kTosses = 120;

// A slider of one experiment, which takes effect at once.
Parameter slider(const char* experiment, const char* key, const char* label, const char* symbol,
                 const char* help, double initial, Interval range, double logFrom = 0) {
  return {.key = key,
          .label = label,
          .symbol = symbol,
          .help = help,
          .initial = initial,
          .min = range.low,
          .max = range.high,
          .logFrom = logFrom,
          .effect = Effect::Live,
          .shownWhen = {{"experiment", {experiment}}}};
}

std::vector<Parameter> parameters() {
  const Condition own{kDatasetKey, {kOwnData}};
  return {
      {.key = "experiment",
       .label = "Experiment",
       .help = "Three uses of Bayes' rule.",
       .type = ParameterType::Choice,
       .initial = "coin",
       .options = {{"coin", "A coin's posterior"},
                   {"areas", "Probability as area"},
                   {"classes", "Two Gaussian classes"}}},
      datasetParameter({{"simulated", "Simulated tosses", {{"tosses", kTosses}}},
                        {"typed", "Typed counts", {{"tosses", 10}}}},
                       {{"experiment", {"coin"}}}),
      {.key = "x",
       .label = "Tosses",
       .help = "A column with one of two outcomes in each row.",
       .type = ParameterType::Column,
       .initial = "",
       .shownWhen = {own},
       .role = Role::Label},
      successParameter("Heads", {own}),
      excludeParameter(),
      {.key = "bias",
       .label = "True chance of heads",
       .symbol = "p",
       .help = "Of the simulated coin. The posterior does not know it.",
       .initial = 0.7,
       .min = 0,
       .max = 1,
       .shownWhen = {{kDatasetKey, {"simulated"}}}},
      {.key = "tosses",
       .label = "Tosses",
       .symbol = "n",
       .help = "How often the coin is tossed.",
       .type = ParameterType::Integer,
       .initial = kTosses,
       .min = 0,
       .max = 1e6,
       .logFrom = 1,
       .shownWhen = {{kDatasetKey, {"simulated", "typed"}}}},
      {.key = "heads",
       .label = "Heads",
       .symbol = "k",
       .help = "How many of the tosses gave heads. They are shown in a random order.",
       .type = ParameterType::Integer,
       .initial = 7,
       .min = 0,
       .max = 1e6,
       .logFrom = 1,
       .shownWhen = {{kDatasetKey, {"typed"}}}},
      slider("coin", "prior_a", "Prior heads", "a",
             "The prior is Beta(a, b), as if a heads and b tails had been seen. 1 and 1 is flat.",
             1, {0.1, 1000}, 0.1),
      slider("coin", "prior_b", "Prior tails", "b", "The larger a + b, the firmer the prior.", 1,
             {0.1, 1000}, 0.1),
      slider("coin", "level", "Credible level", "", "The posterior probability in the interval.",
             0.95, {0.5, 0.999}),
      slider("areas", "p_a", "Prior", "P(A)", "The chance of A, before anything is known of B.",
             0.3, {0, 1}),
      slider("areas", "p_b_given_a", "Hits", "P(B | A)", "The chance of B where A holds.", 0.8,
             {0, 1}),
      slider("areas", "p_b_given_not_a", "False alarms", "P(B | not A)",
             "The chance of B where A does not hold.", 0.2, {0, 1}),
      slider("classes", "mean_a", "Mean of A", "", "The centre of class A.", -1, {-5, 5}),
      slider("classes", "mean_b", "Mean of B", "", "The centre of class B.", 1, {-5, 5}),
      slider("classes", "sd_a", "Deviation of A", "", "The width of class A.", 1, {0.2, 4}),
      slider("classes", "sd_b", "Deviation of B", "", "The width of class B.", 1, {0.2, 4}),
      slider("classes", "p_class_b", "Prior", "P(B)", "The share of class B among all cases.", 0.5,
             {0.01, 0.99}),
      {.key = "samples",
       .label = "Cases",
       .help = "How many cases are simulated.",
       .type = ParameterType::Integer,
       .initial = 4000,
       .min = 1,
       .max = 100'000,
       .logFrom = 10,
       .effect = Effect::Live,
       .placement = Placement::More,
       .shownWhen = {{"experiment", {"areas", "classes"}}}},
  };
}

std::vector<Preset> presets() {
  return {
      {"coin", "Learning a coin",
       "Each head tilts the belief to the right and each tail to the left, until it closes in on "
       "the truth."},
      {"seven-of-ten",
       "Seven heads in ten",
       "Ten tosses leave a fair coin entirely credible.",
       {{kDatasetKey, "typed"}}},
      {"stubborn",
       "A firm, wrong prior",
       "A prior worth 200 tosses holds the posterior far from the truth, and makes it narrow too.",
       {{"prior_a", 60}, {"prior_b", 140}}},
      {"areas",
       "Probability as area",
       "Knowing B throws away all but the coloured part of the square.",
       {{"experiment", "areas"}}},
      {"rare-disease",
       "A rare disease",
       "A is a disease and B a positive test. The test finds nine cases in ten, yet most "
       "positives are healthy.",
       {{"experiment", "areas"}, {"p_a", 0.02}, {"p_b_given_a", 0.9}, {"p_b_given_not_a", 0.08}}},
      {"logistic",
       "Where the logistic curve comes from",
       "For two equally wide Gaussian classes, the chance of a class is exactly a logistic curve.",
       {{"experiment", "classes"}}},
      {"unequal-widths",
       "Unequal widths",
       "The wider class wins at both ends, which no logistic curve in x can follow.",
       {{"experiment", "classes"}, {"sd_a", 0.7}, {"sd_b", 2}, {"mean_a", 0}}},
  };
}

std::unique_ptr<Lab> start(const Inputs& inputs) {
  const auto& experiment = inputs.settings.text("experiment");
  if (experiment == "coin") return startCoin(inputs);
  return experiment == "areas" ? startAreas(inputs) : startClasses(inputs);
}

}  // namespace
}  // namespace bayes

LabDeclaration bayesLab() {
  return {.id = "bayes",
          .title = "Bayes' rule",
          .summary = "Evidence turns a prior belief into a posterior, one toss at a time.",
          .parameters = bayes::parameters(),
          .presets = bayes::presets(),
          .forOwnData = {{"experiment", "coin"}},
          .lengthKey = "samples",
          .start = bayes::start};
}

}  // namespace converge
