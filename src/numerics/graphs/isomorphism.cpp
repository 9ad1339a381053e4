#include "numerics/graphs/isomorphism.h"

#include <algorithm>
#include <map>
#include <utility>

namespace converge::spectra {
namespace {

using Kinds = std::vector<std::uint32_t>;
using Trait = std::vector<std::uint32_t>;

// Equal traits get equal numbers, in the order in which they first come.
Kinds numbered(const std::vector<Trait>& traits) {
  std::map<Trait, std::uint32_t> numbers;
  Kinds kinds;
  for (const auto& trait : traits) {
    kinds.push_back(numbers.try_emplace(trait, numbers.size()).first->second);
  }
  return kinds;
}

Kinds kindsOfNodes(const Graph& first, const Graph& second) {
  std::vector<Trait> traits;
  for (const Graph* graph : {&first, &second}) {
    const Anatomy anatomy(*graph);
    for (Node node = 0; node < graph->size(); ++node) {
      traits.push_back(BreadthFirst(*graph, node).distance);
      std::ranges::sort(traits.back());
      traits.back().push_back(anatomy.trianglesAt[node]);
    }
  }
  Kinds kinds;
  for (Kinds finer = numbered(traits); finer != kinds; finer = numbered(traits)) {
    kinds = finer;
    traits.clear();
    for (const Graph* graph : {&first, &second}) {
      const std::size_t offset = traits.size();
      for (Node node = 0; node < graph->size(); ++node) {
        Trait& trait = traits.emplace_back();
        for (const Node neighbour : graph->out.of(node)) trait.push_back(kinds[offset + neighbour]);
        std::ranges::sort(trait);
        trait.push_back(kinds[offset + node]);
      }
    }
  }
  return kinds;
}

}  // namespace

IsomorphismSearch::IsomorphismSearch(const Graph& first, const Graph& second)
    : first_(&first),
      second_(&second),
      kinds_(kindsOfNodes(first, second)),
      partners_(first.size(), kUnreached),
      taken_(second.size()) {
  const auto middle = kinds_.begin() + first.size();
  if (std::is_permutation(kinds_.begin(), middle, middle, kinds_.end())) {
    chooseOrder();
  } else {
    verdict_ = Verdict::Unlike;
  }
}

// A wrong pair shows soonest if each node is tied to many earlier ones. A dense graph is tied by
// the edges that it lacks. Among equals, a node of a rare kind has the fewest candidates.
void IsomorphismSearch::chooseOrder() {
  const int nodes = first_->size();
  const int tie = 4 * std::ssize(first_->out.nodes) > 2 * nodes * (nodes - 1) ? -1 : 1;
  std::vector<std::pair<int, int>> merits(nodes);
  for (int node = 0; node < nodes; ++node) {
    merits[node].second = -std::ranges::count(kinds_, kinds_[node]);
  }
  while (std::ssize(order_) < nodes) {
    const Node best = std::ranges::max_element(merits) - merits.begin();
    order_.push_back(best);
    merits[best].first = -3 * nodes;
    for (const Node neighbour : first_->out.of(best)) merits[neighbour].first += tie;
  }
}

// The paired neighbours of the node must go to just the paired neighbours of the candidate.
bool IsomorphismSearch::fits(Node node, Node candidate) const {
  if (taken_[candidate] || kinds_[node] != kinds_[first_->size() + candidate]) return false;
  std::vector<bool> wanted(taken_.size());
  std::vector<bool> present(taken_.size());
  for (const Node neighbour : first_->out.of(node)) {
    if (partners_[neighbour] != kUnreached) wanted[partners_[neighbour]] = true;
  }
  for (const Node neighbour : second_->out.of(candidate)) present[neighbour] = taken_[neighbour];
  return wanted == present;
}

void IsomorphismSearch::step() {
  const Node node = order_[paired_];
  for (Node candidate = std::exchange(nextCandidate_, 0); candidate < taken_.size(); ++candidate) {
    if (!fits(node, candidate)) continue;
    partners_[node] = candidate;
    taken_[candidate] = true;
    if (++paired_ == order_.size()) verdict_ = Verdict::Found;
    return;
  }
  if (paired_ == 0) {
    verdict_ = Verdict::Exhausted;
    return;
  }
  const Node dropped = std::exchange(partners_[order_[--paired_]], kUnreached);
  taken_[dropped] = false;
  nextCandidate_ = dropped + 1;
  ++retreats_;
}

}  // namespace converge::spectra
