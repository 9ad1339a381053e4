#include <algorithm>
#include <cmath>

#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "labs/optimization/gradient-descent/scene.h"

namespace converge {
namespace descent {
namespace {

Condition onData() { return {"objective", {"ridge", "logistic"}}; }

Condition optimizerThat(bool (*uses)(Method)) {
  Condition condition{"optimizer"};
  for (const auto& name : kMethods) {
    if (uses(name.method)) condition.anyOf.emplace_back(name.id);
  }
  return condition;
}

std::vector<Option> optimizerOptions() {
  std::vector<Option> options;
  options.reserve(kMethods.size());
  for (const auto& name : kMethods) options.push_back({name.id, name.label});
  return options;
}

// Each objective brings a learning rate that is stable for it, and its own start.
Option objectiveOption(const char* id, const char* label, double rate, Values more = {}) {
  more.insert({{"learning_rate", rate}, {"momentum", 0.8}, {"start", Numbers{}}});
  return {id, label, std::move(more)};
}

// So does each formula: the short step 1/L, rounded down to two digits.
Values suitingFormula(const Value& text) {
  Values values = {{"start", Numbers{}}, {"learning_rate", 0.1}};
  try {
    const double L = TypedObjective(std::get<std::string>(text.held)).facts().curvature.L;
    if (L == 0) return values;
    const double rate = std::clamp(1 / L, 2 * kLeastRate, kGreatestRate);
    const double scale = std::pow(10, 1 - std::floor(std::log10(rate)));
    values["learning_rate"] = std::floor(rate * scale) / scale;
    return values;
  } catch (const InputError&) {
    // The lab says what is wrong when it starts.
    return values;
  }
}

std::vector<Parameter> problemParameters() {
  auto dataset = datasetParameter({{"correlated", "Simulated similar columns"},
                                   {"line", "Simulated noisy line"},
                                   {"exam-hours", "Exam hours"},
                                   {"separable", "Four separable points"},
                                   {"iris", "Iris flowers"},
                                   {"penguins", "Penguins"}},
                                  {onData()});
  // Other data has another L, and only whitening keeps the learning rate valid.
  for (auto& option : dataset.options) option.implies = {{"scaling", "whiten"}};
  return {{.key = "objective",
           .label = "Objective",
           .symbol = "f",
           .help = "The function to minimise: a test function, or the loss of a fit to data.",
           .type = ParameterType::Choice,
           .initial = "quadratic",
           .options = {objectiveOption("quadratic", "Quadratic bowl", 0.65),
                       objectiveOption("double-well", "Double well", 1 / 76.914552),
                       objectiveOption("rosenbrock", "Rosenbrock's valley", 0.001),
                       objectiveOption("saddle", "Saddle", 0.2),
                       objectiveOption("ridge", "Ridge regression", 0.1,
                                       {{kDatasetKey, "correlated"}, {"scaling", "whiten"}}),
                       // Classes that barely overlap make a valley too flat for any fixed rate.
                       objectiveOption("logistic", "Logistic regression", 4,
                                       {{kDatasetKey, "exam-hours"},
                                        {"scaling", "whiten"},
                                        {"optimizer", "newton"},
                                        {"momentum", 0.9}}),
                       objectiveOption("formula", "Your formula", 0.1)}},
          {.key = "formula",
           .label = "Formula",
           .help = "A loss in up to 12 variables. They are taken in alphabetical order, unless you "
                   "list them: f(y, x) = … A new formula brings its own start and learning rate.",
           .type = ParameterType::Formula,
           .initial = "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
           .shownWhen = {{"objective", {"formula"}}},
           .implies = suitingFormula},
          {.key = "condition_number",
           .label = "Condition number",
           .symbol = "L/m",
           .help = "How much more sharply the bowl curves across than along. L stays at 2.",
           .initial = 10,
           .min = 1,
           .max = 1000,
           .logFrom = 1,
           .shownWhen = {{"objective", {"quadratic"}}}},
          dataset};
}

std::vector<Parameter> methodParameters() {
  return {
      {.key = "optimizer",
       .label = "Optimiser",
       .help = "The rule that turns gradients into steps.",
       .type = ParameterType::Choice,
       .initial = "plain",
       .options = optimizerOptions()},
      {.key = "learning_rate",
       .label = "Learning rate",
       .symbol = "γ",
       .help = "A step is γ times the gradient. Plain descent is safe up to 1/L, and unstable "
               "above 2/L.",
       .initial = 0.65,
       .min = kLeastRate,
       .max = kGreatestRate,
       .effect = Effect::Live,
       .shownWhen = {optimizerThat(usesRate)}},
      {.key = "momentum",
       .label = "Momentum",
       .symbol = "s",
       .help = "The share of the last step that is repeated. For Adam, it is β₁.",
       .initial = 0.8,
       .max = kGreatestMomentum,
       .effect = Effect::Live,
       .shownWhen = {optimizerThat(usesMomentum)}},
      {.key = "batch_size",
       .label = "Batch size",
       .symbol = "B",
       .help = "The rows drawn at random for each step; all of them, if B is n or more. Without "
               "data, noise of deviation 1/√B is added to the gradient.",
       .type = ParameterType::Integer,
       .initial = 8,
       .min = 1,
       .max = 10000,
       .logFrom = 1,
       .effect = Effect::Live,
       .shownWhen = {{"optimizer", {"sgd"}}}},
      {.key = "lambda",
       .label = "Penalty",
       .symbol = "λ",
       .help = "Adds λ‖w‖²/n to the loss. It acts on the weights in the data's own units, and "
               "spares the intercept.",
       .max = 1e12,
       .logFrom = 0.01,
       .effect = Effect::Live,
       .shownWhen = {onData()}},
      {.key = "tolerance",
       .label = "Tolerance",
       .symbol = "ε",
       .help = "The run stops when the gradient is shorter than this.",
       .initial = 1e-10,
       .min = 1e-16,
       .max = 1,
       .logFrom = 1e-16,
       .effect = Effect::Live},
      {.key = "scaling",
       .label = "Scaling",
       .help = "The coordinates in which the optimiser moves. They change the path and the speed, "
               "but not the answer.",
       .type = ParameterType::Choice,
       .initial = "whiten",
       .options = {{"whiten", "Whiten", {{"start", Numbers{}}}},
                   {"standardize", "Standardise", {{"start", Numbers{}}}},
                   {"none", "None", {{"start", Numbers{}}}}},
       .shownWhen = {onData()}},
      {.key = "view",
       .label = "View",
       .help = "Contour lines from above, or a surface that you can turn.",
       .type = ParameterType::Choice,
       .initial = "contours",
       .options = {{"contours", "Contours"}, {"surface", "Surface"}},
       .effect = Effect::View,
       .shownWhen = {
           {"objective", {"quadratic", "rosenbrock", "saddle", "ridge", "logistic", "formula"}}}}};
}

std::vector<Parameter> furtherParameters() {
  std::vector<Parameter> parameters = {
      {.key = "race",
       .label = "Race against",
       .help = "Rivals leave from the same start, each with the settings that theory suggests.",
       .type = ParameterType::Choices,
       .initial = Names{},
       .options = optimizerOptions()},
      {.key = "same_rate",
       .label = "Rivals use the same γ",
       .help = "Give the rivals your learning rate in place of their own.",
       .type = ParameterType::Boolean,
       .initial = false,
       .shownWhen = {optimizerThat(usesRate)}},
      {.key = "x",
       .label = "Predict from",
       .symbol = "x",
       .help = "The columns that get a weight. Without a choice, every other measurement.",
       .type = ParameterType::Columns,
       .initial = Names{},
       .shownWhen = {onData()},
       .role = Role::X},
      {.key = "y",
       .label = "Predict",
       .symbol = "y",
       .help = "A column of numbers, or of classes. Logistic loss needs classes.",
       .type = ParameterType::Column,
       .initial = "",
       .shownWhen = {onData()},
       .role = Role::Y},
      {.key = "positive_class",
       .label = "Class that counts as 1",
       .help = "The other classes count as 0. Without a choice, the last in sorted order.",
       .type = ParameterType::Text,
       .initial = "",
       .shownWhen = {onData()},
       .tiedToData = true},
      {.key = "start",
       .label = "Start",
       .help = "The first iterate, in the coordinates of the main picture, where you can drag it.",
       .type = ParameterType::Point,
       .initial = Numbers{},
       .min = -kFarthestStart,
       .max = kFarthestStart,
       .tiedToData = true},
      {.key = "max_steps",
       .label = "Step limit",
       .help = "A run that has not converged by then is stopped.",
       .type = ParameterType::Integer,
       .initial = 200000,
       .min = 1,
       .max = 1e7,
       .logFrom = 1,
       .effect = Effect::Live}};
  for (auto& parameter : parameters) parameter.placement = Placement::More;
  return parameters;
}

std::vector<Parameter> parameters() {
  auto all = problemParameters();
  for (const auto& group : {methodParameters(), furtherParameters()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  all.push_back(excludeParameter());
  return all;
}

std::vector<Preset> presets() {
  return {
      {"bowl", "A narrow bowl",
       "Descent drops quickly into the valley, then creeps along it. Slide γ towards 2/L, "
       "reset, and watch it zigzag."},
      {"too-fast",
       "Too large a step",
       "Just above γ = 2/L, each step overshoots the valley by more than the last.",
       {{"learning_rate", 1.05}, {"start", Numbers{-2.6, -1.3}}},
       10},
      {"double-well",
       "The double well",
       "Each step goes to the vertex of a parabola that touches the curve. It finds the nearest "
       "valley, which is not the deepest.",
       {{"objective", "double-well"}},
       6},
      {"race",
       "Momentum wins",
       "In a bowl with L/m = 50 and each at its best settings, heavy ball needs a sixth of "
       "the steps. Its lead grows as the root of L/m.",
       {{"condition_number", 50},
        {"learning_rate", 2 / 2.04},
        {"start", Numbers{-2.6, -1.3}},
        {"race", Names{"heavy-ball", "nesterov"}}},
       45},
      {"rosenbrock",
       "Rosenbrock",
       "A curved valley with steep walls. Newton's method follows its bend in some twenty steps; "
       "the others need over a thousand.",
       {{"objective", "rosenbrock"},
        {"optimizer", "nesterov"},
        {"momentum", 0.96},
        {"race", Names{"newton", "adam"}}},
       150},
      {"saddle",
       "A saddle",
       "Started exactly on the ridge, descent stops where the ground is flat. Any nudge lets it "
       "slide off.",
       {{"objective", "saddle"}, {"start", Numbers{-1.8, 0}}, {"view", "surface"}},
       12},
      {"formula",
       "Your own formula",
       "Himmelblau's function has four equally deep valleys, and the start decides which one "
       "descent finds. Drag it, or type a loss of your own.",
       {{"objective", "formula"}}},
      {"line-fit",
       "Fitting a line",
       "Each point of the landscape is a line through the data. Without scaling, intercept and "
       "slope trade off along a narrow valley.",
       {{"objective", "ridge"},
        {kDatasetKey, "line"},
        {"scaling", "none"},
        {"learning_rate", 0.1},
        {"start", Numbers{-0.6, -0.3}}}},
      {"ridge",
       "Ridge",
       "Two similar columns make a long valley. Raising λ rounds it and pulls the minimum towards "
       "zero.",
       {{"objective", "ridge"},
        {"scaling", "standardize"},
        {"lambda", 1},
        {"learning_rate", 0.35}}},
      {"exam-hours",
       "Will I pass?",
       "Logistic loss turns hours of study into a chance of passing the exam.",
       {{"objective", "logistic"},
        {"optimizer", "nesterov"},
        {"scaling", "none"},
        {"learning_rate", 0.35},
        {"momentum", 0.87}}},
      {"separable",
       "No minimum",
       "When a boundary separates the classes, a steeper curve is always better and the weights "
       "grow for ever. Any λ above 0 stops them.",
       {{"objective", "logistic"}, {kDatasetKey, "separable"}, {"optimizer", "plain"}},
       100},
      {"sgd",
       "Noisy steps",
       "Four random rows a step find the valley, but then only wander about the minimum. Lower γ "
       "as it runs.",
       {{"objective", "ridge"},
        {kDatasetKey, "line"},
        {"scaling", "none"},
        {"optimizer", "sgd"},
        {"batch_size", 4},
        {"learning_rate", 0.08}}}};
}

}  // namespace
}  // namespace descent

LabDeclaration gradientDescentLab() {
  return {.id = "gradient-descent",
          .title = "Gradient descent",
          .summary =
              "Walk downhill to a minimum, and see how the step, the momentum and the shape "
              "of the valley set the speed.",
          .parameters = descent::parameters(),
          .presets = descent::presets(),
          .forOwnData = {{"objective", "ridge"}},
          .lengthKey = "max_steps",
          .start = descent::startLab};
}

}  // namespace converge
