#include <utility>

#include "lab/data_parameters.h"
#include "labs/uncertainty/likelihood/presentation.h"

namespace converge {
namespace likelihood {
namespace {

const Condition& simulated() {
  static const Condition kSimulated{kDatasetKey, {"simulated"}};
  return kSimulated;
}

Option modelOption(const char* id, const char* label, Values implies = {}) {
  implies.insert({{"parameter", 1}, {"repeats", 2000}});
  return {id, label, std::move(implies)};
}

Parameter trueValue(const std::string& name, const char* label, const char* symbol, double initial,
                    bool positive, std::vector<Value> models) {
  return {.key = "true_" + name,
          .label = label,
          .symbol = symbol,
          .help = "The value with which the data is simulated.",
          .initial = initial,
          .min = positive ? 0.01 : -20,
          .max = positive ? 100.0 : 20,
          .logFrom = positive ? 0.01 : 0,
          .shownWhen = {simulated(), {"model", std::move(models)}}};
}

Parameter ownColumn(const char* key, const char* label, const char* help, Role role) {
  return {.key = key,
          .label = label,
          .help = help,
          .type = ParameterType::Column,
          .initial = "",
          .shownWhen = {{kDatasetKey, {kOwnData}}},
          .role = role};
}

Parameter errorBarColumn() {
  auto column = ownColumn(
      "sigma", "Error bars",
      "One standard deviation of each value. Choosing them makes the model the weighted average.",
      Role::ErrorBar);
  column.implies = [](const Value& name) {
    return name == Value("") ? Values{} : Values{{"model", "weighted"}};
  };
  return column;
}

std::vector<Parameter> parameters() {
  return {
      {.key = "model",
       .label = "Model",
       .help = "The distribution that the values are taken to come from.",
       .type = ParameterType::Choice,
       .initial = "gaussian",
       .options =
           {modelOption("gaussian", "Gaussian"), modelOption("exponential", "Exponential decay"),
            modelOption("detector", "Decay in a finite detector", {{"range", Numbers{1, 20}}}),
            modelOption("lighthouse", "Lighthouse"), modelOption("weighted", "Weighted average"),
            modelOption("typed", "Your density", {{"range", Numbers{}}, {"repeats", 300}})}},
      datasetParameter({{"simulated", "Simulated"}}),
      ownColumn("x", "Values", "The column of independent measurements.", Role::X),
      errorBarColumn(),
      excludeParameter(),
      {.key = "density",
       .label = "Density",
       .symbol = "ρ",
       .help = "A formula in x with up to four parameters. It need not be normalised.",
       .type = ParameterType::Formula,
       .initial = "x^(k - 1)*exp(-x/s)",
       .shownWhen = {{"model", {"typed"}}},
       .formulaKind = FormulaKind::Model,
       .implies = [](const Value&) { return Values{{"values", ""}}; }},
      {.key = "values",
       .label = "Parameter values",
       .help = "Such as k=3, s=2. They are the truth for simulated data, where any left out are 1, "
               "and the start of the search for your own.",
       .type = ParameterType::Text,
       .initial = "",
       .shownWhen = {{"model", {"typed"}}},
       .tiedToData = true},
      {.key = "range",
       .label = "Range of x",
       .help = "Where values can be seen, such as 1, 20. One number leaves it open above. With "
               "none, a typed density takes the whole line if it can, and otherwise x > 0.",
       .type = ParameterType::Numbers,
       .initial = Numbers{1, 20},
       .min = -1e100,
       .max = 1e100,
       .shownWhen = {{"model", {"detector", "typed"}}}},
      trueValue("mu", "True mean", "μ", 5, false, {"gaussian", "weighted"}),
      trueValue("sigma", "True deviation", "σ", 2, true, {"gaussian"}),
      trueValue("lambda", "True decay length", "λ", 5, true, {"exponential", "detector"}),
      trueValue("alpha", "True position", "α", 1, false, {"lighthouse"}),
      trueValue("beta", "True distance", "β", 2, true, {"lighthouse"}),
      {.key = "scatter",
       .label = "Scatter over error bars",
       .help = "At 1 the error bars are honest. Above it, the values scatter more than they claim.",
       .initial = 1,
       .min = 0.1,
       .max = 10,
       .logFrom = 0.1,
       .shownWhen = {simulated(), {"model", {"weighted"}}}},
      {.key = "n",
       .label = "Values",
       .symbol = "n",
       .help = "How many values one experiment takes.",
       .type = ParameterType::Integer,
       .initial = 60,
       .min = 1,
       .max = 2000,
       .logFrom = 1,
       .shownWhen = {simulated()}},
      {.key = "repeats",
       .label = "Repeats",
       .help = "How often the whole experiment is simulated afresh. Raising it lets a run go on.",
       .type = ParameterType::Integer,
       .initial = 2000,
       .min = 0,
       .max = 50'000,
       .logFrom = 10,
       .effect = Effect::Live},
      {.key = "parameter",
       .label = "Parameter shown",
       .help = "Which of the model's parameters the figures and numbers are about.",
       .type = ParameterType::Integer,
       .initial = 1,
       .min = 1,
       .max = fitting::kMostParameters,
       .effect = Effect::Live,
       .shownWhen = {{"model", {"gaussian", "lighthouse", "typed"}}}},
  };
}

std::vector<Preset> presets() {
  return {
      {"gaussian", "A Gaussian's mean",
       "The likelihood sharpens as values arrive. Then the experiment is repeated, and its "
       "estimates scatter just as that width foretold."},
      {"small-sample",
       "Bias at small n",
       "From five values, the likeliest σ is too small on average, and its error bar too short.",
       {{"n", 5}, {"parameter", 2}, {"repeats", 5000}}},
      {"exponential",
       "Decay lengths",
       "The estimate is the mean, and is unbiased. With few values its likelihood is still far "
       "from Gaussian.",
       {{"model", "exponential"}, {"n", 12}}},
      {"detector",
       "A finite detector",
       "Decays outside the detector are never seen, so the plain mean settles at the wrong length. "
       "The likelihood allows for them.",
       {{"model", "detector"}, {"true_lambda", 10}, {"n", 400}}},
      {"short-detector",
       "Too short a detector",
       "Over so short a stretch the decay looks flat. Some experiments find no finite length at "
       "all.",
       {{"model", "detector"}, {"range", Numbers{1, 10}}, {"true_lambda", 12}, {"n", 30}}},
      {"lighthouse",
       "The lighthouse",
       "A few flashes land far down the coast, so their mean never settles. The likelihood finds "
       "the lighthouse anyway.",
       {{"model", "lighthouse"}, {"n", 150}}},
      {"weighted",
       "Weighted average",
       "Precise measurements count for more, and χ² checks that they agree.",
       {{"model", "weighted"}, {"n", 12}}},
      {"inconsistent",
       "Error bars that lie",
       "The values scatter three times as much as they claim. The likelihood cannot tell, but χ² "
       "and the repeats can.",
       {{"model", "weighted"}, {"n", 12}, {"scatter", 3}}},
      {"typed",
       "Your own density",
       "A gamma distribution, typed without its normalisation. Type another.",
       {{"model", "typed"}, {"values", "k=3, s=2"}}},
  };
}

}  // namespace
}  // namespace likelihood

LabDeclaration likelihoodLab() {
  return {
      .id = "likelihood",
      .title = "Maximum likelihood",
      .summary =
          "The likelihood sharpens as data arrives, and its width foretells how estimates scatter.",
      .parameters = likelihood::parameters(),
      .presets = likelihood::presets(),
      .start = likelihood::start};
}

}  // namespace converge
