#include "lab/data_parameters.h"
#include "labs/probability/distributions/experiments.h"
#include "labs/shared/law_choice.h"

namespace converge {
namespace probability {
namespace {

Condition during(std::vector<Value> experiments) { return {"experiment", std::move(experiments)}; }

Parameter tailEnd(const char* key, const char* label, const char* symbol, const char* help) {
  return {.key = key,
          .label = label,
          .symbol = symbol,
          .help = help,
          .type = ParameterType::Numbers,
          .initial = Numbers{},
          .min = -1e15,
          .max = 1e15,
          .effect = Effect::Live,
          .shownWhen = {during({"law"})}};
}

Parameter axisDeviation(const char* key, const char* label) {
  return {.key = key,
          .label = label,
          .help = "The width of this variable on its own.",
          .initial = 1,
          .min = 0.1,
          .max = 10,
          .logFrom = 0.1,
          .shownWhen = {{"joint", {"normal", "cross"}}}};
}

std::vector<Parameter> questionParameters() {
  return {tailEnd("lower", "Lower tail up to", "a",
                  "The lower tail is P(X ≤ a), with a included. Empty takes the 2.5 % quantile."),
          tailEnd("upper", "Upper tail from", "b",
                  "The upper tail is P(X ≥ b), with b included. Empty takes the 97.5 % quantile."),
          {.key = "probability",
           .label = "Quantile at",
           .symbol = "q",
           .help = "The quantile is the least x with P(X ≤ x) ≥ q.",
           .initial = 0.5,
           .min = 0,
           .max = 1,
           .effect = Effect::Live,
           .shownWhen = {during({"law"})}},
          {.key = "t",
           .label = "Generating function at",
           .symbol = "t",
           .help = "Where M(t), the expectation of exp(tX), is evaluated for the table of moments.",
           .initial = 0.25,
           .min = -100,
           .max = 100,
           .effect = Effect::Live,
           .placement = Placement::More,
           .shownWhen = {during({"law"})}}};
}

std::vector<Parameter> pairParameters() {
  return {{.key = "joint",
           .label = "Joint law",
           .help = "How the pair (X, Y) is drawn.",
           .type = ParameterType::Choice,
           .initial = "normal",
           .options = {{"normal", "Normal vector"},
                       {"cross", "Cross of two normal vectors"},
                       {"disc", "Uniform in a disc"}},
           .shownWhen = {during({"pair"})}},
          {.key = "rho",
           .label = "Correlation",
           .symbol = "ρ",
           .help = "Of the normal vector. The two arms of the cross have ρ and −ρ.",
           .initial = 0.7,
           .min = -0.99,
           .max = 0.99,
           .shownWhen = {{"joint", {"normal", "cross"}}}},
          axisDeviation("sigma_x", "Deviation of X"),
          axisDeviation("sigma_y", "Deviation of Y"),
          {.key = "n",
           .label = "Values in a sample",
           .symbol = "n",
           .help = "Each point is the mean and the variance of so many draws.",
           .type = ParameterType::Integer,
           .initial = 5,
           .min = 2,
           .max = 200,
           .logFrom = 2,
           .shownWhen = {during({"mean-variance"})}}};
}

std::vector<Parameter> distributionParameters() {
  std::vector<Parameter> all{
      {.key = "experiment",
       .label = "Study",
       .help = "What is drawn and shown.",
       .type = ParameterType::Choice,
       .initial = "law",
       .options = {{"law", "One law"},
                   {"pair", "Two variables"},
                   {"mean-variance", "A sample's mean and variance"},
                   {"column", "A column against a law"}}},
      datasetParameter({{"penguins", "Penguins"}, {"iris", "Iris"}}, {during({"column"})}),
      valuesParameter({during({"column"})}),
      excludeParameter()};
  addLawParameters(all, {.initial = "normal",
                         .shownWhen = {during({"law", "mean-variance", "column"})},
                         .implies = {{"lower", Numbers{}}, {"upper", Numbers{}}}});
  for (const auto& more : {questionParameters(), pairParameters()}) {
    all.insert(all.end(), more.begin(), more.end());
  }
  all.push_back({.key = "samples",
                 .label = "Samples",
                 .help = "How many are drawn. Raising it lets a run go on.",
                 .type = ParameterType::Integer,
                 .initial = 10'000,
                 .min = 1,
                 .max = 100'000,
                 .logFrom = 1,
                 .effect = Effect::Live,
                 .placement = Placement::More,
                 .shownWhen = {during({"law", "pair", "mean-variance"})}});
  return all;
}

std::vector<Preset> distributionPresets() {
  return {
      {"normal", "Normal",
       "Samples fill in the bell. Drag a and b to read the probability of any tail."},
      {"binomial",
       "Binomial",
       "For a count it matters whether the end point is included: compare P(X ≥ b) with P(X > b).",
       {{"law", "binomial"}}},
      {"far-tail",
       "Far tails",
       "No sample will ever land there, and 1 − P(X ≤ b) would round to 0. The tail still has all "
       "its digits.",
       {{"upper", Numbers{10}}, {"lower", Numbers{-5}}}},
      {"cauchy",
       "No mean",
       "It looks like a bell, but its tails are so heavy that the sample mean and variance "
       "estimate nothing.",
       {{"law", "cauchy"}}},
      {"chi-squared",
       "χ² from normals",
       "Each sample is the sum of five squared normals.",
       {{"law", "chi-squared"}}},
      {"student",
       "t from normals",
       "A normal is divided by the root mean square of three others. When those are small, it "
       "lands far out.",
       {{"law", "t"}, {"df", 3}}},
      {"fisher", "F from normals", "Each sample is a ratio of two mean squares.", {{"law", "f"}}},
      {"normal-vector",
       "A normal vector",
       "The joint density tilts with ρ, while neither marginal changes.",
       {{"experiment", "pair"}}},
      {"uncorrelated",
       "Uncorrelated, yet dependent",
       "X and Y are each normal, and their correlation is 0. Yet an X far from 0 foretells a Y far "
       "from 0.",
       {{"experiment", "pair"}, {"joint", "cross"}, {"rho", 0.95}}},
      {"mean-variance",
       "Mean and variance",
       "For normal samples, the mean says nothing about the variance. Try any other law.",
       {{"experiment", "mean-variance"}}},
      {"quantile-plot",
       "Is it normal?",
       "The beaks of three species of penguin, mixed, bend away from the line by more than normal "
       "samples do.",
       {{"experiment", "column"}}}};
}

std::unique_ptr<Lab> startDistributions(const Inputs& inputs) {
  const auto& experiment = inputs.settings.text("experiment");
  if (experiment == "law") return startOneLaw(inputs);
  return experiment == "column" ? startQuantilePlot(inputs) : startTwoVariables(inputs);
}

}  // namespace
}  // namespace probability

LabDeclaration distributionsLab() {
  return {
      .id = "distributions",
      .title = "Distributions",
      .summary =
          "Samples fill in the classic laws, whose tails and quantiles can be read off exactly.",
      .parameters = probability::distributionParameters(),
      .presets = probability::distributionPresets(),
      .forOwnData = {{"experiment", "column"}},
      .lengthKey = "samples",
      .start = probability::startDistributions};
}

}  // namespace converge
