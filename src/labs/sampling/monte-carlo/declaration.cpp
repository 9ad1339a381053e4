#include "labs/sampling/monte-carlo/experiments.h"

namespace converge::monte_carlo {
namespace {

constexpr int kPiLength = 20'000;

std::vector<Parameter> parameters() {
  const Condition pi{"experiment", {"pi"}};
  const Condition ball{"experiment", {"ball"}};
  const Condition chain{"method", {"chain"}};
  const Values byChain{{"method", "chain"}};
  return {
      {.key = "experiment",
       .label = "Experiment",
       .help = "Measure a circle in its square, or a ball in its cube.",
       .type = ParameterType::Choice,
       .initial = "pi",
       .options = {{"pi", "Estimate π", {{"length", kPiLength}}},
                   {"ball", "The ball in d dimensions", {{"length", 1000}}}}},
      {.key = "method",
       .label = "Method",
       .help = "Draw each point afresh, or as a small step from the one before.",
       .type = ParameterType::Choice,
       .initial = "direct",
       .options = {{"direct", "Direct sampling"}, {"chain", "Markov chain"}},
       .shownWhen = {pi}},
      {.key = "proposal",
       .label = "Proposal",
       .help = "The shape of a step. Each is symmetric, so each gives the same answer.",
       .type = ParameterType::Choice,
       .initial = "square",
       .options = {{"circle", "Length δ, any direction", byChain},
                   {"square", "Within a square"},
                   {"rectangle", "Within a rectangle", byChain}},
       .shownWhen = {chain}},
      {.key = "boundary",
       .label = "At the boundary",
       .help = "What happens when a step would leave the square: count the old place again, "
               "leave and count nothing until the walk returns, or propose another step.",
       .type = ParameterType::Choice,
       .initial = "stay",
       .options = {{"stay", "Stay put"},
                   {"discard", "Leave, and discard", byChain},
                   {"redraw", "Redraw (wrong)", byChain}},
       .shownWhen = {chain}},
      {.key = "step_size",
       .label = "Step size",
       .symbol = "δ",
       .help = "How far a step can reach. The square has the side 2.",
       .initial = 0.3,
       .min = 0.01,
       .max = 1,
       .logFrom = 0.01,
       .shownWhen = {chain}},
      {.key = "step_height",
       .label = "Step size along y",
       .symbol = "δ₂",
       .help = "Half the height of the rectangle.",
       .initial = 0.8,
       .min = 0.01,
       .max = 1,
       .logFrom = 0.01,
       .shownWhen = {{"proposal", {"rectangle"}}}},
      {.key = "error_bars",
       .label = "Error bars",
       .help = "From the scatter between independent chains, or as if all points were independent.",
       .type = ParameterType::Choice,
       .initial = "chains",
       .options = {{"chains", "From many chains"}, {"naive", "Naive (wrong)", byChain}},
       .shownWhen = {chain}},
      {.key = "dimension",
       .label = "Dimension",
       .symbol = "d",
       .help = "Every dimension up to this one is sampled, by rejection and by chains.",
       .type = ParameterType::Integer,
       .initial = 20,
       .min = 2,
       .max = 100,
       .shownWhen = {ball}},
      {.key = "shell",
       .label = "Thickness of the shell",
       .symbol = "ε",
       .help = "The shell is the part of the unit ball within this distance of its surface.",
       .initial = 0.05,
       .min = 0.001,
       .max = 0.5,
       .logFrom = 0.001,
       .shownWhen = {ball}},
      {.key = "length",
       .label = "Steps",
       .symbol = "n",
       .help = "The length of each run. In the ball, a step proposes to move every coordinate.",
       .type = ParameterType::Integer,
       .initial = kPiLength,
       .min = 100,
       .max = 1e7,
       .logFrom = 100},
      {.key = "chains",
       .label = "Independent runs",
       .symbol = "M",
       .help = "So many runs or chains go side by side. Their scatter shows the true error.",
       .type = ParameterType::Integer,
       .initial = 32,
       .min = 16,
       .max = 200,
       .placement = Placement::More},
  };
}

std::vector<Preset> presets() {
  return {
      {"direct", "π from random points",
       "The circle catches π/4 of the points. Each further digit costs a hundred times as many."},
      {"chain",
       "π from a Markov chain",
       "A walker that stays put at the wall covers the square evenly. Its error falls as 1/√n "
       "too, but from higher up.",
       {{"method", "chain"}}},
      {"redraw",
       "Redrawing at the wall (wrong)",
       "Trying again until a step fits looks harmless. It thins out the edges, and π comes out "
       "too large however long the run.",
       {{"method", "chain"}, {"boundary", "redraw"}}},
      {"discard",
       "Wandering off",
       "Walkers that may leave the square seldom come back, and almost every step is wasted.",
       {{"method", "chain"}, {"boundary", "discard"}}},
      {"naive",
       "Naive error bars (wrong)",
       "Small steps give points that resemble each other. Bars that take them as independent "
       "miss π most of the time.",
       {{"method", "chain"}, {"step_size", 0.15}, {"error_bars", "naive"}}},
      {"ball",
       "The curse of dimension",
       "Rejection runs out of hits near 15 dimensions. The chains carry on.",
       {{"experiment", "ball"}}},
      {"hundred",
       "A hundred dimensions",
       "The ball fills 10⁻⁷⁰ of its cube and is nearly all skin, and any two directions are "
       "almost at right angles.",
       {{"experiment", "ball"}, {"dimension", 100}, {"length", 150}}},
  };
}

}  // namespace
}  // namespace converge::monte_carlo

namespace converge {

LabDeclaration monteCarloLab() {
  return {.id = "monte-carlo",
          .title = "Monte Carlo integration",
          .summary =
              "Random points measure π, and a Markov chain measures a ball in 100 "
              "dimensions, where no random point would ever hit it.",
          .parameters = monte_carlo::parameters(),
          .presets = monte_carlo::presets(),
          .lengthKey = "length",
          .start = [](const Inputs& inputs) {
            return inputs.settings.text("experiment") == "pi" ? monte_carlo::startPi(inputs)
                                                              : monte_carlo::startBall(inputs);
          }};
}

}  // namespace converge
