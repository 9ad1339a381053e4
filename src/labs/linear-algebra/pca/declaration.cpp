#include "lab/data_parameters.h"
#include "labs/linear-algebra/pca/pca_lab.h"

namespace converge {
namespace {

Parameter datasets() {
  const auto option = [](const char* id, const char* label, int components, bool standardise) {
    return Option{id, label, {{"components", components}, {"standardize", standardise}}};
  };
  return datasetParameter({option("iris", "Iris flowers", 2, false),
                           option("penguins", "Penguins", 2, true),
                           option("digits", "Handwritten digits", 11, false),
                           option("genotypes", "Simulated genotypes", 2, false),
                           option("cloud", "Simulated cloud", 2, false),
                           option("many-points", "Simulated spiral", 2, false)});
}

std::vector<Parameter> parameters() {
  return {
      datasets(),
      {.key = "variance_ratio",
       .label = "Roundness",
       .symbol = "λ₂/λ₁",
       .help = "The cloud's variance across, as a share of its variance along. At 1 it is round, "
               "and no direction comes first.",
       .initial = 0.6,
       .min = 0.01,
       .max = 1,
       .shownWhen = {{kDatasetKey, {"cloud"}}}},
      {.key = "components",
       .label = "Components",
       .symbol = "k",
       .help = "How many axes to find and keep. The spectrum lists all the variances regardless.",
       .type = ParameterType::Integer,
       .initial = 2,
       .min = 1,
       .max = 4096,
       .logFrom = 1,
       .effect = Effect::Live},
      {.key = "standardize",
       .label = "Standardise",
       .help = "Divide each column by its standard deviation, so that units do not matter. The "
               "columns are always centred.",
       .type = ParameterType::Boolean,
       .initial = false},
      {.key = "view",
       .label = "View",
       .help = "The scores on two axes, or on three in a space that you can rotate.",
       .type = ParameterType::Choice,
       .initial = "plane",
       .options = {{"plane", "2-D"}, {"space", "3-D"}},
       .effect = Effect::Live},
      {.key = "method",
       .label = "Method",
       .help = "Subspace iteration is the power method on k axes, and is slow where two variances "
               "are close. Inverse iteration is not. Automatic takes the first unless it would "
               "take long.",
       .type = ParameterType::Choice,
       .initial = "automatic",
       .options = {{"automatic", "Automatic"},
                   {"subspace", "Subspace (power) iteration"},
                   {"inverse", "Inverse iteration"}},
       .effect = Effect::Live},
      {.key = "columns",
       .label = "Columns",
       .help = "The measurements to analyse. Unless you choose, every column of numbers except "
               "labels and row counters.",
       .type = ParameterType::Columns,
       .initial = Names{},
       .placement = Placement::More,
       .role = Role::Features},
      {.key = "label",
       .label = "Colour by",
       .help = "The column that colours the points. It has no part in finding the axes, unless it "
               "is also chosen under Columns.",
       .type = ParameterType::Column,
       .initial = "",
       .placement = Placement::More,
       .role = Role::Label},
      {.key = "tolerance",
       .label = "Tolerance",
       .symbol = "ε",
       .help = "The run has converged when tan θ is below this for every axis.",
       .initial = 1e-9,
       .min = 1e-12,
       .max = 1e-2,
       .logFrom = 1e-12,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "max_steps",
       .label = "Step limit",
       .help = "The run stops here even if it has not converged.",
       .type = ParameterType::Integer,
       .initial = 5000,
       .min = 1,
       .max = pca::kMostSteps,
       .logFrom = 1,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "point",
       .label = "New sample",
       .help = "For pictures, the scores of the generated sample, in standard deviations.",
       .type = ParameterType::Point,
       .initial = Numbers{1.5, 0.5},
       .min = -pca::kFarthestPoint,
       .max = pca::kFarthestPoint,
       .effect = Effect::View,
       .placement = Placement::Hidden},
      excludeParameter(),
  };
}

std::vector<Preset> presets() {
  return {
      {"iris", "Iris flowers",
       "Four measurements of 150 flowers. Two random axes turn towards the greatest variance, and "
       "the species come apart, though PCA is never told of them."},
      {"cloud",
       "Turning axes",
       "A simulated cloud in two columns, where you can see everything. Make it rounder, and the "
       "axes take longer to find their places.",
       {{kDatasetKey, "cloud"}, {"variance_ratio", 0.7}, {"tolerance", 1e-5}}},
      {"digits",
       "Handwritten digits",
       "Each axis is itself a picture. Drag the ring to write a digit that nobody wrote, and "
       "change k to see how many components a digit needs.",
       {{kDatasetKey, "digits"}}},
      {"genotypes",
       "Genes redraw the map",
       "500 simulated people and 1,500 genetic markers, with no word of where anyone lives. The "
       "first two components bring back the coast, the bay and the island.",
       {{kDatasetKey, "genotypes"}}},
      {"penguins",
       "Penguins in 3-D",
       "Millimetres and grams, standardised so that each measurement has an equal say. Drag to "
       "rotate the three components.",
       {{kDatasetKey, "penguins"}, {"components", 3}, {"view", "space"}}},
      {"wrong-units",
       "When units decide",
       "The same penguins, not standardised. Grams are bigger numbers than millimetres, so PC1 is "
       "body mass and nothing else. Switch on Standardise.",
       {{kDatasetKey, "penguins"}, {"standardize", false}}},
      {"tiny-gap",
       "A tiny gap",
       "In a cloud this round, a step removes only half a per cent of the error, and 300 steps "
       "are far too few. Try inverse iteration.",
       {{kDatasetKey, "cloud"},
        {"variance_ratio", 0.995},
        {"method", "subspace"},
        {"max_steps", 300}}},
      {"many-points",
       "60,000 points",
       "A simulated spiral lies askew in six dimensions. It comes into focus as the axes find its "
       "plane.",
       {{kDatasetKey, "many-points"}}},
  };
}

}  // namespace

LabDeclaration pcaDeclaration() {
  return {.id = "pca",
          .title = "Principal components",
          .summary = "Watch random axes turn into the directions along which the data varies most.",
          .parameters = parameters(),
          .presets = presets(),
          .lengthKey = "max_steps",
          .start = pca::start};
}

}  // namespace converge
