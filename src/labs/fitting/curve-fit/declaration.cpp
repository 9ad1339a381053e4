#include <utility>

#include "lab/data_parameters.h"
#include "labs/fitting/curve-fit/curve_fit_lab.h"
#include "labs/fitting/curve-fit/simulated.h"

namespace converge {
namespace curve_fit {
namespace {

constexpr const char* kTyped = "typed";

Parameter dataChoice() {
  std::vector<Option> options;
  options.reserve(kSimulations.size());
  for (const auto& simulation : kSimulations) {
    options.push_back({simulation.id,
                       simulation.label,
                       {{"ready_model", simulation.model.id},
                        {"data_kind", simulation.y != nullptr ? "points" : "histogram"}}});
  }
  auto parameter = datasetParameter(std::move(options));
  for (auto& option : parameter.options) option.implies.insert({{"start", ""}, {"fixed", ""}});
  return parameter;
}

Parameter modelChoice() {
  std::vector<Option> options;
  options.reserve(kReadyModels.size() + 1);
  for (const auto& model : kReadyModels) {
    options.push_back({model.id, model.label, {{"model", model.formula}, {"fixed", ""}}});
  }
  options.push_back({kTyped, "Your formula"});
  return {.key = "ready_model",
          .label = "Ready model",
          .help = "Fills in a common formula, in which x is the column chosen as x.",
          .type = ParameterType::Choice,
          .initial = kReadyModels[0].id,
          .options = std::move(options)};
}

Values impliedByModel(const Value& text) {
  const auto* ready = readyModel(std::get<std::string>(text.held));
  return {{"ready_model", ready != nullptr ? ready->id : kTyped}, {"start", ""}};
}

Parameter columnChoice(const char* key, const char* label, const char* help, Role role,
                       std::vector<Value> kinds, Placement placement = Placement::First) {
  return {.key = key,
          .label = label,
          .help = help,
          .type = ParameterType::Column,
          .initial = "",
          .placement = placement,
          .shownWhen = {{kDatasetKey, {kOwnData}}, {"data_kind", std::move(kinds)}},
          .role = role};
}

std::vector<Parameter> dataParameters() {
  const Condition points{"data_kind", {"points"}};
  const Condition histogram{"data_kind", {"histogram"}};
  return {
      dataChoice(),
      {.key = "data_kind",
       .label = "Fit to",
       .help = "Points are fitted by least squares. Counts, and a histogram that is made here from "
               "one column, are fitted by Poisson likelihood.",
       .type = ParameterType::Choice,
       .initial = "points",
       .options = {{"points", "Points"}, {"counts", "Counts"}, {"histogram", "A histogram of x"}}},
      columnChoice("x", "x", "The column that x stands for in the model, or that is binned.",
                   Role::X, {"points", "counts", "histogram"}),
      columnChoice("y", "y", "The measured column.", Role::Y, {"points", "counts"}),
      columnChoice("sigma", "Error bars of y",
                   "One standard deviation of each y, taken as absolute. A column with a name such "
                   "as sigma, error or dy is used unless you choose another.",
                   Role::ErrorBar, {"points"}),
      columnChoice("sigma_x", "Error bars of x",
                   "One standard deviation of each x. A column with a name such as dx or sigma_x "
                   "is used unless you choose another.",
                   Role::None, {"points"}, Placement::More),
      {.key = "error_bars",
       .label = "Use the error bars",
       .help = "Without them, all points weigh the same, and the errors rest on their scatter.",
       .type = ParameterType::Boolean,
       .initial = true,
       .placement = Placement::More,
       .shownWhen = {points}},
      {.key = "x_errors",
       .label = "Use errors in x",
       .help =
           "Where the data has them, each point's distance to the curve counts, in both errors.",
       .type = ParameterType::Boolean,
       .initial = true,
       .placement = Placement::More,
       .shownWhen = {points, {"error_bars", {true}}}},
      {.key = "bins",
       .label = "Bins",
       .help = "Equal bins. They may be nearly empty, but should be narrower than any peak.",
       .type = ParameterType::Integer,
       .initial = 60,
       .min = 3,
       .max = 600,
       .logFrom = 3,
       .shownWhen = {histogram}},
      {.key = "range",
       .label = "Range",
       .help = "The ends of the histogram, such as 70, 110. Left empty, it covers all the data.",
       .type = ParameterType::Numbers,
       .initial = Numbers{},
       .min = -1e300,
       .max = 1e300,
       .shownWhen = {histogram},
       .tiedToData = true},
      excludeParameter(),
  };
}

std::vector<Parameter> modelParameters() {
  return {
      modelChoice(),
      {.key = "model",
       .label = "Model",
       .symbol = "f",
       .help = "A formula in x, or in the names of columns. Every other name is a parameter.",
       .type = ParameterType::Formula,
       .initial = kReadyModels[0].formula,
       .formulaKind = FormulaKind::Model,
       .implies = impliedByModel},
      {.key = "start",
       .label = "Start",
       .help = "First guesses, such as a=1, b=2. Any that you leave out are found from the data.",
       .type = ParameterType::Text,
       .initial = "A=25, c=20, tau=8"},
      {.key = "fixed",
       .label = "Fixed",
       .help = "Parameters that are held at a value and not fitted, such as c=0.",
       .type = ParameterType::Text,
       .initial = ""},
  };
}

std::vector<Parameter> methodParameters() {
  return {
      {.key = "method",
       .label = "Method",
       .help = "Levenberg–Marquardt uses the curvature of χ², and plain descent only its slope.",
       .type = ParameterType::Choice,
       .initial = "levenberg-marquardt",
       .options = {{"levenberg-marquardt", "Levenberg–Marquardt"}, {"descent", "Plain descent"}},
       .effect = Effect::Live},
      {.key = "learning_rate",
       .label = "Learning rate",
       .symbol = "γ",
       .help = "In units of one over the greatest curvature. Beyond 2, the steps overshoot.",
       .initial = 1,
       .min = 0.01,
       .max = 4,
       .logFrom = 0.01,
       .effect = Effect::Live,
       .shownWhen = {{"method", {"descent"}}}},
      {.key = "posterior",
       .label = "Sample the posterior",
       .help = "After the fit, Markov chains map out all the parameters that the data allows.",
       .type = ParameterType::Boolean,
       .initial = false,
       .effect = Effect::Live},
      {.key = "draws",
       .label = "Draws",
       .help = "Of each of the four chains, after its burn-in.",
       .type = ParameterType::Integer,
       .initial = 10'000,
       .min = 100,
       .max = 1e6,
       .logFrom = 100,
       .effect = Effect::Live,
       .placement = Placement::More,
       .shownWhen = {{"posterior", {true}}}},
      {.key = "pair",
       .label = "Parameters drawn",
       .help = "The two parameters whose contours are drawn, such as tau, A.",
       .type = ParameterType::Texts,
       .initial = Names{},
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "tolerance",
       .label = "Tolerance",
       .help = "The fit stops when it is within this share of a standard error from the minimum.",
       .initial = 1e-8,
       .min = 1e-12,
       .max = 0.01,
       .logFrom = 1e-12,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "max_steps",
       .label = "Most steps",
       .help = "The fit gives up after so many. Raising it lets a run go on.",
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
      {"decay", "A decay",
       "From a poor guess, a few steps pull the curve onto the data. Click the contours to start "
       "elsewhere."},
      {"oscillation",
       "Damped oscillation",
       "Five parameters, and a start that the lab reads from the data by itself.",
       {{kDatasetKey, "oscillation"}, {"pair", Names{"omega", "tau"}}}},
      {"wrong-valley",
       "The wrong valley",
       "Started at the wrong frequency, the fit settles in a local minimum. The residuals still "
       "hold the whole oscillation.",
       {{kDatasetKey, "oscillation"},
        {"start", "A=2, c=1, omega=4.2, phi=0, tau=6"},
        {"fixed", "tau"},
        {"pair", Names{"omega", "phi"}}}},
      {"power-law",
       "Power law with an offset",
       "A straight line through the logarithms ignores the offset c, and gets the exponent wrong "
       "by many times its error.",
       {{kDatasetKey, "power-law"}, {"start", "a=8, b=0.6, c=0"}}},
      {"peak",
       "A peak on a background",
       "Simulated events are binned, and the counts are fitted by their Poisson likelihood.",
       {{kDatasetKey, "events"},
        {"range", Numbers{100, 160}},
        {"start", "A=30, b=0, c=25, mu=130, sigma=6"}}},
      {"descent",
       "Plain descent crawls",
       "The same decay and the same start. Descent drops into the valley and then creeps along it; "
       "change the method while it runs.",
       {{"method", "descent"}}},
      {"x-errors",
       "Errors in x too",
       "Where the curve is steep, a rough clock matters more than the error in y. Under More, "
       "ignore it and watch χ².",
       {{kDatasetKey, "rough-clock"}, {"start", "A=30, c=30, tau=6"}}},
      {"posterior",
       "Beyond the ellipse",
       "With few late points, the allowed region is a banana. The chains fill it; the quadratic "
       "approximation does not.",
       {{kDatasetKey, "late"}, {"fixed", "c=10"}, {"posterior", true}}},
      {"redundant",
       "One parameter too many",
       "Only the product of A and exp(b) matters, so no data can fix either. The lifetime is still "
       "measured.",
       {{"model", "A*exp(b - x/tau) + c"},
        {"start", "A=10, b=1, c=20, tau=6"},
        {"pair", Names{"tau", "c"}}}},
  };
}

}  // namespace
}  // namespace curve_fit

LabDeclaration curveFitLab() {
  auto parameters = curve_fit::dataParameters();
  for (const auto& group : {curve_fit::modelParameters(), curve_fit::methodParameters()}) {
    parameters.insert(parameters.end(), group.begin(), group.end());
  }
  return {.id = "curve-fit",
          .title = "Curve fitting",
          .summary = "Pull any formula onto your data, and get its parameters with honest errors.",
          .parameters = std::move(parameters),
          .presets = curve_fit::presets(),
          .lengthKey = "max_steps",
          .start = curve_fit::start};
}

}  // namespace converge
