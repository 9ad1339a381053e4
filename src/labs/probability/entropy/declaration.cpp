#include <utility>

#include "labs/probability/entropy/experiments.h"
#include "labs/probability/entropy/surprise.h"

namespace converge {
namespace entropy_lab {
namespace {

std::vector<Condition> in(std::vector<Value> experiments) {
  return {{"experiment", std::move(experiments)}};
}

Parameter weights(const char* key, const char* label, const char* help, Numbers initial) {
  return {.key = key,
          .label = label,
          .symbol = key,
          .help = help,
          .type = ParameterType::Numbers,
          .initial = std::move(initial),
          .min = 0,
          .max = 1e15,
          .effect = Effect::Live,
          .shownWhen = in({"divergence"})};
}

std::vector<Parameter> parameters() {
  return {
      {.key = "experiment",
       .label = "Experiment",
       .help = "Four places where entropy turns up.",
       .type = ParameterType::Choice,
       .initial = "divergence",
       .options = {{"divergence", "Two distributions"},
                   {"softmax", "Softmax"},
                   {"counting", "Counting sequences"},
                   {"deviations", "Large deviations"}}},
      weights("p", "Truth",
              "A probability or count for each outcome. They are scaled to add up to 1.",
              {0.5, 0.25, 0.125, 0.0625, 0.0625}),
      weights("q", "Belief", "As many as for p. Left empty, the outcomes are equally likely.",
              {0.1, 0.15, 0.2, 0.25, 0.3}),
      {.key = "scores",
       .label = "Scores",
       .symbol = "z",
       .help = "Any number for each outcome, such as a network's outputs.",
       .type = ParameterType::Numbers,
       .initial = Numbers{2, 1, 0.5, -1, -2},
       .min = -Surprise::kGreatestScore,
       .max = Surprise::kGreatestScore,
       .effect = Effect::Live,
       .shownWhen = in({"softmax"})},
      {.key = "temperature",
       .label = "Temperature",
       .symbol = "T",
       .help = "The scores are divided by it. Cold picks the top score, and hot picks any.",
       .initial = 1,
       .min = 0.01,
       .max = 100,
       .logFrom = 0.01,
       .effect = Effect::Live,
       .shownWhen = in({"softmax"})},
      {.key = "share",
       .label = "Share of heads",
       .symbol = "f",
       .help = "Sequences with the whole number of heads nearest this share are counted.",
       .initial = 0.3,
       .min = 0,
       .max = 1,
       .effect = Effect::Live,
       .shownWhen = in({"counting"})},
      {.key = "length",
       .label = "Tosses",
       .symbol = "n",
       .help = "The length to which the sequences grow.",
       .type = ParameterType::Integer,
       .initial = 100,
       .min = 1,
       .max = 1000,
       .logFrom = 1,
       .effect = Effect::Live,
       .shownWhen = in({"counting"})},
      {.key = "bias",
       .label = "Chance of heads",
       .symbol = "b",
       .help = "Of the true coin.",
       .initial = 0.5,
       .min = 0.05,
       .max = 0.95,
       .shownWhen = in({"deviations"})},
      {.key = "threshold",
       .label = "Threshold",
       .symbol = "f",
       .help = "A deviation is a share of heads at this value, or still further from the coin's.",
       .initial = 0.6,
       .min = 0.01,
       .max = 0.99,
       .shownWhen = in({"deviations"})},
      {.key = "tosses",
       .label = "Tosses",
       .symbol = "n",
       .help = "The length of each sequence.",
       .type = ParameterType::Integer,
       .initial = 200,
       .min = 1,
       .max = 200,
       .shownWhen = in({"deviations"})},
      {.key = "tilted",
       .label = "Toss a tilted coin",
       .help = "Toss a coin for which the threshold is typical, and weight each sequence by how "
               "much less likely the true coin makes it.",
       .type = ParameterType::Boolean,
       .initial = false,
       .shownWhen = in({"deviations"})},
      {.key = "unit",
       .label = "Unit",
       .help = "Natural logarithms give nats, and those to base 2 give bits.",
       .type = ParameterType::Choice,
       .initial = "nats",
       .options = {{"nats", "Nats"}, {"bits", "Bits"}},
       .effect = Effect::Live},
      {.key = "samples",
       .label = "Draws",
       .help = "How many outcomes, or whole sequences, are simulated.",
       .type = ParameterType::Integer,
       .initial = 3000,
       .min = 1,
       .max = 200'000,
       .logFrom = 10,
       .effect = Effect::Live,
       .shownWhen = in({"divergence", "softmax", "deviations"})},
  };
}

std::vector<Preset> presets() {
  return {
      {"divergence", "The price of a wrong belief",
       "Outcomes come from p. Believing q makes them more surprising on average, by the "
       "divergence. Drag q towards p."},
      {"ruled-out",
       "Ruling out the possible",
       "q fits well, but gives the rare outcome no chance. One such draw makes the mean surprise "
       "infinite.",
       {{"p", Numbers{0.5, 0.3, 0.19, 0.01}}, {"q", Numbers{0.5, 0.3, 0.2, 0}}}},
      {"softmax",
       "Softmax and temperature",
       "Cool it, and the top score takes all. Heat it, and the scores no longer matter.",
       {{"experiment", "softmax"}}},
      {"counting",
       "Counting sequences",
       "The number of sequences with a given share of heads grows as exp(nH).",
       {{"experiment", "counting"}}},
      {"deviations",
       "Large deviations",
       "The chance that a fair coin keeps up 60 % heads falls exponentially, at a rate that is a "
       "divergence.",
       {{"experiment", "deviations"}, {"samples", 20'000}}},
      {"too-rare",
       "Too rare to simulate",
       "Plain simulation runs out of cases long before 200 tosses. Toss a tilted coin, and it "
       "reaches chances of 10⁻¹⁸.",
       {{"experiment", "deviations"}, {"threshold", 0.8}, {"samples", 10'000}}},
  };
}

std::unique_ptr<Lab> start(const Inputs& inputs) {
  const auto& experiment = inputs.settings.text("experiment");
  if (experiment == "counting") return startCounting(inputs);
  return experiment == "deviations" ? startDeviations(inputs) : startSurprise(inputs);
}

}  // namespace
}  // namespace entropy_lab

LabDeclaration entropyLab() {
  return {.id = "entropy",
          .title = "Entropy",
          .summary = "Mean surprise measures uncertainty, counts sequences and prices rare events.",
          .parameters = entropy_lab::parameters(),
          .presets = entropy_lab::presets(),
          .lengthKey = "samples",
          .start = entropy_lab::start};
}

}  // namespace converge
