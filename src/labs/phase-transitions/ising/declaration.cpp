#include "labs/phase-transitions/ising/scene.h"

namespace converge::ising {
namespace {

std::vector<Parameter> parameters() {
  return {
      {.key = "temperature",
       .label = "Temperature",
       .symbol = "T",
       .help = "In units of the coupling between neighbours. The critical point is at 2.269. A "
               "change starts a new burn-in and new averages.",
       .initial = 2.2,
       .min = 0.05,
       .max = 1000,
       .effect = Effect::Live},
      {.key = "field",
       .label = "Field",
       .symbol = "h",
       .help = "A positive field favours spins that point up.",
       .initial = 0,
       .min = -5,
       .max = 5,
       .effect = Effect::Live},
      {.key = "size",
       .label = "Side",
       .symbol = "L",
       .help = "The lattice has L × L spins, and its opposite edges are joined.",
       .type = ParameterType::Integer,
       .initial = 128,
       .min = 2,
       .max = 1024,
       .logFrom = 2},
      {.key = "method",
       .label = "Method",
       .help = "Metropolis flips single spins, and Wolff whole clusters. The automatic method is "
               "Metropolis, helped by clusters wherever it would be slow.",
       .type = ParameterType::Choice,
       .initial = "auto",
       .options = {{"auto", "Automatic"},
                   {"metropolis", "Metropolis"},
                   {"wolff", "Wolff"},
                   {"random-site", "Metropolis at random sites"},
                   {"simultaneous", "All spins at once (wrong)"}},
       .effect = Effect::Live},
      {.key = "start",
       .label = "Start",
       .help = "The first state of the spins. Without a field, along means up.",
       .type = ParameterType::Choice,
       .initial = "aligned",
       .options = {{"aligned", "All along the field"},
                   {"random", "Random"},
                   {"opposed", "All against the field"}}},
      {.key = "sweeps",
       .label = "Sweeps",
       .help = "The length of the run, burn-in included, counted from the last change of "
               "temperature, field or method. A sweep is about one offer to flip for each spin.",
       .type = ParameterType::Integer,
       .initial = 2400,
       .min = 1,
       .max = 10'000'000,
       .logFrom = 100,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "burn_in",
       .label = "Burn-in",
       .help = "The sweeps that are left out of the averages while the lattice settles.",
       .type = ParameterType::Integer,
       .initial = 300,
       .min = 10,
       .max = 1'000'000,
       .logFrom = 10,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "scan",
       .label = "Scan small lattices",
       .help = "Run 32 × 32 lattices at twelve temperatures beside yours, for the curves.",
       .type = ParameterType::Boolean,
       .initial = true,
       .effect = Effect::Live,
       .placement = Placement::More},
  };
}

std::vector<Preset> presets() {
  return {
      {"order", "Order against heat",
       "Just below the critical point, one direction holds the lattice and islands of the other "
       "come and go. Raise the temperature, and follow your lattice along Onsager's curves."},
      {"critical",
       "The critical point",
       "There are islands within islands, of every size. Wolff's method flips them whole, and "
       "forgets its past in a few sweeps.",
       {{"temperature", 2.26918532}, {"method", "wolff"}, {"sweeps", 1000}, {"burn_in", 100}},
       80},
      {"slowing-down",
       "Critical slowing down",
       "At the same point Metropolis can only nibble at the edges of the islands. Thousands of "
       "sweeps are worth a handful of samples.",
       {{"temperature", 2.26918532}, {"method", "metropolis"}, {"size", 256}}},
      {"quench",
       "A sudden cooling",
       "Random spins are put in the cold. Domains form at once but merge ever more slowly, so the "
       "burn-in is far too short and the averages miss Onsager's.",
       {{"temperature", 1.5},
        {"method", "metropolis"},
        {"start", "random"},
        {"size", 512},
        {"sweeps", 1200}},
       80},
      {"nucleation",
       "Against the field",
       "The field points up and the spins down. They hold out until chance makes a droplet that "
       "is large enough to grow.",
       {{"temperature", 1.7},
        {"field", 0.095},
        {"method", "metropolis"},
        {"start", "opposed"},
        {"size", 256}}},
      {"simultaneous",
       "All at once (wrong)",
       "Each spin follows Metropolis's rule, but all move together. A chequered pattern of very "
       "high energy takes over.",
       {{"temperature", 2.5},
        {"method", "simultaneous"},
        {"size", 64},
        {"sweeps", 600},
        {"burn_in", 100}},
       50},
  };
}

}  // namespace
}  // namespace converge::ising

namespace converge {

LabDeclaration isingLab() {
  return {.id = "ising",
          .title = "The Ising model",
          .summary =
              "Spins that only know their neighbours agree across a whole lattice, below "
              "one sharp temperature.",
          .parameters = ising::parameters(),
          .presets = ising::presets(),
          .lengthKey = "sweeps",
          .start = ising::start};
}

}  // namespace converge
