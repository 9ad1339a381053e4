#include <algorithm>
#include <utility>

#include "labs/probability/random-numbers/experiments.h"
#include "labs/shared/law_choice.h"

namespace converge {
namespace probability {
namespace {

Parameter lcgConstant(const char* key, const char* label, const char* symbol, const char* help,
                      double initial, double least) {
  return {.key = key,
          .label = label,
          .symbol = symbol,
          .help = help,
          .type = ParameterType::Integer,
          .initial = initial,
          .min = least,
          .max = 0x1p32,
          .logFrom = std::max(least, 1.0),
          .shownWhen = {{"method", {"lcg"}}}};
}

std::vector<Parameter> generatorParameters() {
  return {{.key = "method",
           .label = "Method",
           .help = "Make uniform numbers, or turn them into samples of another law.",
           .type = ParameterType::Choice,
           .initial = "lcg",
           .options = {{"lcg", "Linear congruential generator"},
                       {"inverse", "Inverse transform"},
                       {"box-muller", "Box–Muller"},
                       {"rejection", "Rejection"}}},
          lcgConstant("multiplier", "Multiplier", "a", "Each state is multiplied by it.", 1229, 0),
          lcgConstant("increment", "Increment", "c", "It is added after multiplying.", 1, 0),
          lcgConstant("modulus", "Modulus", "m",
                      "Only the remainder is kept, so the period is m at most.", 16384, 2),
          lcgConstant("start", "First state", "i₀", "The seed of this generator.", 1, 0),
          {.key = "view",
           .label = "Show",
           .help = "Successive numbers as points of a square, or of a cube.",
           .type = ParameterType::Choice,
           .initial = "pairs",
           .options = {{"pairs", "Pairs"}, {"triples", "Triples"}},
           .effect = Effect::View,
           .shownWhen = {{"method", {"lcg"}}}}};
}

std::vector<Parameter> samplerParameters() {
  return {{.key = "density",
           .label = "Density",
           .symbol = "ρ",
           .help = "A formula in one variable. It need not be normalised.",
           .type = ParameterType::Formula,
           .initial = "exp(-x^2/8)*sin(2*x)^2",
           .shownWhen = {{kLawKey, {"typed"}}}},
          {.key = "range",
           .label = "Range of x",
           .help = "Two numbers, such as −6, 6. The density is zero outside them.",
           .type = ParameterType::Numbers,
           .initial = Numbers{-6, 6},
           .min = -1e12,
           .max = 1e12,
           .shownWhen = {{kLawKey, {"typed"}}}},
          {.key = "envelope",
           .label = "Envelope's height",
           .help = "At 1 it just covers the density. Higher wastes trials, and lower is wrong.",
           .initial = 1,
           .min = 0.1,
           .max = 10,
           .logFrom = 0.1,
           .shownWhen = {{"method", {"rejection"}}}},
          {.key = "draws",
           .label = "Draws",
           .help = "How many numbers, pairs or trials are made. Raising it lets a run go on.",
           .type = ParameterType::Integer,
           .initial = 5000,
           .min = 1,
           .max = 1e6,
           .logFrom = 1,
           .effect = Effect::Live,
           .placement = Placement::More},
          {.key = "bins",
           .label = "Bins of the test",
           .help = "The χ² test counts the numbers in so many equal parts of [0, 1].",
           .type = ParameterType::Integer,
           .initial = 20,
           .min = 2,
           .max = 200,
           .logFrom = 2,
           .placement = Placement::More}};
}

std::vector<Parameter> randomNumberParameters() {
  auto all = generatorParameters();
  addLawParameters(all, {.initial = "exponential",
                         .shownWhen = {{"method", {"inverse", "rejection"}}},
                         .moreOptions = {{"typed", "Your density"}}});
  for (auto& parameter : samplerParameters()) all.push_back(std::move(parameter));
  return all;
}

std::vector<Preset> randomNumberPresets() {
  return {
      {"lattice", "A hidden lattice",
       "One at a time, the numbers pass for uniform. In pairs they fall on 48 lines."},
      {"randu",
       "RANDU",
       "A once popular generator. Its pairs look fine, but all its triples lie on 15 planes.",
       {{"multiplier", 65539}, {"increment", 0}, {"modulus", 0x1p31}, {"view", "triples"}}},
      {"short-period",
       "A short period",
       "With careless constants the sequence repeats after 50 numbers, however large the sample.",
       {{"multiplier", 21}, {"increment", 0}, {"modulus", 1000}, {"draws", 2000}}},
      {"library",
       "Well-chosen constants",
       "Those of a C library. The lattice is still there, but too fine to see.",
       {{"multiplier", 1103515245}, {"increment", 12345}, {"modulus", 0x1p31}}},
      {"inverse",
       "Inverse transform",
       "A uniform height is carried across to the cumulative function and down. Where that is "
       "steep, samples crowd.",
       {{"method", "inverse"}}},
      {"box-muller",
       "Box–Muller",
       "One uniform number gives a radius and another an angle. The two coordinates are "
       "independent normals.",
       {{"method", "box-muller"}}},
      {"rejection",
       "Rejection",
       "Points fall evenly under the envelope, and those under the density are kept. Type a "
       "density of your own.",
       {{"method", "rejection"}, {"law", "typed"}}},
      {"low-envelope",
       "Too low an envelope (wrong)",
       "More trials are accepted, but the peaks are cut off and the samples follow another law.",
       {{"method", "rejection"}, {"law", "typed"}, {"envelope", 0.3}}}};
}

}  // namespace
}  // namespace probability

LabDeclaration randomNumbersLab() {
  return {.id = "random-numbers",
          .title = "Random numbers",
          .summary =
              "Arithmetic passes for chance, until its lattice shows; and uniform numbers become "
              "any law.",
          .parameters = probability::randomNumberParameters(),
          .presets = probability::randomNumberPresets(),
          .lengthKey = "draws",
          .start = [](const Inputs& inputs) {
            return inputs.settings.text("method") == "lcg" ? probability::startGenerators(inputs)
                                                           : probability::startSampler(inputs);
          }};
}

}  // namespace converge
