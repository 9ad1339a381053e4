#include <utility>

#include "lab/data_parameters.h"
#include "labs/probability/limit-theorems/population.h"
#include "labs/shared/law_choice.h"

namespace converge {
namespace probability {
namespace {

Condition whenSimulated() { return {kDatasetKey, {"simulated"}}; }

std::vector<Parameter> drawingParameters() {
  return {{.key = "n",
           .label = "Sample size",
           .symbol = "n",
           .help = "How many draws go into each batch, or into the sample that is resampled.",
           .type = ParameterType::Integer,
           .initial = 5,
           .min = 1,
           .max = 2000,
           .logFrom = 1,
           .shownWhen = {{"experiment", {"batches", "variance", "bootstrap"}}}},
          {.key = "statistic",
           .label = "Statistic",
           .help = "What is estimated, and needs an error bar.",
           .type = ParameterType::Choice,
           .initial = "mean",
           .options = {{"mean", "Mean"}, {"median", "Median"}, {"deviation", "Standard deviation"}},
           .shownWhen = {{"experiment", {"bootstrap"}}}},
          {.key = "rho",
           .label = "Correlation",
           .symbol = "ρ",
           .help = "The chance that a draw just repeats the one before. At 0 they are independent.",
           .initial = 0,
           .min = 0,
           .max = 0.99,
           .shownWhen = {whenSimulated()}},
          {.key = "confidence",
           .label = "Confidence",
           .symbol = "c",
           .help = "The share that a band or an interval is meant to hold.",
           .initial = 0.95,
           .min = 0.5,
           .max = 0.999,
           .shownWhen = {{"experiment", {"running", "bootstrap"}}}},
          {.key = "length",
           .label = "Length",
           .help = "How many draws each running mean takes, or how many batches or resamples are "
                   "made. Raising it lets a run go on.",
           .type = ParameterType::Integer,
           .initial = 5000,
           .min = 1,
           .max = 100'000,
           .logFrom = 1,
           .effect = Effect::Live,
           .placement = Placement::More}};
}

std::vector<Parameter> limitParameters() {
  std::vector<Parameter> all{
      {.key = "experiment",
       .label = "Experiment",
       .help = "What is done with the draws.",
       .type = ParameterType::Choice,
       .initial = "running",
       .options = {{"running", "Running means"},
                   {"batches", "Means of batches"},
                   {"variance", "Dividing by n or n − 1", {{"n", 5}}},
                   {"bootstrap", "The bootstrap", {{"n", 50}}}}},
      datasetParameter(
          {{"simulated", "Simulated from a law"}, {"penguins", "Penguins"}, {"iris", "Iris"}}),
      valuesParameter({{kDatasetKey, {"penguins", "iris", kOwnData}}}),
      excludeParameter()};
  addLawParameters(all, {.initial = "exponential", .shownWhen = {whenSimulated()}});
  for (auto& parameter : drawingParameters()) all.push_back(std::move(parameter));
  return all;
}

std::vector<Preset> limitPresets() {
  return {{"large-numbers", "The law of large numbers",
           "Running means close in on μ as 1/√n. Chebyshev's band is safe at every n; the Gaussian "
           "one is tight, once n is large."},
          {"central-limit",
           "The central limit theorem",
           "The exponential law is lopsided, yet means of 30 draws are nearly normal. Move n.",
           {{"experiment", "batches"}, {"n", 30}}},
          {"column",
           "Means from real data",
           "Flipper lengths have two humps. Means of five of them already have one.",
           {{"experiment", "batches"}, {"dataset", "penguins"}, {"x", "flipper length (mm)"}}},
          {"cauchy",
           "Cauchy: no settling",
           "One huge draw undoes thousands of others. The mean of them all is no better than the "
           "first.",
           {{"law", "cauchy"}}},
          {"correlated",
           "Correlated draws",
           "The means still settle, but σ/√n promises far too much, and most runs leave the "
           "Gaussian band.",
           {{"law", "normal"}, {"rho", 0.9}}},
          {"divisor",
           "n or n − 1?",
           "Values lie closer to their own mean than to μ, so dividing by n falls short: by a "
           "fifth, for five values.",
           {{"experiment", "variance"}, {"law", "normal"}}},
          {"bootstrap",
           "The bootstrap",
           "Resamples of one sample scatter about as widely as fresh samples would, though round "
           "the estimate and not round the truth.",
           {{"experiment", "bootstrap"}}}};
}

std::unique_ptr<Lab> startLimitTheorems(const Inputs& inputs) {
  const auto& experiment = inputs.settings.text("experiment");
  if (experiment == "running") return startRunningMeans(inputs);
  if (experiment == "batches") return startBatchMeans(inputs);
  return experiment == "variance" ? startVarianceDivisors(inputs) : startBootstrap(inputs);
}

}  // namespace
}  // namespace probability

LabDeclaration limitTheoremsLab() {
  return {.id = "limit-theorems",
          .title = "Limit theorems",
          .summary =
              "Averages settle as 1/√n and turn normal, unless the tails are heavy or the draws "
              "correlated.",
          .parameters = probability::limitParameters(),
          .presets = probability::limitPresets(),
          .lengthKey = "length",
          .start = probability::startLimitTheorems};
}

}  // namespace converge
