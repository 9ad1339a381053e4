#include "lab/data_parameters.h"
#include "labs/learning/classification/scene.h"

namespace converge {
namespace classification {
namespace {

// Points that were moved or added mean nothing in other columns or classes.
Values withoutEdits(const Value& /*value*/) { return {{"moved", Numbers{}}, {"added", Numbers{}}}; }

Parameter editsParameter(const char* key, const char* label, const char* help) {
  return {.key = key,
          .label = label,
          .help = help,
          .type = ParameterType::Numbers,
          .initial = Numbers{},
          .min = -1e100,
          .max = 1e100,
          .effect = Effect::Live,
          .placement = Placement::Hidden,
          .tiedToData = true};
}

std::vector<Parameter> parameters() {
  return {
      datasetParameter({{"clouds", "Simulated clouds"},
                        {"apart", "Simulated clouds, apart"},
                        {"far-group", "Simulated far group"},
                        {"exam-hours", "Exam hours"},
                        {"iris", "Iris flowers"},
                        {"penguins", "Penguins"},
                        {"digits", "Handwritten digits"}}),
      {.key = "loss",
       .label = "Loss",
       .symbol = "ℓ",
       .help =
           "What a row costs, given its scores. Softmax keeps a score for each class; with more "
           "than two classes, the logistic loss is softmax too.",
       .type = ParameterType::Choice,
       .initial = "logistic",
       .options = {{"logistic", "Logistic"},
                   {"softmax", "Softmax"},
                   {"square", "Square"},
                   {"perceptron", "Perceptron"}}},
      {.key = "lambda",
       .label = "Penalty",
       .symbol = "λ",
       .help = "The loss is (Σ ℓ + λ‖w‖²)/n, with w in the data's units. The intercept is free.",
       .initial = 0,
       .min = 0,
       .max = 1e9,
       .logFrom = 1e-4,
       .effect = Effect::Live},
      {.key = "learning_rate",
       .label = "Learning rate",
       .symbol = "γ",
       .help = "The length of a gradient step, in units of the loss's greatest curvature: whatever "
               "the data, a rate below 2 lowers the loss. For the perceptron, the size of a "
               "correction.",
       .initial = kDefaultRate,
       .min = 1e-6,
       .max = 1e6,
       .logFrom = 1e-3,
       .effect = Effect::Live},
      {.key = "holdout",
       .label = "Held out",
       .help = "The fraction of each class that is kept out of training, to test on.",
       .initial = 0,
       .min = 0,
       .max = 0.9},
      {.key = "add_class",
       .label = "A click adds class",
       .help = "The class of the points that you add, counted along the legend.",
       .type = ParameterType::Integer,
       .initial = 1,
       .min = 1,
       .max = 30,
       .effect = Effect::View},
      {.key = "features",
       .label = "Features",
       .help = "The columns from which the class is predicted. Unless you choose, every column of "
               "numbers except labels and row counters.",
       .type = ParameterType::Columns,
       .initial = Names{},
       .placement = Placement::More,
       .role = Role::Features,
       .implies = withoutEdits},
      {.key = "label",
       .label = "Label",
       .help = "The column that holds each row's class.",
       .type = ParameterType::Column,
       .initial = "",
       .placement = Placement::More,
       .role = Role::Label,
       .implies = withoutEdits},
      {.key = "positive_classes",
       .label = "Positive classes",
       .help = "Classes to set against all the rest, with commas between. If empty, every class "
               "stands alone, and of two the later in sorted order is positive.",
       .type = ParameterType::Texts,
       .initial = Names{},
       .placement = Placement::More,
       .tiedToData = true,
       .implies = withoutEdits},
      {.key = "sample",
       .label = "Random sample",
       .help = "Above 0, only so many rows are used, held-out ones included: the same share of "
               "each class, drawn at random.",
       .unit = "rows",
       .type = ParameterType::Integer,
       .max = 4e6,
       .logFrom = 10,
       .placement = Placement::More,
       .tiedToData = true},
      {.key = "method",
       .label = "Method",
       .help =
           "Gradient descent slows down near the minimum, where Newton's method is at its best. "
           "Unless you choose, Newton takes over after 60 steps.",
       .type = ParameterType::Choice,
       .initial = "automatic",
       .options = {{"automatic", "Gradient, then Newton"},
                   {"gradient", "Gradient descent"},
                   {"newton", "Newton's method"}},
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "hulls",
       .label = "Convex hulls",
       .help =
           "Outline each class. Two classes can be split by a line if their hulls do not overlap.",
       .type = ParameterType::Boolean,
       .initial = true,
       .effect = Effect::View,
       .placement = Placement::More},
      {.key = "max_steps",
       .label = "Step limit",
       .help =
           "The run stops this many steps after λ or the points last changed, converged or not.",
       .type = ParameterType::Integer,
       .initial = 5000,
       .min = 1,
       .max = 1e6,
       .logFrom = 1,
       .effect = Effect::Live,
       .placement = Placement::More},
      editsParameter("moved", "Moved points", "For each, its row from 1, and its new x and y."),
      editsParameter("added", "Added points", "For each, its class from 1, and its x and y."),
      excludeParameter(),
  };
}

std::vector<Preset> presets() {
  return {
      {"clouds", "Two clouds",
       "A random line swings towards the one that makes these simulated labels most likely. Drag a "
       "point across it, or click to add your own."},
      {"exam-hours",
       "Exam hours",
       "Twenty students, and the hours that each studied. The curve is the chance of passing, and "
       "the boundary lies where it is one half.",
       {{kDatasetKey, "exam-hours"}}},
      {"iris",
       "Iris flowers",
       "Softmax shares the plane of the petals among three species. Setosa stands apart, so only "
       "the penalty keeps the weights finite: try λ = 0.",
       {{kDatasetKey, "iris"},
        {"features", Names{"petal length (cm)", "petal width (cm)"}},
        {"loss", "softmax"},
        {"lambda", 0.5},
        {"learning_rate", 0.5}}},
      {"even-odd",
       "Even against odd digits",
       "One weight for each of 64 pixels tells even digits from odd ones about nine times in ten, "
       "also on the quarter of them that it never saw.",
       {{kDatasetKey, "digits"},
        {"positive_classes", Names{"0", "2", "4", "6", "8"}},
        {"lambda", 100},
        {"learning_rate", 0.25},
        {"holdout", 0.25}}},
      {"digits",
       "All ten digits",
       "Softmax learns a picture for each digit: red where ink speaks for it, and blue where ink "
       "speaks against it. The confusion matrix shows which are mixed up.",
       {{kDatasetKey, "digits"},
        {"loss", "softmax"},
        {"hulls", false},
        {"lambda", 100},
        {"learning_rate", 0.25},
        {"holdout", 0.25}}},
      {"separable",
       "No best line",
       "The hulls do not touch, so doubling the weights always lowers the loss, and ‖w‖ grows for "
       "ever. Drag one point into the other hull, or raise λ.",
       {{kDatasetKey, "apart"}}},
      {"perceptron",
       "The perceptron",
       "Each step turns the line towards one misclassified point, and the first line without a "
       "mistake ends the run. Make the hulls overlap, and it never settles.",
       {{kDatasetKey, "far-group"}, {"loss", "perceptron"}, {"max_steps", 200}}},
      {"too-right",
       "Punished for being right",
       "The square loss charges for the far group, though it is on the right side, and gives up "
       "nearer points to please it. Switch to the perceptron or logistic loss.",
       {{kDatasetKey, "far-group"}, {"loss", "square"}}},
  };
}

}  // namespace
}  // namespace classification

LabDeclaration classificationLab() {
  return {.id = "classification",
          .title = "Linear classifiers",
          .summary = "A boundary finds its place between the classes, and the loss decides where.",
          .parameters = classification::parameters(),
          .presets = classification::presets(),
          .lengthKey = "max_steps",
          .start = classification::start};
}

}  // namespace converge
