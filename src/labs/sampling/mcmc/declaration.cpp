#include <utility>

#include "lab/data_parameters.h"
#include "labs/sampling/mcmc/mcmc_lab.h"

namespace converge {
namespace {

constexpr int kLength = 20'000;
constexpr double kColdest = 0.05;
constexpr double kHottest = 50;

Option targetOption(std::string id, std::string label, Values implies = {}) {
  implies.insert({{"length", kLength}, {"variable", "first"}});
  return {std::move(id), std::move(label), std::move(implies)};
}

Parameter columnParameter(std::string key, std::string label, std::string help, Role role) {
  return {.key = std::move(key),
          .label = std::move(label),
          .help = std::move(help),
          .type = ParameterType::Column,
          .initial = "",
          .shownWhen = {{kDatasetKey, {kOwnData}}},
          .role = role};
}

std::vector<Parameter> targetParameters() {
  return {
      {.key = "target",
       .label = "Target",
       .help = "The distribution to draw from, given by its energy E.",
       .type = ParameterType::Choice,
       .initial = "mixture",
       // At T = 1 the upper well holds one draw in a thousand, and takes long to weigh.
       .options = {targetOption("double-well", "Double well", {{"length", 100'000}}),
                   targetOption("gaussian", "Correlated Gaussian"),
                   targetOption("banana", "Banana", {{"length", 100'000}}),
                   targetOption("mixture", "Mixture of three"), targetOption("funnel", "Funnel"),
                   targetOption("line", "Line through data",
                                {{"temperature", 1}, {"variable", "second"}}),
                   targetOption("formula", "Your formula", {{"length", 100'000}})}},
      {.key = "formula",
       .label = "Energy",
       .symbol = "E",
       .help = "Minus the logarithm of a density, in up to 12 variables. They are taken in "
               "alphabetical order, unless you list them: E(y, x) = …",
       .type = ParameterType::Formula,
       .initial = "(x^2 + y^2 - 4)^2/2 + x/2",
       .shownWhen = {{"target", {"formula"}}}},
      {.key = "correlation",
       .label = "Correlation",
       .symbol = "r",
       .help = "Near ±1 the Gaussian is a thin ridge, which a random walk explores slowly.",
       .initial = 0.9,
       .min = -0.999,
       .max = 0.999,
       .shownWhen = {{"target", {"gaussian"}}}},
      datasetParameter({{"simulated", "Simulated line"}}, {{"target", {"line"}}}),
      columnParameter("x", "x", "The column along the horizontal axis, taken as exact.", Role::X),
      columnParameter("y", "y", "The measured column.", Role::Y),
      columnParameter("sigma", "Error bars of y",
                      "One standard deviation of each y, taken as absolute. A column with a name "
                      "such as sigma, error or dy is used unless you choose another.",
                      Role::ErrorBar),
      {.key = "error_bars",
       .label = "Use the error bars",
       .help = "Without them, the noise level is inferred from the scatter of the points.",
       .type = ParameterType::Boolean,
       .initial = true,
       .placement = Placement::More,
       .shownWhen = {{"target", {"line"}}}},
      excludeParameter(),
  };
}

std::vector<Parameter> samplerParameters() {
  return {
      {.key = "sampler",
       .label = "Sampler",
       .help = "How a chain proposes its next place.",
       .type = ParameterType::Choice,
       .initial = "metropolis",
       .options = {{"metropolis", "Metropolis", {{"step_size", 2}}},
                   {"mala", "Langevin (MALA)", {{"step_size", 0.4}}},
                   {"hmc", "Hamiltonian (HMC)", {{"step_size", 0.15}}},
                   {"tempering", "Parallel tempering", {{"step_size", 1}}}}},
      {.key = "temperature",
       .label = "Temperature",
       .symbol = "T",
       .help = "The chains draw from exp(−E/T). On a change they go on from where they are, and "
               "the statistics start again.",
       .initial = 1,
       .min = kColdest,
       .max = kHottest,
       .logFrom = kColdest,
       .effect = Effect::Live},
      {.key = "step_size",
       .label = "Step size",
       .symbol = "h",
       .help = "The deviation of a proposal, or HMC's leapfrog step. For a line it is in standard "
               "errors of the fit. A change starts the statistics again.",
       .initial = 2,
       .min = 0,
       .max = 1000,
       .logFrom = 0.001,
       .effect = Effect::Live},
      {.key = "leapfrog_steps",
       .label = "Leapfrog steps",
       .symbol = "L",
       .help = "Each trajectory takes from half this many steps to all of them, at random.",
       .type = ParameterType::Integer,
       .initial = 16,
       .min = 1,
       .max = 100,
       .shownWhen = {{"sampler", {"hmc"}}}},
      {.key = "chains",
       .label = "Chains",
       .help = "Independent chains, started far apart. R-hat compares them.",
       .type = ParameterType::Integer,
       .initial = 4,
       .min = 1,
       .max = 32},
      {.key = "rungs",
       .label = "Rungs",
       .help = "Each chain has a copy at this many temperatures, in equal ratios from T upwards.",
       .type = ParameterType::Integer,
       .initial = 5,
       .min = 2,
       .max = 12,
       .placement = Placement::More,
       .shownWhen = {{"sampler", {"tempering"}}}},
      {.key = "hottest",
       .label = "Top rung",
       .help = "The temperature of the hottest copy. It should be enough to cross every barrier.",
       .initial = 16,
       .min = 1,
       .max = 2 * kHottest,
       .logFrom = 1,
       .effect = Effect::Live,
       .placement = Placement::More,
       .shownWhen = {{"sampler", {"tempering"}}}},
  };
}

std::vector<Parameter> runParameters() {
  return {
      {.key = "annealing",
       .label = "Anneal",
       .help = "Start hot, and cool to T during the burn-in. Only draws at T are counted.",
       .type = ParameterType::Boolean,
       .initial = false,
       .effect = Effect::Live},
      {.key = "anneal_from",
       .label = "Anneal from",
       .help = "The temperature at the start. It falls by equal ratios, and reaches T four fifths "
               "of the way through the burn-in.",
       .initial = 16,
       .min = 1,
       .max = 2 * kHottest,
       .logFrom = 1,
       .effect = Effect::Live,
       .shownWhen = {{"annealing", {true}}}},
      {.key = "length",
       .label = "Length",
       .help = "The steps of each chain, burn-in included, from the last change of temperature or "
               "step size. Raising it lets a run go on.",
       .unit = "steps",
       .type = ParameterType::Integer,
       .initial = kLength,
       .min = 10,
       .max = 1e7,
       .logFrom = 10,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "burn_in",
       .label = "Burn-in",
       .help = "The first steps, which still remember the start, and are not counted.",
       .unit = "steps",
       .type = ParameterType::Integer,
       .initial = 500,
       .min = 0,
       .max = 1e6,
       .logFrom = 1,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "variable",
       .label = "Variable traced",
       .help = "The row of the summary whose traces, error bars and autocorrelation are drawn.",
       .type = ParameterType::Choice,
       .initial = "first",
       .options = {{"first", "First"}, {"second", "Second"}},
       .effect = Effect::View,
       .placement = Placement::More,
       .shownWhen = {{"target", {"gaussian", "banana", "mixture", "funnel", "line", "formula"}}}},
      {.key = "list_draws",
       .label = "List the draws",
       .help = "Adds a table of the draws after the burn-in, to save and study elsewhere. Beyond "
               "80,000 they are evenly thinned.",
       .type = ParameterType::Boolean,
       .initial = false,
       .effect = Effect::View,
       .placement = Placement::More},
  };
}

std::vector<Preset> presets() {
  return {
      {"three-modes", "Three modes",
       "Four chains hop between three modes until their histograms match the exact curves. Lower "
       "the temperature and the hops grow rare."},
      {"step-by-step",
       "One proposal at a time",
       "A step downhill is always taken, and a step uphill only sometimes. After a rejection the "
       "chain counts the same place again. Raise the speed to see the histograms fill.",
       {{"target", "gaussian"},
        {"correlation", 0.7},
        {"step_size", 1.2},
        {"chains", 2},
        {"burn_in", 10}},
       2},
      {"double-well",
       "Double well",
       "At T = 4 the chains cross the barrier freely. Successive draws are alike, so the naive "
       "error bars are several times too small.",
       {{"target", "double-well"}, {"temperature", 4}, {"length", kLength}}},
      {"trapped",
       "Trapped in a well",
       "With short steps at T = 0.4, each chain stays in the well where it started. Each looks "
       "settled and has a tiny error bar; only a comparison, such as R-hat, gives them away.",
       {{"target", "double-well"}, {"temperature", 0.4}, {"step_size", 0.3}, {"length", kLength}}},
      {"tempering",
       "Tempering to the rescue",
       "The same cold and the same short steps, but hotter copies cross the barrier and hand their "
       "places down.",
       {{"target", "double-well"},
        {"sampler", "tempering"},
        {"temperature", 0.4},
        {"step_size", 0.3},
        {"length", kLength}}},
      {"annealing",
       "Annealing",
       "The chains start hot and cool slowly, so all of them freeze into the deeper well.",
       {{"target", "double-well"},
        {"temperature", 0.3},
        {"step_size", 0.3},
        {"annealing", true},
        {"burn_in", 10'000},
        {"length", kLength}}},
      {"hamiltonian",
       "Gliding round a banana",
       "HMC follows the curve of the valley, and one proposal can cross the whole target. Pause "
       "and step to see the trajectories.",
       {{"target", "banana"}, {"sampler", "hmc"}, {"leapfrog_steps", 24}, {"length", 5000}}},
      {"funnel",
       "The funnel's neck",
       "No one step size suits both the mouth and the neck. Trajectories diverge, and the left "
       "tail of v is missing from the histogram.",
       {{"target", "funnel"}, {"sampler", "hmc"}, {"step_size", 0.4}}},
      {"formula",
       "Your own energy",
       "A tilted ring, typed as a formula. Type another: the lab finds where its probability lies, "
       "and works out the exact curves.",
       {{"target", "formula"}}},
      {"line",
       "A line through data",
       "Each draw is a line that the simulated data allows. Their spread is the uncertainty of the "
       "fit. Drop a file of your own on the page.",
       {{"target", "line"}}},
  };
}

}  // namespace

LabDeclaration mcmcLab() {
  auto parameters = targetParameters();
  for (const auto& group : {samplerParameters(), runParameters()}) {
    parameters.insert(parameters.end(), group.begin(), group.end());
  }
  return {
      .id = "mcmc",
      .title = "Markov chain Monte Carlo",
      .summary = "Random walkers map out a distribution, and diagnostics say when to believe them.",
      .parameters = std::move(parameters),
      .presets = presets(),
      .forOwnData = {{"target", "line"}},
      .lengthKey = "length",
      .start = mcmc::start};
}

}  // namespace converge
