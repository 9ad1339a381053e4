#include "lab/data_parameters.h"
#include "labs/learning/k-means/kmeans_lab.h"

namespace converge::kmeans {
namespace {

// Centres that were given belong to the settings that they were given with.
Values forgetCentres(const Value& /*value*/) { return {{"centres", Numbers{}}}; }

// Simulated data is for watching one plain start. Real data gets the best of many good ones.
Parameter datasets() {
  const auto option = [](const char* id, const char* label, int k, bool plain, bool standardise) {
    return Option{id,
                  label,
                  {{"k", k},
                   {"init", plain ? "random" : "plus-plus"},
                   {"starts", plain ? 1 : 0},
                   {"standardize", standardise}}};
  };
  auto parameter = datasetParameter({option("blobs", "Simulated blobs", 5, true, false),
                                     option("unequal", "Simulated unequal blobs", 3, false, false),
                                     option("rings", "Simulated core and ring", 2, false, false),
                                     option("iris", "Iris flowers", 3, false, false),
                                     option("penguins", "Penguins", 3, false, true),
                                     option("digits", "Handwritten digits", 10, false, false)});
  parameter.options.back().implies = {{"k", 3}, {"init", "plus-plus"}, {"starts", 0}};
  return parameter;
}

std::vector<Parameter> parameters() {
  return {
      datasets(),
      {.key = "k",
       .label = "Clusters",
       .symbol = "k",
       .help = "The number of centres. The elbow helps to choose it.",
       .type = ParameterType::Integer,
       .initial = 5,
       .min = 1,
       .max = 256,
       .logFrom = 1,
       .implies = forgetCentres},
      {.key = "init",
       .label = "Start",
       .help = "The first centres are rows of the data. k-means++ picks them one by one, and "
               "favours rows that are far from those it has.",
       .type = ParameterType::Choice,
       .initial = "random",
       .options = {{"random", "Random rows"}, {"plus-plus", "k-means++"}},
       .implies = forgetCentres},
      {.key = "starts",
       .label = "Best of (0: auto)",
       .help = "So many starts are tried beforehand, and the one that ends with the least inertia "
               "is shown. At 0 the lab decides: 30 for small data, down to 1 for the largest.",
       .type = ParameterType::Integer,
       .initial = 1,
       .min = 0,
       .max = 100,
       .logFrom = 1,
       .implies = forgetCentres},
      {.key = "standardize",
       .label = "Standardise",
       .help = "Divide each column by its standard deviation, so that units do not matter.",
       .type = ParameterType::Boolean,
       .initial = false},
      {.key = "relocate",
       .label = "Rescue empty clusters",
       .help = "Put a centre that has no points on the point that is farthest from its own centre.",
       .type = ParameterType::Boolean,
       .initial = true,
       .effect = Effect::Live},
      {.key = "columns",
       .label = "Columns",
       .help = "The measurements to cluster by. Unless you choose, every column of numbers except "
               "labels and row counters.",
       .type = ParameterType::Columns,
       .initial = Names{},
       .placement = Placement::More,
       .role = Role::Features,
       .implies = forgetCentres},
      {.key = "label",
       .label = "Compare with",
       .help = "A column of known classes. It has no part in finding the clusters.",
       .type = ParameterType::Column,
       .initial = "",
       .placement = Placement::More,
       .role = Role::Label,
       .implies = forgetCentres},
      {.key = "tolerance",
       .label = "Tolerance",
       .symbol = "ε",
       .help = "Stop once the centres' squared moves add up to less than ε times the columns' mean "
               "variance. At 0 the run goes on until no point changes sides.",
       .initial = 0,
       .min = 0,
       .max = 0.1,
       .logFrom = 1e-8,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "max_updates",
       .label = "Update limit",
       .help = "The run stops here even if it has not converged.",
       .type = ParameterType::Integer,
       .initial = 3000,
       .min = 1,
       .max = 100'000,
       .logFrom = 1,
       .effect = Effect::Live,
       .placement = Placement::More},
      {.key = "centres",
       .label = "Given centres",
       .help = "Where to start, in place of any other start: k centres one after another, each "
               "with a number for every column, in the data's units.",
       .type = ParameterType::Numbers,
       .initial = Numbers{},
       .min = -1e300,
       .max = 1e300,
       .effect = Effect::Live,
       .placement = Placement::Hidden,
       .tiedToData = true},
      excludeParameter(),
  };
}

std::vector<Preset> presets() {
  return {
      {"blobs", "Assign, update, repeat",
       "Each point joins its nearest centre, and each centre moves to the mean of its points. "
       "Drag a centre away and see whether it finds its way back."},
      {"local-optimum",
       "Stuck",
       "Two centres share one blob while another centre straddles two. No step can mend that, "
       "but you can: drag one of the pair across.",
       {{"centres", Numbers{3, 0, 1, 4, 2, -4, 2, -3, -3, -2}}}},
      {"plus-plus",
       "k-means++",
       "The centres are placed one by one, and a point's size shows its chance of being next. "
       "Little is left for the updates to do.",
       {{"init", "plus-plus"}}},
      {"empty-cluster",
       "An empty cluster",
       "One centre starts too far out to win a point, so it has no mean to move to. Switch on "
       "the rescue.",
       {{"relocate", false}, {"centres", Numbers{1, 3, -4, 2, 4, -2, -1, 2, 7, -5}}}},
      {"rings",
       "The wrong shape",
       "Cells have straight borders, so not even the best of many starts can part a ring from its "
       "core.",
       {{kDatasetKey, "rings"}}},
      {"iris",
       "Iris flowers",
       "With four measurements and no word of the species, k-means finds one exactly and confuses "
       "the other two at their border.",
       {{kDatasetKey, "iris"}}},
      {"digits",
       "Handwritten digits",
       "Each centre starts as one person's digit and blurs into the average of its cluster. Most "
       "clusters are one digit; see which get mixed.",
       {{kDatasetKey, "digits"}}},
  };
}

}  // namespace
}  // namespace converge::kmeans

namespace converge {

LabDeclaration kMeansDeclaration() {
  return {.id = "k-means",
          .title = "k-means clustering",
          .summary =
              "Points join their nearest centre, centres move to their points, and clusters "
              "appear.",
          .parameters = kmeans::parameters(),
          .presets = kmeans::presets(),
          .start = kmeans::start};
}

}  // namespace converge
