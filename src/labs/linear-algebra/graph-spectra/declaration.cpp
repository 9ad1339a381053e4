#include <utility>

#include "lab/data_parameters.h"
#include "labs/linear-algebra/graph-spectra/topics.h"

namespace converge {
namespace spectra {
namespace {

using Parameters = std::vector<Parameter>;

Parameter choice(const char* key, const char* label, const char* help, Effect effect,
                 std::vector<Option> options) {
  const auto first = options.front().id;
  return {.key = key,
          .label = label,
          .help = help,
          .type = ParameterType::Choice,
          .initial = first,
          .options = std::move(options),
          .effect = effect};
}

// A whole number from 1, on a logarithmic slider.
Parameter count(const char* key, const char* label, const char* symbol, const char* help,
                int initial, double most, Effect effect) {
  return {.key = key,
          .label = label,
          .symbol = symbol,
          .help = help,
          .type = ParameterType::Integer,
          .initial = initial,
          .min = 1,
          .max = most,
          .logFrom = 1,
          .effect = effect};
}

Parameter toggle(const char* key, const char* label, const char* help) {
  return {
      .key = key, .label = label, .help = help, .type = ParameterType::Boolean, .initial = false};
}

Parameter nodeName(const char* key, const char* label, const char* help) {
  return {.key = key,
          .label = label,
          .help = help,
          .type = ParameterType::Text,
          .initial = "",
          .effect = Effect::Live,
          .tiedToData = true};
}

Parameter edgeList(const char* key, const char* label, Names initial) {
  return {
      .key = key,
      .label = label,
      .help = "With commas between them: 1-2 is an edge, 1-2-3 a path, and 4 a node on its own.",
      .type = ParameterType::Texts,
      .initial = std::move(initial)};
}

Parameter springConstant(const char* key, const char* label, const char* symbol, const char* unit,
                         const char* help) {
  return {.key = key,
          .label = label,
          .symbol = symbol,
          .help = help,
          .unit = unit,
          .initial = 1,
          .min = 0.1,
          .max = 10,
          .logFrom = 0.1,
          .effect = Effect::Live,
          .placement = Placement::More};
}

void add(Parameters& all, const Condition& condition, Parameters more) {
  for (auto& parameter : more) {
    parameter.shownWhen = {condition};
    all.push_back(std::move(parameter));
  }
}

void addGraphParameters(Parameters& all) {
  const Condition onGraph{"topic", {"matrices", "spectrum", "walks", "isomorphism", "springs"}};
  auto dataset = datasetParameter({{"typed", "Typed edges"},
                                   {"empty", "No edges yet"},
                                   {"ring", "Ring"},
                                   {"path", "Path"},
                                   {"star", "Star"},
                                   {"complete", "Complete"},
                                   {"two-sides", "Complete bipartite"},
                                   {"petersen", "Petersen"},
                                   {"rook", "Rook's moves, 4 × 4"},
                                   {"random", "Random (simulated)"},
                                   {"les-miserables", "Les Misérables"},
                                   {"us-flights", "US flights, 2008"}});
  dataset.label = "Graph";
  add(all, onGraph, {std::move(dataset)});
  add(all, {kDatasetKey, {"typed"}}, {edgeList("edges", "Edges", {"1-2-3-4-1", "1-5-2", "4-6"})});
  add(all, {kDatasetKey, {"empty", "ring", "path", "star", "complete", "two-sides", "random"}},
      {count("nodes", "Nodes", "n", "Of the whole graph, or of the first side of a bipartite one.",
             6, 200, Effect::Restart)});
  add(all, {kDatasetKey, {"two-sides"}},
      {count("second_side", "Nodes on the other side", "",
             "Each is joined to all of the first side.", 3, 200, Effect::Restart)});
  add(all, {kDatasetKey, {"random"}},
      {{.key = "chance",
        .label = "Chance of an edge",
        .symbol = "p",
        .help = "The same for every pair of nodes.",
        .initial = 0.4,
        .min = 0,
        .max = 1}});
  add(all, onGraph,
      {editsParameter(), placesParameter(),
       toggle("complement", "Take the complement",
              "Joins just those nodes that the graph leaves apart.")});
  auto columns = graphParameters({});
  std::erase_if(columns, [](const Parameter& column) {
    return column.role != Role::Source && column.role != Role::Target;
  });
  add(all, {kDatasetKey, {"les-miserables", "us-flights", kOwnData}}, std::move(columns));
  all.push_back(excludeParameter());
}

void addComparisonParameters(Parameters& all) {
  const Condition comparing{"topic", {"isomorphism"}};
  auto other = choice("other", "Second graph", "What the graph is compared with.", Effect::Restart,
                      {{"shuffled", "The same, shuffled"},
                       {"complement", "Its complement"},
                       {"typed", "Typed edges"},
                       {"shrikhande", "Shrikhande"}});
  for (auto& option : other.options)
    option.implies = {{kOtherKeys.edits, Names{}}, {kOtherKeys.places, Names{}}};
  add(all, comparing, {std::move(other)});
  add(all, {"other", {"typed"}}, {edgeList("other_edges", "Its edges", {"a-b-c-d-e", "c-f"})});
  auto edits = editsParameter();
  edits.key = kOtherKeys.edits;
  edits.label = "Edits to the second graph";
  auto places = placesParameter();
  places.key = kOtherKeys.places;
  add(all, comparing, {std::move(edits), std::move(places)});
}

void addSpringParameters(Parameters& all) {
  const Condition vibrating{"topic", {"springs"}};
  add(all, vibrating,
      {toggle("walls", "Tie loose ends to walls",
              "Gives a mass with fewer than two springs the missing ones, to fixed walls."),
       choice("start", "Start from",
              "The masses are let go at rest, the furthest 1 m from its place.", Effect::Live,
              {{"mode", "One mode"}, {"pluck", "One plucked mass"}}),
       springConstant("stiffness", "Stiffness", "k", "N/m", "Of every spring."),
       springConstant("mass", "Mass", "m", "kg", "Of every node."),
       {.key = "duration",
        .label = "Duration",
        .help = "How long the motion is followed.",
        .unit = "s",
        .initial = 60,
        .min = 1,
        .max = 1000,
        .logFrom = 1,
        .effect = Effect::Live,
        .placement = Placement::More}});
  add(all, {"start", {"pluck"}},
      {nodeName("plucked", "Plucked mass", "The name of the node that is pulled aside.")});
}

Parameters parameters() {
  Parameters all = {choice("topic", "Topic", "What to find out about a graph.", Effect::Restart,
                           {{"matrices", "Matrices and structure"},
                            {"spectrum", "Spectrum"},
                            {"walks", "Walks and powers"},
                            {"isomorphism", "Isomorphism"},
                            {"springs", "Masses on springs"},
                            {"arcsine", "The arcsine law"}})};
  addGraphParameters(all);
  add(all, {"topic", {"matrices"}},
      {choice("matrix", "Matrix", "The one that is drawn beside the graph.", Effect::View,
              {{"adjacency", "Adjacency A"},
               {"degree", "Degree D"},
               {"incidence", "Incidence B"},
               {"laplacian", "Laplacian L"}}),
       choice("highlight", "Highlight", "What is marked in the graph.", Effect::View,
              {{"triangles", "Triangles"},
               {"components", "Components"},
               {"sides", "Two sides, or an odd cycle"}})});
  add(all, {"topic", {"spectrum"}},
      {choice("spectrum_of", "Matrix", "The one whose eigenvalues are drawn.", Effect::Live,
              {{"adjacency", "Adjacency A"}, {"laplacian", "Laplacian L"}})});
  add(all, {"topic", {"walks"}},
      {count("length", "Length", "k", "The number of edges in a walk, and the power of A.", 12, 100,
             Effect::Live),
       nodeName("walk_from", "Walks from", "The name of the node where they start."),
       nodeName("walk_to", "Walks to", "The name of the node where they end.")});
  addComparisonParameters(all);
  addSpringParameters(all);
  auto mode =
      count("mode", "Mode", "j",
            "Counted from the top eigenvalue of A, or from the lowest of L and of the springs.", 2,
            kMostSubjectNodes, Effect::Live);
  mode.logFrom = 0;
  add(all, {"topic", {"spectrum", "springs"}}, {std::move(mode)});
  add(all, {"topic", {"arcsine"}},
      {choice("ends", "Masses are", "The law is the same either way.", Effect::Restart,
              {{"ring", "In a ring"}, {"walls", "Between walls"}}),
       count("masses", "Masses", "d", "The number to which the chain grows.", 600, 1000,
             Effect::Live)});
  return all;
}

std::vector<Preset> presets() {
  return {
      {"matrices", "Matrices",
       "Each edge puts two ones into the adjacency matrix, and each row adds up to a degree. Click "
       "two nodes, and watch it change."},
      {"laplacian",
       "Laplacian",
       "The incidence matrix B takes the difference along each edge. Choose the Laplacian to see "
       "BᵀB, which is D − A.",
       {{kDatasetKey, "ring"}, {"matrix", "incidence"}, {"highlight", "sides"}}},
      {"components",
       "Components",
       "The Laplacian has one zero eigenvalue for each of the three parts. Join two of them, and "
       "one zero goes.",
       {{"topic", "spectrum"},
        {"spectrum_of", "laplacian"},
        {"mode", 1},
        {"edges", Names{"1-2-3-1", "4-5-6-7-4", "8-9"}}}},
      {"bipartite",
       "Bipartite",
       "Changing the sign on one side turns an eigenvalue into its negative. Here they are ±√15, "
       "and six zeros.",
       {{"topic", "spectrum"}, {kDatasetKey, "two-sides"}, {"nodes", 5}, {"mode", 8}}},
      {"complement",
       "Complement",
       "The complement of a ring has the ring's eigenvectors. Apart from the top one, each "
       "eigenvalue λ becomes −1 − λ.",
       {{"topic", "spectrum"}, {kDatasetKey, "ring"}, {"nodes", 8}, {"complement", true}}},
      {"les-miserables",
       "Les Misérables",
       "The Laplacian's second eigenvector changes little along most edges, so it picks out groups "
       "that hang on by few.",
       {{"topic", "spectrum"}, {kDatasetKey, "les-miserables"}, {"spectrum_of", "laplacian"}}},
      {"walks",
       "Walks",
       "The entries of Aᵏ count walks of k edges, and the trace of A³ counts each triangle six "
       "times. The counts grow by the top eigenvalue.",
       {{"topic", "walks"}}},
      {"isomorphic",
       "In disguise",
       "A search pairs the nodes one by one, until the tangle turns out to be the Petersen graph.",
       {{"topic", "isomorphism"}, {kDatasetKey, "petersen"}}},
      {"same-degrees",
       "Same degrees",
       "Both trees have the degrees 3, 2, 2, 1, 1, 1, but they are not the same graph. Their "
       "spectra tell them apart.",
       {{"topic", "isomorphism"}, {"edges", Names{"1-2-3-4-5", "2-6"}}, {"other", "typed"}}},
      {"same-spectrum",
       "Same spectrum",
       "These two agree in their degrees, triangles and all their eigenvalues. Only the search "
       "shows that they differ.",
       {{"topic", "isomorphism"}, {kDatasetKey, "rook"}, {"other", "shrikhande"}}},
      {"springs",
       "Springs",
       "Let go from an eigenvector of the Laplacian, all the masses swing at one frequency. Higher "
       "modes swing faster.",
       {{"topic", "springs"}, {kDatasetKey, "ring"}, {"nodes", 12}, {"mode", 4}}},
      {"walls",
       "Plucked",
       "One displaced mass sets all five modes going. The motion looks irregular, yet it is a sum "
       "of five cosines.",
       {{"topic", "springs"},
        {kDatasetKey, "path"},
        {"nodes", 5},
        {"walls", true},
        {"start", "pluck"}}},
      {"arcsine",
       "Arcsine law",
       "As the ring grows, its eigenvalues fill the range from 0 to 4, and crowd at both ends.",
       {{"topic", "arcsine"}}}};
}

std::unique_ptr<Lab> start(const Inputs& inputs) {
  const auto& topic = inputs.settings.text("topic");
  if (topic == "arcsine") return startArcsine(inputs.settings);
  return startOnGraph(topic == "matrices"   ? startMatrices
                      : topic == "spectrum" ? startEigenvalues
                      : topic == "walks"    ? startWalks
                      : topic == "springs"  ? startSprings
                                            : startComparison,
                      inputs);
}

}  // namespace
}  // namespace spectra

LabDeclaration graphSpectraLab() {
  return {.id = "graph-spectra",
          .title = "Graphs and their spectra",
          .summary =
              "A graph is a matrix: its powers count walks, and its eigenvalues are the tones of "
              "masses on springs.",
          .parameters = spectra::parameters(),
          .presets = spectra::presets(),
          .forOwnData = {{"topic", "matrices"}},
          .start = spectra::start};
}

}  // namespace converge
