#include "lab/data_parameters.h"
#include "labs/fitting/overfitting/design.h"
#include "labs/fitting/overfitting/overfitting_lab.h"

namespace converge {
namespace {

Parameter experiments() {
  return {.key = "experiment",
          .label = "Experiment",
          .help = "What is varied from step to step.",
          .type = ParameterType::Choice,
          .initial = "degree",
          .options = {{"degree", "Raise the degree", {{kDatasetKey, "wave"}}},
                      {"path", "Lower the penalty"},
                      {"bias-variance", "Repeat the measurements", {{kDatasetKey, "wave"}}},
                      {"double-descent", "Add features", {{kDatasetKey, "diffuse"}}},
                      {"descent", "Run gradient descent"}}};
}

Parameter datasets() {
  const auto linear = [](int points, int columns, double noise) {
    return Values{{"degree", 1}, {"points", points}, {"columns", columns}, {"noise", noise}};
  };
  return datasetParameter(
      {{"wave", "Simulated wave", {{"degree", 15}, {"points", 40}, {"noise", 0.3}}},
       {"sparse", "Simulated: few columns matter", linear(60, 25, 0.5)},
       {"diffuse", "Simulated: all columns matter", linear(80, 140, 0.2)},
       {"penguins", "Mass of penguins", {{"degree", 12}}}});
}

std::vector<Parameter> modelParameters() {
  const Condition descending{"experiment", {"descent"}};
  return {
      experiments(),
      datasets(),
      {.key = "degree",
       .label = "Degree",
       .symbol = "p",
       .help =
           "The highest power of each x. Where the degree is raised step by step, it ends here.",
       .type = ParameterType::Integer,
       .initial = 15,
       .min = 1,
       .max = 20,
       .effect = Effect::Live},
      {.key = "lambda",
       .label = "Penalty",
       .symbol = "λ",
       .help = "How much large weights cost. Where it is lowered step by step, it ends here.",
       .initial = 0,
       .min = 0,
       .max = 1e9,
       .logFrom = 1e-8,
       .effect = Effect::Live,
       .tiedToData = true},
      {.key = "penalty",
       .label = "Kind of penalty",
       .help = "Ridge charges λ‖w‖², and shrinks every weight. LASSO charges λ‖w‖₁, and sets many "
               "to exactly 0.",
       .type = ParameterType::Choice,
       .initial = "ridge",
       .options = {{"ridge", "Ridge"}, {"lasso", "LASSO"}},
       .effect = Effect::Live,
       .shownWhen = {{"experiment", {"degree", "path", "double-descent"}}}},
      {.key = "early_stopping",
       .label = "Stop early",
       .help = "Stop once the run is ten times as long as it was at its least validation error.",
       .type = ParameterType::Boolean,
       .initial = false,
       .effect = Effect::Live,
       .shownWhen = {descending}},
      {.key = "start_size",
       .label = "Size of the start",
       .help = "At 0, descent starts from zero. At 1, from random weights that vary as much as y.",
       .initial = 0,
       .min = 0,
       .max = 3,
       .shownWhen = {descending}},
      {.key = "learning_rate",
       .label = "Learning rate",
       .symbol = "ηL",
       .help = "As a share of 1/L, where L is the greatest curvature of the loss.",
       .initial = 1,
       .min = 0.01,
       .max = 1,
       .logFrom = 0.01,
       .placement = Placement::More,
       .shownWhen = {descending}},
      {.key = "max_iterations",
       .label = "Iteration limit",
       .help = "Descent stops here even if it has not arrived.",
       .type = ParameterType::Integer,
       .initial = 200'000,
       .min = 1,
       .max = 1e7,
       .logFrom = 1,
       .effect = Effect::Live,
       .placement = Placement::More,
       .shownWhen = {descending}},
      {.key = "draws",
       .label = "Draws",
       .help = "How many times the measurements are repeated.",
       .type = ParameterType::Integer,
       .initial = 150,
       .min = 2,
       .max = 5000,
       .logFrom = 2,
       .effect = Effect::Live,
       .placement = Placement::More,
       .shownWhen = {{"experiment", {"bias-variance"}}}},
  };
}

std::vector<Parameter> dataParameters() {
  const Condition simulated{kDatasetKey, {"wave", "sparse", "diffuse"}};
  return {
      {.key = "points",
       .label = "Rows",
       .help = "How many rows to simulate. Three in five of them are the n training rows.",
       .type = ParameterType::Integer,
       .initial = 40,
       .min = 5,
       .max = 2000,
       .logFrom = 5,
       .effect = Effect::Live,
       .shownWhen = {simulated}},
      {.key = "noise",
       .label = "Noise",
       .symbol = "σ",
       .help = "The deviation of the simulated y about the truth.",
       .initial = 0.3,
       .min = 0,
       .max = 2,
       .effect = Effect::Live,
       .placement = Placement::More,
       .shownWhen = {simulated}},
      {.key = "columns",
       .label = "Columns",
       .help = "How many independent Gaussian columns to simulate. The first four matter most.",
       .type = ParameterType::Integer,
       .initial = 25,
       .min = 5,
       .max = static_cast<double>(overfitting::kMostFeatures),
       .placement = Placement::More,
       .shownWhen = {{kDatasetKey, {"sparse", "diffuse"}}}},
      {.key = "x",
       .label = "x",
       .help = "The columns to predict from. Each gives a feature for each power up to the degree.",
       .type = ParameterType::Columns,
       .initial = Names{},
       .placement = Placement::More,
       .role = Role::X},
      {.key = "y",
       .label = "y",
       .help = "The column to predict.",
       .type = ParameterType::Column,
       .initial = "",
       .placement = Placement::More,
       .role = Role::Y},
      excludeParameter(),
  };
}

std::vector<Preset> presets() {
  return {
      {"degree", "Too stiff, then too supple",
       "Each degree fits the simulated training points better than the last. The points that were "
       "held back tell another story."},
      {"ridge",
       "Ridge",
       "Degree 15 throughout, with the penalty falling. The curve loosens, passes close to the "
       "truth, and then starts to chase the noise.",
       {{"experiment", "path"}}},
      {"lasso",
       "LASSO",
       "Only four of 25 simulated columns matter. As λ falls, LASSO lets the weights in one by "
       "one, the real ones first. Compare ridge.",
       {{"experiment", "path"}, {kDatasetKey, "sparse"}, {"penalty", "lasso"}}},
      {"bias-variance",
       "Bias and variance",
       "The same experiment, done again and again. At degree 9 the fits are right on average and "
       "each one is wrong. Try degree 1.",
       {{"experiment", "bias-variance"}, {"degree", 9}}},
      {"double-descent",
       "Double descent",
       "The error explodes when the features can just fit the 48 training rows, and falls again "
       "when there are many more. A little λ removes the peak.",
       {{"experiment", "double-descent"}}},
      {"minimum-norm",
       "The shortest answer",
       "With 140 weights and 48 rows, countless fits are perfect. Descent from zero finds the "
       "shortest. Start it elsewhere, and it does not.",
       {{"experiment", "descent"}, {kDatasetKey, "diffuse"}}},
      {"early-stopping",
       "Early stopping",
       "Descent learns the signal first and the noise later, so the validation error turns back "
       "up. Switch off Stop early to see where it was heading.",
       {{"experiment", "descent"},
        {kDatasetKey, "sparse"},
        {"points", 200},
        {"columns", 90},
        {"learning_rate", 0.1},
        {"early_stopping", true}}},
  };
}

}  // namespace

LabDeclaration overfittingLab() {
  auto parameters = modelParameters();
  for (auto& parameter : dataParameters()) parameters.push_back(std::move(parameter));
  return {.id = "overfitting",
          .title = "Overfitting",
          .summary = "A model that fits its data too well fails on new data. Find where to stop.",
          .parameters = parameters,
          .presets = presets(),
          .start = overfitting::start};
}

}  // namespace converge
