#include <numbers>

#include "labs/optimization/backprop/lesson.h"

namespace converge {
namespace backprop {
namespace {

// Hijab, Math for Data Science, (8.2.4): wᵢⱼ leads from neuron i to neuron j.
constexpr const char* kNetwork =
    "J(x1, x2, w13, w23, w14, w24, w35, w45, w36, w46) = ("
    "(logistic(w35*max(w13*x1 + w23*x2, 0) + w45*(w14*x1 + w24*x2)) - 0.427)^2 + "
    "(tanh(w36*max(w13*x1 + w23*x2, 0) + w46*(w14*x1 + w24*x2)) + 0.288)^2)/2";

std::vector<Parameter> parameters() {
  return {
      {.key = "formula",
       .label = "Formula",
       .symbol = "f",
       .help = "A function of up to 12 variables. They are taken in alphabetical order, unless you "
               "list them: f(y, x) = … A new formula brings its own point.",
       .type = ParameterType::Formula,
       .initial = "(x + y)*max(y, z)",
       .implies = [](const Value&) { return Values{{"point", Numbers{}}, {"fixed", Names{}}}; }},
      {.key = "point",
       .label = "Point",
       .help =
           "A number for each variable, in their order. Unless you choose: 0.5, 1, 1.5 and so on.",
       .type = ParameterType::Point,
       .initial = Numbers{1, 2, 0},
       .min = -1e100,
       .max = 1e100},
      {.key = "train",
       .label = "Then train",
       .help = "After the first sweep, lower the formula by gradient descent, with a whole sweep "
               "in each step.",
       .type = ParameterType::Boolean,
       .initial = false,
       .effect = Effect::Live},
      {.key = "learning_rate",
       .label = "Learning rate",
       .symbol = "γ",
       .help = "In training, each variable moves by −γ times its derivative.",
       .initial = 0.02,
       .min = 1e-12,
       .max = 1000,
       .logFrom = 1e-4,
       .effect = Effect::Live},
      {.key = "difference_step",
       .label = "Step of the check",
       .symbol = "h",
       .help = "The check moves each variable up and down by this share of its value, or by h "
               "itself from 0.",
       .initial = 1e-5,
       .min = 1e-14,
       .max = 1,
       .logFrom = 1e-14,
       .effect = Effect::Live},
      {.key = "fixed",
       .label = "Held fixed",
       .help =
           "Variables that training leaves alone, such as a network's inputs, with commas between.",
       .type = ParameterType::Texts,
       .initial = Names{},
       .placement = Placement::More},
      {.key = "max_updates",
       .label = "Update limit",
       .help = "Training stops here even if it has reached no minimum.",
       .type = ParameterType::Integer,
       .initial = 2000,
       .min = 1,
       .max = 1e6,
       .logFrom = 1,
       .effect = Effect::Live,
       .placement = Placement::More},
  };
}

std::vector<Preset> presets() {
  return {
      {"branches", "Sum, product and max",
       "A sum passes its derivative on, a product swaps its operands, and max gives all to the "
       "winner. y is used twice, so it adds up two shares."},
      {"chain",
       "A chain",
       "Three functions in a row, at π/4. The derivative is the product of the three local ones, "
       "gathered from the right.",
       {{"formula", "logistic(sin(x))^2"}, {"point", Numbers{std::numbers::pi / 4}}}},
      {"network",
       "A network learns",
       "Two inputs, two hidden neurons and two outputs. One sweep finds the derivatives by all "
       "eight weights, and training then brings the outputs to their targets.",
       {{"formula", kNetwork},
        {"point", Numbers{1.5, 2.5, 0.1, 0.1, -2, -2, -0.3, 0.22, -0.3, 0.22}},
        {"fixed", Names{"x1", "x2"}},
        {"train", true}}},
      {"vanishing",
       "A vanishing gradient",
       "The logistic function's slope is at most ¼, so each layer shrinks the derivative fourfold "
       "or more. Little is left for the first.",
       {{"formula", "logistic(logistic(logistic(logistic(logistic(logistic(x))))))"},
        {"point", Numbers{1}}}},
      {"kink",
       "On a corner",
       "With y = z, max has no derivative. Backpropagation still answers, with the slope of one "
       "side, and the check disagrees at every h.",
       {{"point", Numbers{1, 2, 2}}}},
  };
}

}  // namespace
}  // namespace backprop

LabDeclaration backpropLab() {
  return {.id = "backprop",
          .title = "Backpropagation",
          .summary = "Values flow forward through a formula's graph, and derivatives flow back.",
          .parameters = backprop::parameters(),
          .presets = backprop::presets(),
          .lengthKey = "max_updates",
          .start = [](const Inputs& inputs) { return std::make_unique<backprop::Lesson>(inputs); }};
}

}  // namespace converge
