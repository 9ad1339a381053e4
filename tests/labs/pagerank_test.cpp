#include <map>

#include "labs/catalogue.h"
#include "support/lab_testing.h"

namespace converge {
namespace {

using ::testing::Contains;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;

const LabDeclaration& pageRank() { return findLab("pagerank"); }

std::map<std::string, double> scoresOf(const Run& run) {
  const auto scores = tableColumn(run, "ranking", "score");
  std::map<std::string, double> byName;
  for (const auto& name : tableColumn<Names>(run, "ranking", "node")) {
    byName.emplace(name, scores[byName.size()]);
  }
  return byName;
}

Figure figureOf(const Run& run, const std::string& id) {
  for (auto& figure : run.lab().figures()) {
    if (figure.id == id) return figure;
  }
  throw std::logic_error("No figure " + id);
}

Network networkOf(const Run& run) {
  return std::get<Network>(figureOf(run, "graph").layers[0].mark);
}

double indexOf(const Run& run, const std::string& name) {
  const auto names = networkOf(run).names;
  return static_cast<double>(std::ranges::find(names, name) - names.begin());
}

std::map<std::string, std::pair<double, double>> placesOf(const Run& run) {
  const auto network = networkOf(run);
  std::map<std::string, std::pair<double, double>> places;
  for (std::size_t i = 0; i < network.names.size(); ++i) {
    places[network.names[i]] = {network.x[i], network.y[i]};
  }
  return places;
}

bool change(Run& run, const Values& changes) {
  const bool restarted = run.change(run.inputs().settings.with(changes));
  run.advance(0);
  return restarted;
}

bool act(Run& run, const char* gesture, Numbers arguments) {
  return change(run, run.lab().act({gesture, std::move(arguments)}));
}

SharedTable linksOf(const Names& from, const Names& to) {
  return tableOf({textColumn("source", from), textColumn("target", to)});
}

TEST(PageRankLab, TakesOneStepOfTheGoogleMatrix) {
  auto run = startRun(pageRank());
  run.advance(1);
  EXPECT_NEAR(scoresOf(run)["1"], 0.03 + 0.85 * 0.2 * (0.2 + 1.0 / 3 + 1 + 0.5), 1e-15);
  EXPECT_NEAR(scoresOf(run)["2"], 0.03 + 0.85 * 0.2 * 0.2, 1e-15);
}

TEST(PageRankLab, GoesOnAfterALiveChangeWithTheBoundAnchoredAfresh) {
  auto run = finishRun(pageRank());
  const auto before = static_cast<double>(run.step());
  EXPECT_FALSE(change(run, {{"epsilon", 0.5}}));
  EXPECT_EQ(metric(run, "surfer_moves"), 0);
  run.advance(1);
  const double first = metric(run, "residual");
  run.advance(2);
  const auto bound = std::get<Line>(figureOf(run, "residual").layers[1].mark);
  EXPECT_EQ(bound.x.back(), before + 3);
  EXPECT_DOUBLE_EQ(bound.y.back(), first / 4);
  run.advance(1000);
  EXPECT_EQ(run.status(), Status::Converged);
  EXPECT_THAT(tableColumn(run, "ranking", "score"),
              Pointwise(DoubleNear(2e-10), tableColumn(finishRun(pageRank(), {{"epsilon", 0.5}}),
                                                       "ranking", "score")));
}

TEST(PageRankLab, GoesOnForATighterToleranceOrMoreSteps) {
  auto run = finishRun(pageRank(), {{"tolerance", 1e-3}});
  change(run, {{"tolerance", 1e-12}, {"max_steps", 20}});
  run.advance(1000);
  EXPECT_EQ(run.step(), 20);
  EXPECT_EQ(run.status(), Status::Finished);
  EXPECT_THAT(noticeCodes(run), Contains("not-converged"));
  change(run, {{"max_steps", 1000}});
  run.advance(1000);
  EXPECT_LE(metric(run, "error_bound"), 1e-12);
}

TEST(PageRankLab, SurferStrollsAtFirstAndMakesAllItsMovesHoweverShortTheRun) {
  auto early = startRun(pageRank());
  early.advance(8);
  EXPECT_EQ(metric(early, "surfer_moves"), 8);
  auto run = finishRun(pageRank(), {{"epsilon", 1}});
  EXPECT_EQ(run.step(), 1);
  EXPECT_EQ(metric(run, "surfer_moves"), 1e6);
  double error = 0;
  for (const double share : tableColumn(run, "ranking", "visits")) {
    EXPECT_NEAR(share, 0.2, 4 * std::sqrt(0.2 * 0.8 / 1e6));
    error += std::abs(share - 0.2);
  }
  EXPECT_NEAR(metric(run, "surfer_error"), error, 1e-12);
}

TEST(PageRankLab, ExplainsATrapAndIsFreedByJumps) {
  auto run = finishRun(pageRank(), {{"epsilon", 0}, {"edits", Names{"remove 4 -> 1"}}});
  EXPECT_EQ(run.status(), Status::Finished);
  EXPECT_THAT(noticeCodes(run), ElementsAre("trap", "periodic"));
  EXPECT_NEAR(scoresOf(run)["4"] + scoresOf(run)["5"], 1, 1e-12);
  EXPECT_NEAR(metric(run, "rate"), 1, 1e-6);
  EXPECT_FALSE(change(run, {{"epsilon", 0.1}}));
  run.advance(1000);
  EXPECT_EQ(run.status(), Status::Converged);
  EXPECT_NEAR(metric(run, "rate"), 0.9, 1e-4);
}

TEST(PageRankLab, WarnsThatTwoTrapsLeaveTheAnswerOpen) {
  auto run = finishRun(pageRank(), {{"epsilon", 0}}, linksOf({"a", "b", "c"}, {"b", "b", "c"}));
  EXPECT_THAT(noticeCodes(run), Contains("not-unique"));
  EXPECT_EQ(metric(run, "traps"), 2);
  EXPECT_NEAR(scoresOf(run)["b"], 2.0 / 3, 1e-15);
}

TEST(PageRankLab, GesturesBecomeEditsAndMoveNoOtherNode) {
  auto run = startRun(pageRank());
  auto places = placesOf(run);
  act(run, network_action::kAddNode, {0.25, -0.5});
  act(run, network_action::kToggleLink, {indexOf(run, "1"), indexOf(run, "6")});
  act(run, network_action::kToggleLink, {indexOf(run, "5"), indexOf(run, "4")});
  act(run, network_action::kRemoveNode, {indexOf(run, "2")});
  EXPECT_FALSE(act(run, network_action::kMoveNode, {indexOf(run, "3"), 0.5, 0.75}));
  EXPECT_THAT(run.inputs().settings.names("edits"),
              ElementsAre("add 6", "add 1 -> 6", "remove 5 -> 4", "remove 2"));
  places.erase("2");
  places["6"] = {0.25, -0.5};
  places["3"] = {0.5, 0.75};
  EXPECT_EQ(placesOf(run), places);

  run.advance(1000);
  const auto typedOut = linksOf({"3", "4", "4", "1"}, {"1", "1", "5", "6"});
  for (const auto& [name, score] : scoresOf(finishRun(pageRank(), {}, typedOut))) {
    EXPECT_NEAR(scoresOf(run)[name], score, 2e-10);
  }
  EXPECT_THAT([&] { act(run, network_action::kRemoveNode, {9}); }, refusesWith("no longer"));
}

TEST(PageRankLab, AppliesTypedEditsInOrder) {
  const auto linksAfter = [](const Names& edits, bool directed = true) {
    return metric(startRun(pageRank(), {{"edits", edits}, {"directed", directed}}), "links");
  };
  EXPECT_EQ(linksAfter({"1→2", "add 1->2", "add 2 -> 1"}), 8);
  EXPECT_EQ(linksAfter({"remove 2 -> 1", "add 2 -> 1"}), 7);
  EXPECT_EQ(linksAfter({"add 1 -> 4", "remove 4", "add 4"}), 3);
  EXPECT_EQ(linksAfter({"remove 5 -> 4", "remove 1 -> 2"}, false), 4);
  EXPECT_THAT(noticeCodes(startRun(pageRank(), {{"edits", Names{"remove 1 -> 2"}}})),
              ElementsAre("no-such-link"));
  EXPECT_THAT([&] { linksAfter({"remove 9"}); }, refusesWith("no node “9”"));
  EXPECT_THAT([&] { linksAfter({"1 2"}); }, refusesWith("cannot be read"));
  EXPECT_THAT([&] { linksAfter({"add 1 ->"}); }, refusesWith("cannot be read"));
}

TEST(PageRankLab, EditsNodesWithAwkwardNames) {
  auto run = startRun(pageRank(), {}, linksOf({"a -> b", "c at 1"}, {"c at 1", "remove d"}));
  act(run, network_action::kToggleLink, {0, 2});
  act(run, network_action::kMoveNode, {1, 0.5, 0.5});
  EXPECT_EQ(metric(run, "nodes"), 3);
  EXPECT_EQ(metric(run, "links"), 3);
  EXPECT_EQ(placesOf(run)["c at 1"], std::pair(0.5, 0.5));
  act(run, network_action::kRemoveNode, {0});
  act(run, network_action::kRemoveNode, {0});
  EXPECT_THAT(networkOf(run).names, ElementsAre("remove d"));
  EXPECT_THAT([&] { act(run, network_action::kRemoveNode, {0}); }, refusesWith("at least one"));
}

TEST(PageRankLab, GivesAnAddedLinkTheMeanWeight) {
  const auto table = tableOf(
      {textColumn("from", {"a", "b"}), textColumn("to", {"b", "a"}), numberColumn("w", {10, 50})});
  auto run =
      startRun(pageRank(), {{"weight", "w"}, {"epsilon", 0}, {"edits", Names{"a -> a"}}}, table);
  run.advance(1);
  EXPECT_DOUBLE_EQ(scoresOf(run)["b"], 0.5 * 10 / 40);
}

TEST(PageRankLab, TakesANumberAndItsTextForOneNode) {
  const auto namesWith = [](double last) {
    const auto table = tableOf({numberColumn("from", {7, -1, 7, last}),
                                textColumn("to", {"007", "x", "-1", "90000000000"})});
    return networkOf(startRun(pageRank(), {}, table)).names;
  };
  EXPECT_THAT(namesWith(9e10), ElementsAre("7", "-1", "x", "90000000000"));
  EXPECT_THAT([&] { namesWith(1e18); }, refusesWith("too long to tell nodes apart"));
}

// Node k links to k/2, so that scores fall with depth.
SharedTable treeOf(std::size_t size) {
  Numbers children;
  Numbers parents;
  for (std::size_t node = 2; node <= size; ++node) {
    children.push_back(static_cast<double>(node));
    parents.push_back(std::floor(children.back() / 2));
  }
  return tableOf({numberColumn("source", children), numberColumn("target", parents)});
}

TEST(PageRankLab, KeepsChartsTableAndSearchForAGraphTooLargeToDraw) {
  auto run = finishRun(pageRank(), {{"search", " 300"}, {"surfer_moves", 1000}}, treeOf(65'535));
  EXPECT_THAT(noticeCodes(run), ElementsAre("search", "not-drawn"));
  EXPECT_EQ(run.lab().figures().size(), 5U);
  EXPECT_THAT(run.lab().report().notices[0].message, HasSubstr("“300” has rank 256 of 65,535"));
  EXPECT_EQ(tableColumn(run, "matches", "score")[0], scoresOf(run)["300"]);
  const auto firstRows = run.lab().tables(3).back();
  EXPECT_EQ(firstRows.totalRows, 65'535U);
  EXPECT_THAT(std::get<Names>(firstRows.columns[1].values), ElementsAre("1", "2", "3"));
}

TEST(PageRankLab, HighlightsMatchesWhateverTheirCase) {
  auto run = startRun(pageRank(), {}, linksOf({"Anna", "Joanna"}, {"Joanna", "Bo"}));
  EXPECT_FALSE(change(run, {{"search", "ANNA"}}));
  run.advance(1000);
  EXPECT_THAT(networkOf(run).highlighted, ElementsAre(0, 1));
  EXPECT_THAT(tableColumn<Names>(run, "matches", "node"), ElementsAre("Anna", "Joanna"));
  EXPECT_THAT(tableColumn(run, "matches", "rank"), ElementsAre(3, 2));
}

TEST(PageRankLab, PlacesNodesWhereTheirColumnsSay) {
  const auto table = tableOf({numberColumn("from_x", {10, 30}), numberColumn("from_y", {0, 0}),
                              textColumn("from", {"a", "b"}), textColumn("to", {"b", "c"}),
                              numberColumn("to_x", {30, 20}), numberColumn("to_y", {0, 10})});
  const auto network = networkOf(startRun(pageRank(), {}, table));
  EXPECT_THAT(network.x, ElementsAre(-1, 1, 0));
  EXPECT_THAT(network.y, ElementsAre(-0.5, -0.5, 0.5));
}

TEST(PageRankLab, CountsTheUnlinkedNodesOfASparseMatrixUpToTheLimit) {
  Table table{.columns = {numberColumn("source", {2}), numberColumn("target", {0})},
              .nodeCount = 4};
  auto run = finishRun(pageRank(), {}, std::make_shared<const Table>(table));
  EXPECT_THAT(tableColumn<Names>(run, "ranking", "node"), ElementsAre("0", "1", "2", "3"));
  EXPECT_NEAR(scoresOf(run)["3"], 1 / 4.85, 1e-10);
  table.nodeCount = 4'000'001;
  EXPECT_THAT([&] { startRun(pageRank(), {}, std::make_shared<const Table>(table)); },
              refusesWith("4,000,000 nodes"));
}

}  // namespace
}  // namespace converge
