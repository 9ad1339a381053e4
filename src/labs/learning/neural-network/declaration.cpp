#include "lab/data_parameters.h"
#include "labs/learning/neural-network/drawing.h"
#include "labs/learning/neural-network/scene.h"
#include "labs/learning/neural-network/weights.h"

namespace converge::neural_network {
namespace {

// What suits real data, of which nothing else is known.
Values trainingFor(double units, double rate, int epochs, bool stopEarly) {
  return {{"layers", Numbers{units}}, {"activation", "relu"},       {"optimizer", "adam"},
          {"learning_rate", rate},    {"batch_size", 32},           {"epochs", epochs},
          {"holdout", 0.2},           {"early_stopping", stopEarly}};
}

Parameter datasets() {
  std::vector<Option> options;
  for (const auto& pattern : patterns()) options.push_back({pattern.id, pattern.label});
  options.push_back({"iris", "Iris flowers", trainingFor(6, 0.005, 200, false)});
  options.push_back({"penguins", "Penguins", trainingFor(6, 0.002, 100, false)});
  options.push_back({"digits", "Handwritten digits", trainingFor(48, 0.003, 60, false)});
  Parameter parameter = datasetParameter(std::move(options));
  parameter.options.back().implies = trainingFor(128, 0.002, 2000, true);
  return parameter;
}

std::vector<Condition> whenSimulated(bool withTwoCoordinates) {
  Condition condition{kDatasetKey};
  for (const auto& pattern : patterns()) {
    if (!withTwoCoordinates || !pattern.curve) condition.anyOf.emplace_back(pattern.id);
  }
  return {condition};
}

std::vector<Option> termOptions() {
  std::vector<Option> options;
  for (const auto& term : terms()) options.push_back({term.id, term.name});
  return options;
}

Parameter penalty(const char* key, const char* label, const char* symbol, const char* help) {
  return {.key = key,
          .label = label,
          .symbol = symbol,
          .help = help,
          .max = 10,
          .logFrom = 1e-6,
          .effect = Effect::Live,
          .placement = Placement::More};
}

// Weights that were set by hand mean nothing in a network of another shape.
Values forgetWeights(const Value& /*value*/) { return {{kSetWeightsKey, Numbers{}}}; }

std::vector<Parameter> parameters() {
  const std::vector<Condition> whenReal = {{kDatasetKey, {"iris", "penguins", "digits", kOwnData}}};
  return {
      datasets(),
      {.key = "inputs",
       .label = "Inputs",
       .help = "What the network is told about a point. The right input can save a layer.",
       .type = ParameterType::Choices,
       .initial = Names{"x1", "x2"},
       .options = termOptions(),
       .shownWhen = whenSimulated(true),
       .implies = forgetWeights},
      {.key = "label",
       .label = "Predict",
       .symbol = "y",
       .help = "The column to be learnt. Unless you choose, one of classes, or else the last.",
       .type = ParameterType::Column,
       .initial = "",
       .shownWhen = whenReal,
       .role = Role::Label,
       .implies = forgetWeights},
      {.key = "layers",
       .label = "Hidden layers",
       .help = "The number of units in each, such as 8, 4. Leave it empty for a linear model.",
       .type = ParameterType::Numbers,
       .initial = Numbers{5, 3},
       .min = 1,
       .max = kMostUnits,
       .implies = forgetWeights},
      {.key = "activation",
       .label = "Activation",
       .symbol = "ψ",
       .help = "The bend that each hidden unit gives to its weighted sum.",
       .type = ParameterType::Choice,
       .initial = "tanh",
       .options =
           {{"identity", "Identity"}, {"relu", "ReLU"}, {"sigmoid", "Sigmoid"}, {"tanh", "tanh"}}},
      {.key = "optimizer",
       .label = "Optimiser",
       .help =
           "Momentum remembers earlier gradients. Adam also gives each weight its own step size.",
       .type = ParameterType::Choice,
       .initial = "sgd",
       .options = {{"sgd", "Stochastic descent"}, {"momentum", "With momentum"}, {"adam", "Adam"}},
       .effect = Effect::Live},
      {.key = "learning_rate",
       .label = "Learning rate",
       .symbol = "γ",
       .help = "The size of a step. Adam usually wants from 0.001 to 0.03.",
       .initial = 0.02,
       .min = 1e-5,
       .max = 10,
       .logFrom = 1e-5,
       .effect = Effect::Live},
      {.key = "noise",
       .label = "Noise",
       .symbol = "η",
       .help = "The chance that a label is wrong or, in a regression, the deviation of y's error.",
       .max = 0.5,
       .shownWhen = whenSimulated(false)},
      {.key = "features",
       .label = "Features",
       .help = "The inputs. Unless you choose, every other column of measurements.",
       .type = ParameterType::Columns,
       .initial = Names{},
       .placement = Placement::More,
       .shownWhen = whenReal,
       .role = Role::Features,
       .implies = forgetWeights},
      {.key = "task",
       .label = "Task",
       .help = "Automatic takes words, two values or a few whole numbers for classes.",
       .type = ParameterType::Choice,
       .initial = "automatic",
       .options = {{"automatic", "Automatic"},
                   {"classification", "Classification"},
                   {"regression", "Regression"}},
       .placement = Placement::More,
       .shownWhen = whenReal,
       .tiedToData = true,
       .implies = forgetWeights},
      {.key = "batch_size",
       .label = "Batch size",
       .symbol = "B",
       .help = "The number of rows whose gradients are averaged for one update.",
       .type = ParameterType::Integer,
       .initial = 10,
       .min = 1,
       .max = 100'000,
       .logFrom = 1,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "momentum",
       .label = "Momentum",
       .symbol = "β",
       .help = "The share of the remembered gradient that is kept at each update.",
       .initial = 0.9,
       .max = 0.999,
       .effect = Effect::Live,
       .placement = Placement::More,
       .shownWhen = {{"optimizer", {"momentum", "adam"}}}},
      penalty("lambda_1", "L1 penalty", "λ₁",
              "Adds λ₁ Σ|w| to the loss, which sets weights to zero."),
      penalty("lambda_2", "L2 penalty", "λ₂",
              "Adds λ₂ Σw² to the loss, which keeps weights small."),
      {.key = "epochs",
       .label = "Epochs",
       .help = "The run ends after so many passes through the training rows.",
       .type = ParameterType::Integer,
       .initial = 200,
       .min = 1,
       .max = 100'000,
       .logFrom = 1,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "early_stopping",
       .label = "Early stopping",
       .help = "Sets 15 % of the training rows aside for validation (5,000 at most), stops when "
               "their loss no longer falls, and keeps the weights that did best on them.",
       .type = ParameterType::Boolean,
       .initial = false,
       .placement = Placement::More},
      {.key = "patience",
       .label = "Patience",
       .help =
           "Early stopping waits so many updates, and at least three epochs, for a better loss.",
       .unit = "updates",
       .type = ParameterType::Integer,
       .initial = 1000,
       .min = 1,
       .max = 1e6,
       .logFrom = 1,
       .effect = Effect::Live,
       .placement = Placement::More,
       .shownWhen = {{"early_stopping", {true}}}},
      {.key = "holdout",
       .label = "Held-out share",
       .help = "The fraction of the rows, drawn at random, that is kept back to test the network.",
       .initial = 0.3,
       .max = 0.9,
       .placement = Placement::More},
      {.key = "holdout_last",
       .label = "Or hold out the last",
       .help = "Above 0, so many rows at the end of the data are the test set, instead of a share.",
       .unit = "rows",
       .type = ParameterType::Integer,
       .max = 2e7,
       .logFrom = 1,
       .placement = Placement::More,
       .shownWhen = whenReal,
       .tiedToData = true},
      {.key = "points",
       .label = "Points",
       .symbol = "n",
       .help = "How many are simulated, held-out ones included.",
       .type = ParameterType::Integer,
       .initial = 400,
       .min = 10,
       .max = 5000,
       .logFrom = 10,
       .placement = Placement::More,
       .shownWhen = whenSimulated(false)},
      {.key = kSetWeightsKey,
       .label = "Weights set by hand",
       .help = "For each, its layer, unit, input and value, as in the table of weights: 1, 2, 0, "
               "0.5 gives the second unit of the first layer the bias 0.5.",
       .type = ParameterType::Numbers,
       .initial = Numbers{},
       .min = -1e100,
       .max = 1e100,
       .effect = Effect::Live,
       .placement = Placement::More,
       .tiedToData = true},
      {.key = "large",
       .label = "Large figure",
       .help = "Which figure gets the most room.",
       .type = ParameterType::Choice,
       .initial = "network",
       .options = {{"network", "The network"}, {"output", "Its output"}},
       .effect = Effect::View,
       .placement = Placement::More},
      {.key = "discrete",
       .label = "Sharp boundary",
       .help = "Colours the surface by the winning class alone, however narrow its lead.",
       .type = ParameterType::Boolean,
       .initial = false,
       .effect = Effect::View,
       .placement = Placement::More},
      {.key = "unit",
       .label = "Chosen unit",
       .help = "The layer, with 0 for the inputs, and the unit to show in place of the output. A "
               "third number chooses the weight from that input instead.",
       .type = ParameterType::Point,
       .initial = Numbers{},
       .max = kMostPictured,
       .effect = Effect::View,
       .placement = Placement::Hidden},
      {.key = "drawing",
       .label = "Drawing",
       .help = "The pen's path as x, y, x, y … from 0 to 100, with −1 where it is lifted.",
       .type = ParameterType::Numbers,
       .initial = Numbers{},
       .min = kPenLifted,
       .max = kPadSide,
       .effect = Effect::View,
       .placement = Placement::Hidden},
      excludeParameter(),
  };
}

Values noisyClusters(bool stopEarly) {
  return {{kDatasetKey, "clusters"}, {"layers", Numbers{24, 24}},
          {"activation", "relu"},    {"optimizer", "adam"},
          {"learning_rate", 0.01},   {"noise", 0.14},
          {"points", 200},           {"holdout", 0.5},
          {"batch_size", 25},        {"epochs", 800},
          {"large", "output"},       {"early_stopping", stopEarly}};
}

std::vector<Preset> presets() {
  return {
      {"circle", "A circle",
       "Each unit of the first layer can only draw a straight edge. The next layer joins the edges "
       "into a ring."},
      {"spirals",
       "Two spirals",
       "Layer by layer, the pictures grow from edges to curls. Remove a layer, or change Adam for "
       "stochastic descent, and see how far it gets.",
       {{kDatasetKey, "spirals"},
        {"layers", Numbers{8, 8, 6}},
        {"optimizer", "adam"},
        {"learning_rate", 0.01},
        {"batch_size", 20},
        {"points", 600},
        {"epochs", 300}}},
      {"no-bend",
       "No activation",
       "Without a bend, any stack of layers draws one straight line, and exclusive or is out of "
       "reach. Choose ReLU, or add the input x₁x₂.",
       {{kDatasetKey, "xor"}, {"activation", "identity"}, {"epochs", 80}}},
      {"pinwheel",
       "Four classes",
       "One output for each class. An L1 penalty cuts the weights that are not needed, and their "
       "lines vanish.",
       {{kDatasetKey, "pinwheel"},
        {"layers", Numbers{8, 8}},
        {"optimizer", "momentum"},
        {"learning_rate", 0.01},
        {"lambda_1", 0.002},
        {"epochs", 300}}},
      {"regression",
       "Fitting a curve",
       "ReLUs build the curve from straight pieces. The loss comes down to the variance of the "
       "noise, and on new rows no network can expect less.",
       {{kDatasetKey, "wave"},
        {"layers", Numbers{10, 10}},
        {"activation", "relu"},
        {"optimizer", "adam"},
        {"learning_rate", 0.003},
        {"noise", 0.2},
        {"large", "output"}}},
      {"digits",
       "Draw a digit",
       "The network learns 1,438 handwritten digits. Write one of your own on the pad, and see "
       "what it reads.",
       {{kDatasetKey, "digits"}}},
      {"overfitting", "Learning the noise",
       "One label in seven is wrong, and a large network bends its boundary to fit them. The "
       "training loss falls while the held-out loss rises.",
       noisyClusters(false)},
      {"early-stopping", "Stopping in time",
       "The same network sets some training rows aside, and goes back to the epoch that did best "
       "on them. Its boundary is smoother, and its held-out loss far lower.",
       noisyClusters(true)},
      {"dead-units",
       "Dead units",
       "Steps this large throw ReLUs to where they give 0 for every row, and from there no "
       "gradient brings them back.",
       {{"layers", Numbers{8, 6}},
        {"activation", "relu"},
        {"optimizer", "adam"},
        {"learning_rate", 0.3},
        {"epochs", 60}}},
      {"divergence",
       "Too large a step",
       "Each step overshoots by more than the last, and the loss explodes. Halve the learning "
       "rate.",
       {{kDatasetKey, "hills"},
        {"layers", Numbers{8, 8}},
        {"learning_rate", 0.8},
        {"batch_size", 280},
        {"noise", 0.1}},
       2},
  };
}

}  // namespace
}  // namespace converge::neural_network

namespace converge {

LabDeclaration neuralNetworkDeclaration() {
  return {.id = "neural-network",
          .title = "Neural networks",
          .summary = "Build a network, and watch each of its units learn its part of the answer.",
          .parameters = neural_network::parameters(),
          .presets = neural_network::presets(),
          .lengthKey = "epochs",
          .start = neural_network::start};
}

}  // namespace converge
