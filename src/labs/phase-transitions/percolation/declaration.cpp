#include <algorithm>
#include <cmath>

#include "labs/phase-transitions/percolation/scene.h"

namespace converge::percolation {
namespace {

// The largest grids get fewer tries, so that a run still ends in seconds.
Values samplesFor(const Value& size) {
  const double ratio = 512 / std::get<double>(size.held);
  return {{"samples", std::min(1000.0, 50 * std::round(20 * ratio * ratio))}};
}

std::vector<Parameter> parameters() {
  return {
      {.key = "p",
       .label = "Occupation",
       .symbol = "p",
       .help = "The chance that a site is occupied. The grid in the picture keeps its random "
               "numbers, so its clusters grow as p rises.",
       .initial = 0.6,
       .min = 0,
       .max = 1,
       .effect = Effect::Live},
      {.key = "size",
       .label = "Side",
       .symbol = "L",
       .help = "The grid has L × L sites. Grids of a quarter and a sixteenth of that side are "
               "tried beside it.",
       .type = ParameterType::Integer,
       .initial = 128,
       .min = 2,
       .max = 1024,
       .logFrom = 2,
       .implies = samplesFor},
      {.key = "samples",
       .label = "Grids",
       .help = "The number of independent grids to try at this p.",
       .type = ParameterType::Integer,
       .initial = 1000,
       .min = 1,
       .max = 1'000'000,
       .logFrom = 1,
       .effect = Effect::Live},
      {.key = "neighbours",
       .label = "Sites are joined by",
       .help = "A path may step up, down, left or right. Allowing diagonal steps is a common slip.",
       .type = ParameterType::Choice,
       .initial = "sides",
       .options = {{"sides", "Their sides"}, {"corners", "Corners too (wrong)"}}},
  };
}

std::vector<Preset> presets() {
  return {
      {"crossing", "A way across",
       "Each site is occupied by chance. Drag p through 0.59, and watch scattered clusters join "
       "into one that reaches from top to bottom."},
      {"critical",
       "At the threshold",
       "Half of the grids can be crossed, whatever their size. The large clusters are fractals, "
       "and the cluster sizes follow a power law.",
       {{"p", lattice::kPercolationThreshold}, {"size", 256}, {"samples", 200}},
       40},
      {"below",
       "Islands",
       "Half of the sites are occupied, yet no large grid is crossed. Clusters above a certain "
       "size are very rare.",
       {{"p", 0.5}, {"samples", 400}},
       40},
      {"small",
       "Too small to tell",
       "Well below the threshold, a 10 × 10 grid is still crossed about one time in six. A sharp "
       "transition belongs to large systems.",
       {{"p", 0.5}, {"size", 10}}},
      {"corners",
       "Cutting corners (wrong)",
       "With diagonal steps allowed, the curves sharpen just as convincingly, but at the wrong p.",
       {{"p", 0.45}, {"neighbours", "corners"}, {"samples", 300}},
       30},
  };
}

}  // namespace
}  // namespace converge::percolation

namespace converge {

LabDeclaration percolationLab() {
  return {.id = "percolation",
          .title = "Percolation",
          .summary =
              "Fill a grid at random, and at one sharp density a path opens from top to "
              "bottom.",
          .parameters = percolation::parameters(),
          .presets = percolation::presets(),
          .lengthKey = "samples",
          .start = percolation::start};
}

}  // namespace converge
