#include "lab/data_parameters.h"
#include "labs/probability/max-entropy/constrained.h"
#include "labs/probability/max-entropy/generative.h"

namespace converge::max_entropy {
namespace {

Parameter experiments() {
  const auto knowing = [](const char* constraints, double mean, double deviation) {
    return Values{{"constraints", constraints}, {"mean", mean}, {"deviation", deviation}};
  };
  return {.key = "experiment",
          .label = "What x can be",
          .help = "The values that x can take, or a table whose rows are to be imitated.",
          .type = ParameterType::Choice,
          .initial = "real",
          .options = {{"real", "Any number", knowing("mean-variance", 1, 1)},
                      {"positive", "A positive number", knowing("mean", 2, 1)},
                      {"interval", "In an interval", knowing("none", 3, 2)},
                      {"levels", "One of some levels", knowing("mean", 1.5, 1)},
                      {"data", "A row of a data set"}}};
}

Parameter number(const char* key, const char* label, const char* symbol, const char* help,
                 double initial, Condition shownWhen) {
  return {.key = key,
          .label = label,
          .symbol = symbol,
          .help = help,
          .initial = initial,
          .min = -20,
          .max = 1e6,
          .shownWhen = {std::move(shownWhen)}};
}

std::vector<Parameter> parameters() {
  const Condition isInterval{"experiment", {"interval"}};
  const Condition isData{"experiment", {"data"}};
  const Condition hasMean{"constraints", {"mean", "mean-variance"}};
  return {
      experiments(),
      number("low", "Lower end", "a", "The least value of x.", 0, isInterval),
      number("high", "Upper end", "b", "The greatest value of x.", 10, isInterval),
      {.key = "levels",
       .label = "Levels",
       .help = "The energy of each state, or the number on each face of a die. Repeat a level "
               "that several states share.",
       .type = ParameterType::Numbers,
       .initial = Numbers{0, 1, 2, 3, 4, 5, 6, 7},
       .min = -1e6,
       .max = 1e6,
       .shownWhen = {{"experiment", {"levels"}}}},
      {.key = "constraints",
       .label = "What is known",
       .help = "Each constraint brings one Lagrange multiplier.",
       .type = ParameterType::Choice,
       .initial = "mean-variance",
       .options = {{"none", "Nothing more"},
                   {"mean", "The mean"},
                   {"mean-variance", "The mean and the variance"}},
       .shownWhen = {{"experiment", {"real", "positive", "interval", "levels"}}}},
      number("mean", "Mean", "μ", "The value that the mean of x must have.", 1, hasMean),
      {.key = "deviation",
       .label = "Standard deviation",
       .symbol = "σ",
       .help = "The root of the variance that x must have.",
       .initial = 1,
       .min = 0.01,
       .max = 1e6,
       .logFrom = 0.01,
       .shownWhen = {{"constraints", {"mean-variance"}}}},
      {.key = "rate",
       .label = "Step size",
       .symbol = "η",
       .help = "The share of Newton's step that is taken. At 1 it is over in a few steps.",
       .initial = 0.25,
       .min = 0.05,
       .max = 1,
       .effect = Effect::Live,
       .shownWhen = {hasMean}},
      datasetParameter(
          {{"digits", "Handwritten digits"}, {"penguins", "Penguins"}, {"iris", "Iris flowers"}},
          {isData}),
      {.key = "group",
       .label = "Only the group",
       .help = "Fit only the rows with this label, such as 3 or Gentoo. Leave it empty for all.",
       .type = ParameterType::Text,
       .initial = "",
       .shownWhen = {isData},
       .tiedToData = true},
      {.key = "covariance",
       .label = "What is kept",
       .help = "The constraints taken from the data. Without the covariances, the columns of a "
               "sample are independent.",
       .type = ParameterType::Choice,
       .initial = "full",
       .options = {{"full", "Means and covariances"}, {"diagonal", "Means and variances only"}},
       .shownWhen = {isData}},
      {.key = "samples",
       .label = "Samples",
       .help = "How many new rows to generate.",
       .type = ParameterType::Integer,
       .initial = 1000,
       .min = 1,
       .max = 20'000,
       .logFrom = 1,
       .effect = Effect::Live,
       .shownWhen = {isData}},
      {.key = "columns",
       .label = "Columns",
       .help = "The measurements to imitate. Unless you choose, every column of numbers except "
               "labels and row counters. The figures show the first two.",
       .type = ParameterType::Columns,
       .initial = Names{},
       .placement = Placement::More,
       .shownWhen = {isData},
       .role = Role::Features},
      {.key = "label",
       .label = "Groups in",
       .help = "The column that names the groups.",
       .type = ParameterType::Column,
       .initial = "",
       .placement = Placement::More,
       .shownWhen = {isData},
       .role = Role::Label},
      excludeParameter(),
  };
}

std::vector<Preset> presets() {
  return {
      {"gaussian", "Mean and variance",
       "Two multipliers adjust until the mean and the variance are right. What is left is the "
       "Gaussian."},
      {"exponential",
       "Positive, with a mean",
       "If you know only the mean of a waiting time, the exponential law assumes the least.",
       {{"experiment", "positive"}}},
      {"uniform",
       "Only a range",
       "With nothing known but the ends, no multiplier is needed and the law is flat. Now fix the "
       "mean.",
       {{"experiment", "interval"}}},
      {"boltzmann",
       "A mean energy",
       "Fix the mean energy of a ladder of levels, and the multiplier turns out to be minus one "
       "over the temperature.",
       {{"experiment", "levels"}}},
      {"impossible",
       "An impossible die",
       "No die has a mean of 6.5. The multiplier grows without end, and the constraint never "
       "holds.",
       {{"experiment", "levels"}, {"levels", Numbers{1, 2, 3, 4, 5, 6}}, {"mean", 6.5}}},
      {"digits",
       "New handwriting",
       "Only the means and covariances of 183 threes are kept, and that is enough to write threes "
       "that nobody wrote.",
       {{"experiment", "data"}, {"group", "3"}}},
      {"penguins",
       "Penguins that never were",
       "One Gaussian for three species gets every mean and covariance right, and fills the gaps "
       "between them with birds that do not exist.",
       {{"experiment", "data"}, {kDatasetKey, "penguins"}}},
  };
}

std::unique_ptr<Lab> start(const Inputs& inputs) {
  if (inputs.settings.isShown(kDatasetKey)) return std::make_unique<GenerativeLab>(inputs);
  return std::make_unique<ConstrainedLab>(inputs.settings);
}

}  // namespace
}  // namespace converge::max_entropy

namespace converge {

LabDeclaration maxEntropyLab() {
  return {.id = "max-entropy",
          .title = "Maximum entropy",
          .summary = "Assume no more than you know, and the familiar laws of probability appear.",
          .parameters = max_entropy::parameters(),
          .presets = max_entropy::presets(),
          .forOwnData = {{"experiment", "data"}},
          .lengthKey = "samples",
          .start = max_entropy::start};
}

}  // namespace converge
