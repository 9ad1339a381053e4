#include "labs/sampling/hard-spheres/hard_spheres_lab.h"

namespace converge::hard_spheres {
namespace {

constexpr int kLength = 4000;
constexpr double kRadius = 0.125;

std::vector<Parameter> parameters() {
  return {
      {.key = "system",
       .label = "System",
       .help = "Hard rods on a line, or hard discs in a square box.",
       .type = ParameterType::Choice,
       .initial = "two-rods",
       .options = {{"two-rods",
                    "Two rods",
                    {{"sampler", "sorted"}, {"radius", kRadius}, {"box", 1}}},
                   {"rods",
                    "Many rods",
                    {{"sampler", "sorted"}, {"count", 10}, {"radius", 0.0375}, {"box", 1}}},
                   {"discs",
                    "Discs in a box",
                    {{"sampler", "chain"}, {"count", 25}, {"radius", 0.075}, {"box", 1}}}}},
      {.key = "sampler",
       .label = "Sampler",
       .help = "Sort points in the free length (rods only); place each particle where the earlier "
               "ones leave room; place all, and start again on any overlap; or move them in small "
               "steps.",
       .type = ParameterType::Choice,
       .initial = "sorted",
       .options = {{"sorted", "Sort and spread"},
                   {"sequential", "One after another (wrong)"},
                   {"reject", "All at once, or reject"},
                   {"chain", "Markov chain"}}},
      {.key = "count",
       .label = "Particles",
       .symbol = "N",
       .help = "The number of rods or discs.",
       .type = ParameterType::Integer,
       .initial = 10,
       .min = 2,
       .max = 100,
       .shownWhen = {{"system", {"rods", "discs"}}}},
      {.key = "radius",
       .label = "Radius",
       .symbol = "R",
       .help = "Two centres are never closer than 2R, and none is closer than R to a wall.",
       .initial = kRadius,
       .min = 0.001,
       .max = 25,
       .logFrom = 0.001},
      {.key = "box",
       .label = "Length of the box",
       .symbol = "L",
       .help = "The distance between the walls.",
       .initial = 1,
       .min = 0.1,
       .max = 100,
       .logFrom = 0.1,
       .placement = Placement::More},
      {.key = "step_size",
       .label = "Step size",
       .symbol = "δ",
       .help = "How far a move can reach, in gaps between evenly spaced particles.",
       .initial = 1.5,
       .min = 0.01,
       .max = 10,
       .logFrom = 0.01,
       .shownWhen = {{"sampler", {"chain"}}}},
      {.key = "length",
       .label = "Steps",
       .symbol = "n",
       .help = "In a step, each of 32 independent runs tries one arrangement, or proposes to move "
               "every particle. A chain discards its first fifth.",
       .type = ParameterType::Integer,
       .initial = kLength,
       .min = 100,
       .max = 1e6,
       .logFrom = 100},
  };
}

std::vector<Preset> presets() {
  return {
      {"two-rods", "Two rods",
       "Every allowed arrangement is equally likely, and yet a rod is found more often at a wall."},
      {"sequential",
       "One after another (wrong)",
       "Placing the first rod anywhere and the second where it fits seems fair. It is not: one tip "
       "of each triangle gets too many points.",
       {{"sampler", "sequential"}}},
      {"reject",
       "Reject overlaps",
       "Throwing away both rods after an overlap wastes draws, and gives the right answer.",
       {{"sampler", "reject"}}},
      {"rods",
       "Ten rods",
       "The wall orders the rods into layers. Try rejection here: it accepts two draws in a "
       "million.",
       {{"system", "rods"}}},
      {"two-discs",
       "Two discs",
       "The Markov chain against the exact density, which for two discs is still known.",
       {{"system", "discs"}, {"count", 2}, {"radius", 0.18}}},
      {"discs",
       "Discs crowd at the wall",
       "No force acts, but a disc at the wall leaves more room to the others, so the wall is "
       "lined with them.",
       {{"system", "discs"}, {"length", 2500}}},
  };
}

}  // namespace
}  // namespace converge::hard_spheres

namespace converge {

LabDeclaration hardSpheresLab() {
  return {.id = "hard-spheres",
          .title = "Hard spheres",
          .summary =
              "Particles that only refuse to overlap crowd at the walls, and the obvious "
              "way to sample them is wrong.",
          .parameters = hard_spheres::parameters(),
          .presets = hard_spheres::presets(),
          .lengthKey = "length",
          .start = [](const Inputs& inputs) {
            return std::make_unique<hard_spheres::HardSpheresLab>(inputs);
          }};
}

}  // namespace converge
