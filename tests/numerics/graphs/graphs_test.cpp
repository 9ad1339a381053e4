#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <Eigen/Core>
#include <algorithm>
#include <numeric>

#include "numerics/graphs/pagerank.h"
#include "numerics/graphs/pagerank_monitor.h"
#include "numerics/graphs/random_surfer.h"
#include "numerics/graphs/ranking.h"
#include "numerics/graphs/spring_layout.h"
#include "numerics/graphs/traps.h"

namespace converge {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;
using Verdict = PageRankMonitor::Verdict;
using SharedGraph = std::shared_ptr<const Graph>;

template <class Sliced>
Sliced completed(Sliced work) {
  while (work.advance() < 1) continue;
  return work;
}

SharedGraph graphOf(Node size, LinkList links, bool directed = true) {
  return std::make_shared<const Graph>(
      completed(GraphBuilder(size, std::move(links), directed)).release());
}

Traps trapsOf(const SharedGraph& graph) { return completed(TrapFinder(graph)).release(); }

// With repeats, self-links, dangling and isolated nodes, and weights of 0.
LinkList randomLinks(Node size, bool weighted, Random& random) {
  LinkList links;
  for (auto left = 1 + random.below(3 * size); left > 0; --left) {
    links.from.push_back(random.below(size));
    links.to.push_back(random.below(size));
    if (weighted) links.weights.push_back(0.7 * random.below(5));
  }
  return links;
}

// Straight from its definition.
Eigen::MatrixXd googleMatrix(Node size, const LinkList& links, bool directed, double epsilon) {
  Eigen::MatrixXd a = Eigen::MatrixXd::Zero(size, size);
  for (std::size_t k = 0; k < links.from.size(); ++k) {
    double& entry = a(links.to[k], links.from[k]);
    entry = links.weights.empty() ? 1 : entry + links.weights[k];
    if (!directed) a(links.from[k], links.to[k]) = entry;
  }
  for (auto column : a.colwise()) {
    if (column.sum() == 0) column.setOnes();
    column /= column.sum();
  }
  return (1 - epsilon) * a.array() + epsilon / size;
}

// G to the power 2³⁰, on equal scores.
std::vector<double> limitOf(Eigen::MatrixXd google) {
  for (int squarings = 0; squarings < 30; ++squarings) {
    google = google.lazyProduct(google).eval();
    for (auto column : google.colwise()) column /= column.sum();
  }
  const Eigen::VectorXd limit = google.rowwise().mean();
  return {limit.begin(), limit.end()};
}

struct Iteration {
  PageRank pageRank;
  PageRankMonitor monitor;

  Iteration(const SharedGraph& graph, double epsilon, double tolerance)
      : pageRank(graph), monitor(epsilon, trapsOf(graph).period) {
    while (monitor.verdict(tolerance) == Verdict::Moving && monitor.steps() < 1'000'000) {
      monitor.observe(pageRank.step(epsilon), pageRank.scores());
    }
  }
};

TEST(GraphBuilder, CountsRepeatsOnceAndAnUndirectedSelfLinkOnce) {
  const auto graph = graphOf(4, {{0, 1, 0, 2, 2}, {1, 0, 1, 2, 0}}, false);
  EXPECT_EQ(graph->linkCount(), 3U);
  EXPECT_THAT(graph->in.of(0), ElementsAre(1, 2));
  EXPECT_THAT(graph->out.of(2), UnorderedElementsAre(0, 2));
  EXPECT_THAT(graph->dangling, ElementsAre(3));
}

TEST(PageRank, KeepsItsBoundsAtEveryStepOnRandomGraphs) {
  Random random(1, 0);
  for (int trial = 0; trial < 120; ++trial) {
    const Node size = 1 + random.below(12);
    const bool directed = trial % 3 != 0;
    const double epsilon = std::pow(10, random.uniform(-2, 0));
    const LinkList links = randomLinks(size, trial % 2 == 0, random);
    const auto limit = limitOf(googleMatrix(size, links, directed, epsilon));
    PageRank pageRank(graphOf(size, links, directed));
    PageRankMonitor monitor(epsilon, 1);
    while (monitor.verdict(1e-11) == Verdict::Moving) {
      monitor.observe(pageRank.step(epsilon), pageRank.scores());
      ASSERT_LE(totalDifference(pageRank.scores(), limit), monitor.errorBound() + 1e-14) << trial;
      ASSERT_LE(monitor.residual(), monitor.residualBound() + 1e-14) << trial;
    }
    EXPECT_EQ(monitor.verdict(1e-11), Verdict::Proven) << trial;
  }
}

TEST(PageRank, WithoutJumpsSettlesExactlyWhenTheLimitIsAFixedPoint) {
  Random random(2, 0);
  int oscillating = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Node size = 1 + random.below(7);
    const LinkList links = randomLinks(size, false, random);
    const auto google = googleMatrix(size, links, trial % 2 == 0, 0);
    const auto limit = limitOf(google);
    const Eigen::Map<const Eigen::VectorXd> w(limit.data(), size);
    const bool fixed = (google.lazyProduct(w) - w).lpNorm<1>() < 1e-9;
    const Iteration run(graphOf(size, links, trial % 2 == 0), 0, 1e-10);
    ASSERT_EQ(run.monitor.verdict(1e-10), fixed ? Verdict::Settled : Verdict::Oscillating) << trial;
    if (fixed) EXPECT_LE(totalDifference(run.pageRank.scores(), limit), 1e-10) << trial;
    oscillating += fixed ? 0 : 1;
  }
  EXPECT_GT(oscillating, 10);
}

TEST(PageRank, IsNotFooledByABottleneck) {
  // The first step moves the scores by 10⁻⁴, but they have ½ to go.
  const auto graph = graphOf(2, {{0, 0, 1, 1}, {0, 1, 1, 0}, {1 - 5e-5, 5e-5, 1 - 15e-5, 15e-5}});
  const Iteration run(graph, 0, 1e-2);
  EXPECT_NEAR(run.pageRank.scores()[0], 0.75, 1e-9);
}

TEST(PageRank, SettlesWhenTheResidualDropsAllAtOnce) {
  const Iteration run(graphOf(5, {{0, 1, 2, 3, 4}, {1, 2, 3, 4, 4}}), 0, 1e-10);
  EXPECT_EQ(run.monitor.verdict(1e-10), Verdict::Settled);
}

TEST(PageRank, DoesNotClaimMoreDigitsThanRoundingLeaves) {
  const Iteration run(graphOf(3, {{0, 1, 2}, {1, 0, 0}}), 0.002, 1e-14);
  EXPECT_EQ(run.monitor.verdict(1e-14), Verdict::Rounding);
  EXPECT_NEAR(run.monitor.rate(), 0.998, 1e-4);
}

TEST(PageRank, KeepsItsDigitsAtAHubOfManyLinks) {
  constexpr Node kSize = 150'000;
  LinkList star{Nodes(kSize - 1), Nodes(kSize - 1)};
  std::iota(star.from.begin(), star.from.end(), 1);
  const Iteration run(graphOf(kSize, star), 0.5, 1e-14);
  const double leaf = 1 / (kSize + 0.5 * (kSize - 1));
  EXPECT_NEAR(run.pageRank.scores()[0], 1 - (kSize - 1) * leaf, 1e-14);
}

TEST(Traps, FindsEachWithItsPeriod) {
  // 0 feeds the cycles 1 2 and 3 4 5, and the dangling node 6.
  const auto traps = trapsOf(graphOf(7, {{0, 0, 0, 1, 2, 3, 4, 5}, {1, 3, 6, 2, 1, 4, 5, 3}}));
  EXPECT_EQ(traps.count, 2U);
  EXPECT_THAT(traps.members, UnorderedElementsAre(1, 2, 3, 4, 5));
  EXPECT_EQ(traps.period, 6U);
  // Cycles of 2 and 3 in one trap; and a cycle that leaks.
  EXPECT_EQ(trapsOf(graphOf(3, {{0, 1, 1, 2}, {1, 0, 2, 0}})).period, 1U);
  EXPECT_EQ(trapsOf(graphOf(3, {{0, 1, 1}, {1, 0, 2}})).count, 0U);
}

TEST(Traps, FollowsALongRingWithoutRecursion) {
  constexpr Node kSize = 250'000;
  LinkList ring{Nodes(kSize), Nodes(kSize)};
  std::iota(ring.from.begin(), ring.from.end(), 0);
  std::iota(ring.to.begin(), ring.to.end() - 1, 1);
  EXPECT_EQ(trapsOf(graphOf(kSize, ring)).period, kSize);
}

TEST(RandomSurfer, VisitsEachNodeAsOftenAsItsScore) {
  constexpr int kMoves = 200'000;
  constexpr double kEpsilon = 0.3;
  Random random(3, 0);
  for (const bool weighted : {false, true}) {
    const LinkList links = randomLinks(8, weighted, random);
    const auto limit = limitOf(googleMatrix(8, links, true, kEpsilon));
    RandomSurfer surfer(graphOf(8, links), random);
    while (surfer.moves() < kMoves) surfer.move(kEpsilon);
    for (Node node = 0; node < 8; ++node) {
      // Correlations fade at least as (1 − ε)ᵗ, which inflates the variance by 2/ε − 1 at most.
      const double error = std::sqrt(limit[node] * (2 / kEpsilon - 1) / kMoves);
      EXPECT_NEAR(surfer.share(node), limit[node], 4 * error);
    }
  }
}

TEST(RandomSurfer, PredictsItsErrorWhereVisitsAreIndependent) {
  constexpr Node kSize = 400;
  RandomSurfer surfer(graphOf(kSize, {}), Random(4, 0));
  while (surfer.moves() < 90'000) surfer.move(1);
  const auto [actual, scale] = surfer.distanceFrom(std::vector(kSize, 1.0 / kSize));
  // The deviation of |z| is 0.76 of its mean.
  EXPECT_NEAR(actual / (scale / 300), 1, 4 * 0.76 / std::sqrt(kSize));
}

TEST(Ranking, BreaksTiesByNodeAndLetsThemShareARank) {
  const std::vector<double> scores = {0.1, 0.3, 0.1 + 0.2, 0.5, 0.3};
  const Nodes best = bestNodes(scores, 9);
  EXPECT_THAT(best, ElementsAre(3, 2, 1, 4, 0));
  EXPECT_THAT(ranksOfBest(scores, best), ElementsAre(1, 2, 2, 2, 5));
  EXPECT_THAT(bestNodes(scores, 3), ElementsAre(3, 2, 1));
  EXPECT_THAT(bestNodes(scores, 2, {0, 4, 1}), ElementsAre(1, 4));
  EXPECT_EQ(rankOf(scores, 4), 2U);
}

TEST(SpringLayout, MakesARingRound) {
  LinkList ring;
  for (Node node = 0; node < 12; ++node) {
    ring.from.push_back(node);
    ring.to.push_back((node + 1) % 12);
  }
  const auto places = completed(SpringLayout(*graphOf(12, ring, false))).places();
  for (Node node = 0; node < 12; ++node) {
    EXPECT_NEAR(std::abs(places[node]), 1, 0.06);
    EXPECT_NEAR(std::abs(places[node] - places[(node + 1) % 12]), 0.5176, 0.05);
  }
}

TEST(SpringLayout, KeepsNodesApartAndInTheSquare) {
  Random random(5, 0);
  for (const Node size : {1, 2, 3, 30, 90}) {
    const auto graph = graphOf(size, randomLinks(size, false, random), false);
    const auto places = completed(SpringLayout(*graph)).places();
    for (Node a = 0; a < size; ++a) {
      EXPECT_LE(std::max(std::abs(places[a].real()), std::abs(places[a].imag())), 1 + 1e-12);
      for (Node b = 0; b < a; ++b)
        EXPECT_GT(std::abs(places[a] - places[b]), 0.8 / std::sqrt(size));
    }
  }
}

}  // namespace
}  // namespace converge
