#include "numerics/graphs/ranking.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace converge {
namespace {

bool outranks(double score, double other) { return score > other * (1 + 1e-13); }

template <class Candidates>
Nodes selectBest(std::span<const double> scores, std::size_t count, const Candidates& candidates) {
  using Key = std::pair<double, Node>;
  const auto keys =
      candidates | std::views::transform([&](Node node) { return Key{-scores[node], node}; });
  std::vector<Key> best(std::min<std::size_t>(count, keys.size()));
  if (best.size() < keys.size()) {
    std::ranges::partial_sort_copy(keys, best);
  } else {
    std::ranges::copy(keys, best.begin());
    std::ranges::sort(best);
  }
  Nodes nodes(best.size());
  std::ranges::transform(best, nodes.begin(), &Key::second);
  return nodes;
}

}  // namespace

Nodes bestNodes(std::span<const double> scores, std::size_t count) {
  return selectBest(scores, count, std::views::iota(Node{0}, static_cast<Node>(scores.size())));
}

Nodes bestNodes(std::span<const double> scores, std::size_t count, const Nodes& candidates) {
  return selectBest(scores, count, candidates);
}

std::uint32_t rankOf(std::span<const double> scores, Node node) {
  const double own = scores[node];
  return 1 + std::ranges::count_if(scores, [own](double score) { return outranks(score, own); });
}

std::vector<std::uint32_t> ranksOfBest(std::span<const double> scores, const Nodes& best) {
  std::vector<std::uint32_t> ranks;
  ranks.reserve(best.size());
  std::uint32_t above = 0;
  for (const Node node : best) {
    while (outranks(scores[best[above]], scores[node])) ++above;
    ranks.push_back(above + 1);
  }
  return ranks;
}

}  // namespace converge
