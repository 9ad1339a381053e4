#include "lab/data_parameters.h"
#include "labs/fitting/regression/presentation.h"

namespace converge {
namespace {

using regression::kMovedKey;

Parameter datasets() {
  return datasetParameter(
      {{"train", "Simulated train", {{"degree", 1}, {"points", 12}}},
       {"ball", "Simulated throw of a ball", {{"degree", 2}, {"points", 16}}},
       {"wave", "Simulated wave", {{"degree", 3}, {"points", 20}}},
       {"rod", "Simulated warming rod", {{"degree", 1}, {"points", 12}}},
       {"longley", "US employment (Longley)", {{"degree", 1}}},
       {"anscombe", "Anscombe's quartet", {{"degree", 1}, {"x", Names{"x1"}}, {"y", "y1"}}}});
}

// A dragged point's place means nothing in other columns.
Values forgetMoves(const Value&) { return {{kMovedKey, Numbers{}}}; }

std::vector<Parameter> dataParameters() {
  auto exclude = excludeParameter();
  exclude.effect = Effect::Live;
  return {
      datasets(),
      {.key = "x",
       .label = "x",
       .help = "The columns that y depends on, taken as exact. Several make a multiple regression.",
       .type = ParameterType::Columns,
       .initial = Names{},
       .role = Role::X,
       .implies = forgetMoves},
      {.key = "y",
       .label = "y",
       .help = "The measured column.",
       .type = ParameterType::Column,
       .initial = "",
       .role = Role::Y,
       .implies = forgetMoves},
      {.key = "sigma",
       .label = "Error bars of y",
       .help = "One standard deviation of each y, taken as absolute. A column with a name such as "
               "sigma, error or dy is used unless you choose another. For one size throughout, "
               "compute a column: sigma = 0.1.",
       .type = ParameterType::Column,
       .initial = "",
       .role = Role::ErrorBar},
      exclude,
      {.key = kMovedKey,
       .label = "Moved points",
       .help = "The row, x and y of each point that has been dragged.",
       .type = ParameterType::Numbers,
       .initial = Numbers{},
       .min = -1e70,
       .max = 1e70,
       .effect = Effect::Live,
       .placement = Placement::Hidden,
       .tiedToData = true},
  };
}

std::vector<Parameter> modelParameters() {
  return {
      {.key = "degree",
       .label = "Degree",
       .symbol = "p",
       .help = "The highest power of each x: 1 for a line, 2 for a parabola, 0 for the mean.",
       .type = ParameterType::Integer,
       .initial = 1,
       .min = 0,
       .max = 20,
       .effect = Effect::Live},
      {.key = "intercept",
       .label = "Intercept",
       .help = "Fit a constant term. Without it, the curve passes through the origin.",
       .type = ParameterType::Boolean,
       .initial = true,
       .effect = Effect::Live},
      {.key = "lambda",
       .label = "Ridge penalty",
       .symbol = "λ",
       .help = "Pulls every coefficient but the intercept towards 0. It is the variance of the "
               "noise over that of a Gaussian prior, in the data's own units.",
       .initial = 0,
       .min = 0,
       .max = 1e12,
       .logFrom = 1e-8,
       .effect = Effect::Live,
       .tiedToData = true},
      {.key = "error_bars",
       .label = "Use the error bars",
       .help = "Without them, all points count alike and the errors come from their scatter.",
       .type = ParameterType::Boolean,
       .initial = true,
       .effect = Effect::Live,
       .placement = Placement::More,
       .tiedToData = true},
      {.key = "predict_at",
       .label = "Predict at",
       .help = "Values of x at which to give the fit and its error, with commas between them.",
       .type = ParameterType::Numbers,
       .initial = Numbers{},
       .min = -1e70,
       .max = 1e70,
       .effect = Effect::Live,
       .placement = Placement::More,
       .tiedToData = true},
      {.key = "level",
       .label = "Confidence level",
       .help = "The share that the bands and intervals hold. Errors are always one deviation.",
       .initial = 0.95,
       .min = 0.5,
       .max = 0.999,
       .effect = Effect::Live,
       .placement = Placement::More},
  };
}

std::vector<Parameter> sceneParameters() {
  return {
      {.key = "draws",
       .label = "Posterior draws",
       .help = "How many curves to draw at random from those that the data and λ allow.",
       .type = ParameterType::Integer,
       .initial = 0,
       .min = 0,
       .max = 50,
       .effect = Effect::View,
       .placement = Placement::More},
      {.key = "bands",
       .label = "Show the bands",
       .help = "Shade where the true curve may lie, and where a new point may fall.",
       .type = ParameterType::Boolean,
       .initial = true,
       .effect = Effect::View,
       .placement = Placement::More},
      {.key = "draggable",
       .label = "Let my points be dragged",
       .help = "To see what a point does to the fit. Your data itself is not changed.",
       .type = ParameterType::Boolean,
       .initial = false,
       .effect = Effect::View,
       .placement = Placement::More},
      {.key = "points",
       .label = "Points",
       .symbol = "n",
       .help = "How many measurements to simulate.",
       .type = ParameterType::Integer,
       .initial = 12,
       .min = 2,
       .max = 10000,
       .logFrom = 2,
       .placement = Placement::More,
       .shownWhen = {{kDatasetKey, {"train", "ball", "wave", "rod"}}},
       .implies = forgetMoves},
      {.key = "bar_scale",
       .label = "Stated over true error",
       .help = "At 1 the simulated error bars are honest. Below 1 they claim too much precision.",
       .initial = 1,
       .min = 0.1,
       .max = 10,
       .logFrom = 0.1,
       .effect = Effect::Live,
       .placement = Placement::More,
       .shownWhen = {{kDatasetKey, {"train", "ball"}}}},
  };
}

std::vector<Preset> presets() {
  return {
      {"train", "The speed of a train",
       "Twelve simulated observers note where and when a train passes. Each new point narrows the "
       "band of lines that could be true. Drag one and see how hard it pulls."},
      {"small-error-bars",
       "Too sure of themselves",
       "The same points, with error bars a third of their true size. The speed looks three times "
       "as precise, and only χ² gives it away.",
       {{"bar_scale", 0.33}}},
      {"wrong-model",
       "The wrong model",
       "A straight line through the flight of a ball. The residuals form an arch and χ² is huge. "
       "Raise the degree to 2.",
       {{kDatasetKey, "ball"}, {"degree", 1}}},
      {"bayes",
       "The Bayesian view",
       "Ten coefficients for twenty points. λ says how large they are expected to be, and each "
       "orange curve is drawn from the posterior. Slide λ down to 0, and then far up.",
       {{kDatasetKey, "wave"}, {"degree", 9}, {"lambda", 0.02}, {"draws", 20}}},
      {"anscombe",
       "Anscombe's quartet",
       "Four data sets with the same line, the same errors and the same R². A line suits only the "
       "first: try the others.",
       {{kDatasetKey, "anscombe"}}},
      {"longley",
       "Longley's economy",
       "Six columns that rise together explain employment almost perfectly, yet half of their "
       "coefficients cannot be told from 0.",
       {{kDatasetKey, "longley"}}},
      {"rank-deficient",
       "One thing measured twice",
       "A rod's length against the temperature in °C and in °F. The second column says nothing "
       "new, so no amount of data can share the slope between them. Untick one.",
       {{kDatasetKey, "rod"}}},
  };
}

}  // namespace

LabDeclaration regressionLab() {
  auto parameters = dataParameters();
  for (const auto& more : {modelParameters(), sceneParameters()}) {
    parameters.insert(parameters.end(), more.begin(), more.end());
  }
  return {.id = "regression",
          .title = "Linear regression",
          .summary = "Fit a line or a polynomial, and learn how far its error bars can be trusted.",
          .parameters = parameters,
          .presets = presets(),
          .start = regression::start};
}

}  // namespace converge
