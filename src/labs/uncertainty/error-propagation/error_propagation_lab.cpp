#include "lab/data_parameters.h"
#include "labs/uncertainty/error-propagation/presentation.h"

namespace converge {
namespace propagation {
namespace {

constexpr const char* kPendulumFormula = "g = 4*pi^2*L/T^2";
constexpr const char* kPendulumInputs = "L=1+-0.002, T=2.006+-0.005";

class ErrorPropagationLab : public CopyableLab<ErrorPropagationLab> {
 public:
  explicit ErrorPropagationLab(const Inputs& inputs) : experiment_(inputs) {}

  double prepare() override { return experiment_.prepare(); }
  void step() override { experiment_.step(); }
  void update(const Settings& settings) override { experiment_.update(settings); }
  Status status() const override { return statusOf(experiment_); }
  double pace() const override { return experiment_.settings().number("draws") / 9; }
  Report report() const override { return reportOf(experiment_); }
  std::vector<Figure> figures() const override { return figuresOf(experiment_); }
  std::vector<ResultTable> tables(std::size_t maxRows) const override {
    return tablesOf(experiment_, maxRows);
  }

 private:
  Experiment experiment_;
};

Parameter sources() {
  const auto pendulum = [](const char* inputs) {
    return Values{{"formula", kPendulumFormula}, {"inputs", inputs}, {"correlations", ""}};
  };
  auto dataset = datasetParameter({{kTypedValues, "Typed values", pendulum(kPendulumInputs)},
                                   {kPendulums, "Simulated pendulums", pendulum("")}});
  dataset.help = "One set of typed values, or a table in which every row gets its own result.";
  // Typed values would stand in the way of the student's columns.
  dataset.options.back().implies = {{"inputs", ""}, {"correlations", ""}};
  return dataset;
}

std::vector<Parameter> parameters() {
  return {
      sources(),
      {.key = "formula",
       .label = "Formula",
       .help = "What is computed from the inputs, or from the columns of the data. Angles are in "
               "radians.",
       .type = ParameterType::Formula,
       .initial = kPendulumFormula},
      {.key = "inputs",
       .label = "Inputs ± errors",
       .help = "Values with their standard errors: L=1+-0.002, R=470+-5%, n=10. For a column of "
               "the data, T+-0.005 or T+-dT.",
       .type = ParameterType::Text,
       .initial = kPendulumInputs},
      {.key = "correlations",
       .label = "Correlations",
       .help = "For inputs whose errors go together, such as corr(L,T)=0.5. Pairs that are not "
               "given are independent.",
       .type = ParameterType::Text,
       .initial = ""},
      {.key = "error_scale",
       .label = "Scale of the errors",
       .symbol = "s",
       .help = "Multiplies every input's error, to show how large they can grow before "
               "linearisation fails.",
       .initial = 1,
       .min = 0.01,
       .max = 100,
       .logFrom = 0.01,
       .effect = Effect::Live,
       .shownWhen = {{kDatasetKey, {kTypedValues}}}},
      {.key = "row",
       .label = "Row",
       .help = "The row whose budget and Monte Carlo check are shown, counted from 1.",
       .type = ParameterType::Integer,
       .initial = 1,
       .min = 1,
       .max = 2e7,
       .effect = Effect::Live,
       .shownWhen = {{kDatasetKey, {kPendulums, kOwnData}}}},
      {.key = "draws",
       .label = "Draws",
       .symbol = "N",
       .help = "How many times the inputs are drawn from Gaussians and put through the formula.",
       .type = ParameterType::Integer,
       .initial = 100'000,
       .min = 10,
       .max = 1e6,
       .logFrom = 10,
       .effect = Effect::Live,
       .placement = Placement::More},
      excludeParameter()};
}

std::vector<Preset> presets() {
  return {
      {"pendulum", "A pendulum",
       "The period is squared, so its error counts twice. The draws fill the Gaussian that "
       "quadrature predicts; adding the errors outright would overstate them."},
      {"correlated",
       "Shared errors",
       "Two temperatures from one thermometer err together, so their difference is better known "
       "than either. Delete the correlation to see what it is worth.",
       {{"formula", "rise = T2 - T1"},
        {"inputs", "T1=20.4+-0.5, T2=26.1+-0.5"},
        {"correlations", "corr(T1,T2)=0.9"}}},
      {"maximum",
       "At a maximum",
       "At 45° the range of a throw has no slope, so first order ignores the angle altogether. "
       "The draws show that any error in it shortens the throw.",
       {{"formula", "R = v^2*sin(2*theta*pi/180)/9.81"}, {"inputs", "v=10+-0.05, theta=45+-6"}}},
      {"small-divisor",
       "A small divisor",
       "A star's distance is one over its parallax. With the parallax only three errors from "
       "zero, the result is lopsided and its deviation never settles.",
       {{"formula", "d = 1/p"}, {"inputs", "p=0.010+-0.003"}}},
      {"rows",
       "Row by row",
       "Twelve simulated pendulums, from 0.1 to 1.2 m, measured with the same ruler and clock. "
       "Move through the rows: the longer the string, the better g.",
       {{kDatasetKey, kPendulums}}}};
}

}  // namespace
}  // namespace propagation

LabDeclaration errorPropagationLab() {
  return {.id = "error-propagation",
          .title = "Error propagation",
          .summary =
              "Carry error bars through a formula, and let random draws show when the "
              "usual rule fails.",
          .parameters = propagation::parameters(),
          .presets = propagation::presets(),
          .lengthKey = "draws",
          .start = [](const Inputs& inputs) {
            return std::make_unique<propagation::ErrorPropagationLab>(inputs);
          }};
}

}  // namespace converge
