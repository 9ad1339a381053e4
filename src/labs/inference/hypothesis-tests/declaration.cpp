#include <utility>

#include "lab/data_parameters.h"
#include "labs/inference/hypothesis-tests/study.h"
#include "labs/shared/successes.h"

namespace converge {
namespace hypothesis_tests {
namespace {

using Tests = std::vector<Value>;

Condition withColumns() { return {kDatasetKey, {"penguins", kOwnData}}; }

std::vector<Condition> typedFor(Tests tests) {
  return {{kDatasetKey, {"typed"}}, {"test", std::move(tests)}};
}

// Typed rather than slid, since data comes in any scale.
Parameter typed(const char* key, const char* label, const char* symbol, const char* help,
                Numbers initial, double min, std::vector<Condition> shownWhen) {
  return {.key = key,
          .label = label,
          .symbol = symbol,
          .help = help,
          .type = ParameterType::Numbers,
          .initial = std::move(initial),
          .min = min,
          .max = 1e100,
          .shownWhen = std::move(shownWhen)};
}

Parameter tied(Parameter parameter) {
  parameter.tiedToData = true;
  return parameter;
}

Parameter upTo(double max, Parameter parameter) {
  parameter.max = max;
  return parameter;
}

Parameter testParameter() {
  Parameter test{.key = "test",
                 .label = "Test",
                 .help =
                     "Left to suit the data, it is t for one sample, Welch's t for two, paired t "
                     "where they seem to be pairs, and χ² for categories and counts.",
                 .type = ParameterType::Choice,
                 .initial = "auto",
                 .options = {{"auto", "To suit the data"},
                             {"z", "z: a mean, σ known", {{"y", ""}}},
                             {"proportion", "z: a proportion", {{"y", ""}}},
                             {"t", "t: one sample", {{"y", ""}}},
                             {"paired", "t: paired"},
                             {"pooled", "t: two samples, pooled"},
                             {"welch", "t: two samples, Welch"},
                             {"variance", "χ²: a variance", {{"y", ""}}},
                             {"f", "F: two variances"},
                             {"goodness-of-fit", "χ²: goodness of fit", {{"y", ""}}},
                             {"independence", "χ²: independence"}}};
  for (auto& option : test.options) option.implies["true_value"] = Numbers{};
  return test;
}

std::vector<Parameter> parameters() {
  constexpr double kAny = -1e100;
  return {
      testParameter(),
      datasetParameter({{"typed", "Typed summaries"}, {"penguins", "Penguins"}}),
      {.key = "x",
       .label = "Column",
       .symbol = "x",
       .help = "The measurements, or the categories or counts.",
       .type = ParameterType::Column,
       .initial = "",
       .shownWhen = {withColumns()},
       .role = Role::X},
      {.key = "y",
       .label = "Against",
       .symbol = "y",
       .help = "A second sample, or a label that splits x into two groups, taken in sorted order. "
               "For goodness of fit: the counts of the categories in x, or the expected counts.",
       .type = ParameterType::Column,
       .initial = "",
       .shownWhen = {withColumns()}},
      excludeParameter(),
      successParameter("Success", {withColumns(), {"test", {"proportion"}}}),
      {.key = "n",
       .label = "Sample size",
       .symbol = "n",
       .help = "The number of values, pairs or trials.",
       .type = ParameterType::Integer,
       .initial = 10,
       .min = 1,
       .max = 1e8,
       .logFrom = 1,
       .shownWhen = typedFor({"z", "proportion", "t", "paired", "variance"})},
      {.key = "successes",
       .label = "Successes",
       .help = "How many of the trials succeeded.",
       .type = ParameterType::Integer,
       .initial = 7,
       .min = 0,
       .max = 1e8,
       .logFrom = 1,
       .shownWhen = typedFor({"proportion"})},
      typed("mean", "Sample mean", "", "For pairs, the mean of their differences.", {1.2}, kAny,
            typedFor({"z", "t", "paired"})),
      typed("sd", "Sample deviation", "s", "Dividing by n − 1. For pairs, of their differences.",
            {2}, 0, typedFor({"z", "t", "paired"})),
      typed("variance", "Sample variance", "s²", "Dividing by n − 1.", {4.2}, 0,
            typedFor({"variance"})),
      upTo(1e8, typed("sizes", "Sample sizes", "", "One for each sample.", {24, 28}, 1,
                      typedFor({"auto", "pooled", "welch", "f"}))),
      typed("means", "Sample means", "", "One for each sample.", {5.9, 5.3}, kAny,
            typedFor({"auto", "pooled", "welch"})),
      typed("sds", "Sample deviations", "", "One for each sample, dividing by n − 1.", {0.9, 1.1},
            0, typedFor({"auto", "pooled", "welch"})),
      typed("variances", "Sample variances", "", "One for each sample, dividing by n − 1.",
            {1.5, 2.3}, 0, typedFor({"f"})),
      typed("counts", "Counts", "O", "How often each category was seen.", {17, 12, 14, 20, 29, 28},
            0, typedFor({"goodness-of-fit"})),
      {.key = "table",
       .label = "Table of counts",
       .help = "How often each pair of categories was seen, without the totals.",
       .type = ParameterType::Matrix,
       .initial = "68,56,32;52,72,20",
       .min = 2,
       .max = 10,
       .shownWhen = typedFor({"independence"})},
      tied(typed("expected", "Expected shares", "",
                 "One for each category, in any scale: 9, 3, 3, 1. Left empty, they are equal.", {},
                 0, {{"test", {"goodness-of-fit"}}})),
      {.key = "fitted",
       .label = "Fitted parameters",
       .help = "How many parameters of the expected shares were estimated from these counts, such "
               "as the mean of a Poisson law. Each costs a degree of freedom.",
       .type = ParameterType::Integer,
       .initial = 0,
       .min = 0,
       .max = 10,
       .shownWhen = {{"test", {"goodness-of-fit"}}},
       .tiedToData = true},
      tied(typed("sigma", "Known deviation", "σ",
                 "Of the population. Left empty, the sample's deviation stands in.", {}, 1e-100,
                 {{"test", {"z"}}})),
      typed("mu_0", "Null value", "μ₀", "The mean, or difference of means, that H₀ claims.", {0},
            kAny, {{"test", {"auto", "z", "t", "paired", "pooled", "welch"}}}),
      typed("variance_0", "Null variance", "σ₀²", "The variance that H₀ claims.", {1}, 1e-100,
            {{"test", {"variance"}}}),
      {.key = "p_0",
       .label = "Null proportion",
       .symbol = "p₀",
       .help = "The chance of a success that H₀ claims.",
       .initial = 0.5,
       .min = 1e-6,
       .max = 1 - 1e-6,
       .shownWhen = {{"test", {"proportion"}}}},
      {.key = "alternative",
       .label = "Alternative",
       .symbol = "H₁",
       .help = "The side of the null value on which an effect is sought. Choose it before seeing "
               "the data.",
       .type = ParameterType::Choice,
       .initial = "two-sided",
       .options = {{"two-sided", "Either side"}, {"less", "Less"}, {"greater", "Greater"}}},
      {.key = "alpha",
       .label = "Significance level",
       .symbol = "α",
       .help = "The accepted chance of rejecting a true H₀. Intervals have the confidence 1 − α.",
       .initial = 0.05,
       .min = 1e-9,
       .max = 0.5,
       .logFrom = 1e-4},
      {.key = "true_value",
       .label = "Supposed truth",
       .help = "The mean, difference, proportion, variance or ratio at which power is found; for "
               "counts, the effect size w. Left empty, it is a medium effect. The test of the data "
               "does not use it.",
       .type = ParameterType::Numbers,
       .initial = Numbers{},
       .min = kAny,
       .max = 1e100,
       .placement = Placement::More,
       .tiedToData = true},
      {.key = "target_power",
       .label = "Wanted power",
       .help = "The chance of detecting the effect, for which the sample size is worked out.",
       .initial = 0.8,
       .min = 0.55,
       .max = 0.999,
       .placement = Placement::More},
      {.key = "repeats",
       .label = "Repeats",
       .help = "How many experiments are simulated with the effect, and as many without.",
       .type = ParameterType::Integer,
       .initial = 2000,
       .min = 0,
       .max = 100'000,
       .logFrom = 10,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "layout",
       .label = "Columns hold",
       .help = "Whether numbers in y, or in the columns of a χ² test, name groups or are values.",
       .type = ParameterType::Choice,
       .initial = "auto",
       .options = {{"auto", "As they seem to"},
                   {"labels", "Labels of observations"},
                   {"values", "Samples or counts"}},
       .placement = Placement::More,
       .shownWhen = {withColumns()},
       .tiedToData = true},
  };
}

std::vector<Preset> presets() {
  return {
      {"two-means", "Two means",
       "The red area is the p-value. Repeats of the experiment reject a true H₀ one time in "
       "twenty, and miss a real effect far more often."},
      {"penguins",
       "A column split by a label",
       "Male penguins have longer beaks. With 333 birds, chance is no explanation.",
       {{"test", "welch"}, {kDatasetKey, "penguins"}, {"x", "beak length (mm)"}, {"y", "sex"}}},
      {"power",
       "Power and sample size",
       "Ten values find a true mean of 122 less than two times in three. Drag the truth along the "
       "power curve below, and see how many are needed.",
       {{"test", "t"},
        {"mean", Numbers{121.5}},
        {"mu_0", Numbers{120}},
        {"alternative", "greater"},
        {"alpha", 0.01},
        {"true_value", Numbers{122}}}},
      {"wrongly-pooled",
       "Pooling unequal variances",
       "The small sample has the large variance. The pooled test then rejects a true H₀ far more "
       "often than α, and its intervals are too short.",
       {{"test", "pooled"},
        {"sizes", Numbers{8, 40}},
        {"means", Numbers{6.6, 5.3}},
        {"sds", Numbers{3, 1}}}},
      {"proportion",
       "Is the coin fair?",
       "By the z test, sixty heads in a hundred is only just too many.",
       {{"test", "proportion"}, {"n", 100}, {"successes", 60}}},
      {"variance",
       "A variance",
       "Ten values say little about a variance, and its interval is far from symmetric.",
       {{"test", "variance"}, {"variance_0", Numbers{3}}}},
      {"dice",
       "Is the die fair?",
       "In 120 throws, fives and sixes came up too often for chance.",
       {{"test", "goodness-of-fit"}}},
      {"independence",
       "A table of counts",
       "Do the two rows divide alike among the columns?",
       {{"test", "independence"}}},
      {"small-counts",
       "Too few counts",
       "With expected counts below 1, the statistic takes only a few values, which show as spikes. "
       "A true H₀ is rejected far more often than α.",
       {{"test", "goodness-of-fit"},
        {"counts", Numbers{8, 1, 1}},
        {"expected", Numbers{98, 1, 1}}}},
  };
}

}  // namespace
}  // namespace hypothesis_tests

LabDeclaration hypothesisTestsLab() {
  return {.id = "hypothesis-tests",
          .title = "Hypothesis tests",
          .summary = "z, t, χ² and F tests of your data, and how often such tests go wrong.",
          .parameters = hypothesis_tests::parameters(),
          .presets = hypothesis_tests::presets(),
          .lengthKey = "repeats",
          .start = hypothesis_tests::start};
}

}  // namespace converge
