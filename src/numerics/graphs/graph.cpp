#include "numerics/graphs/graph.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace converge {
namespace {

constexpr std::size_t kSlice = 100'000;

}  // namespace

GraphBuilder::GraphBuilder(std::uint32_t nodeCount, LinkList links, bool directed)
    : links_(std::move(links)), weighted_(!links_.weights.empty()) {
  graph_.directed = directed;
  graph_.out.start.resize(nodeCount + 1);
  graph_.in.start.resize(nodeCount + 1);
}

double GraphBuilder::advance() {
  if (workOnPhase()) finishPhase();
  const std::size_t length = phase_ < MergeRepeats ? links_.from.size() : graph_.size();
  return (static_cast<int>(phase_) + cursor_ / (length + 1.0)) / static_cast<int>(Done);
}

// These two go on for one slice, and say whether they reached the end.
template <class Visit>
bool GraphBuilder::visitLinks(Visit visit) {
  const auto end = std::min(cursor_ + kSlice, links_.from.size());
  for (; cursor_ < end; ++cursor_) {
    const Node from = links_.from[cursor_];
    const Node to = links_.to[cursor_];
    const double weight = weighted_ ? links_.weights[cursor_] : 1;
    if (weight == 0) continue;
    visit(from, to, weight);
    if (!graph_.directed && from != to) visit(to, from, weight);
  }
  return cursor_ == links_.from.size();
}

template <class Visit>
bool GraphBuilder::visitNodes(Visit visit) {
  for (std::size_t work = 0; cursor_ < graph_.size() && work < kSlice; ++cursor_) {
    work += 1 + graph_.out.degree(cursor_);
    visit(cursor_);
  }
  return cursor_ == graph_.size();
}

bool GraphBuilder::workOnPhase() {
  switch (phase_) {
    case CountOut:
      return visitLinks([&](Node from, Node, double) { ++graph_.out.start[from + 1]; });
    case FillOut:
      return visitLinks(
          [&](Node from, Node to, double weight) { place(graph_.out, from, to, weight); });
    case MergeRepeats:
      return visitNodes([&](Node node) { mergeRepeats(node); });
    case FillIn:
      return visitNodes([&](Node node) { fillIn(node); });
    case Done:
      return false;
  }
}

void GraphBuilder::finishPhase() {
  if (phase_ == CountOut) {
    layOutRows(graph_.out);
  } else if (phase_ == FillOut) {
    links_ = {};
    std::ranges::fill(places_, 0);
  } else if (phase_ == MergeRepeats) {
    graph_.out.start.back() = merged_;
    graph_.out.nodes.resize(merged_);
    if (weighted_) graph_.out.weights.resize(merged_);
    layOutRows(graph_.in);
  }
  phase_ = static_cast<Phase>(phase_ + 1);
  cursor_ = 0;
}

// From the length of each row, held at start[row + 1].
void GraphBuilder::layOutRows(Adjacency& rows) {
  std::partial_sum(rows.start.begin(), rows.start.end(), rows.start.begin());
  rows.nodes.resize(rows.start.back());
  if (weighted_) rows.weights.resize(rows.start.back());
  places_ = rows.start;
}

void GraphBuilder::place(Adjacency& rows, Node row, Node neighbour, double weight) {
  const auto at = places_[row]++;
  rows.nodes[at] = neighbour;
  if (weighted_) rows.weights[at] = weight;
}

// Moves the row down over the gaps that earlier repeats have left.
void GraphBuilder::mergeRepeats(Node node) {
  auto& out = graph_.out;
  const auto rowStart = merged_;
  for (auto at = std::exchange(out.start[node], rowStart); at < out.start[node + 1]; ++at) {
    const Node to = out.nodes[at];
    if (places_[to] > rowStart) {
      if (weighted_) out.weights[places_[to] - 1] += out.weights[at];
      continue;
    }
    out.nodes[merged_] = to;
    if (weighted_) out.weights[merged_] = out.weights[at];
    places_[to] = ++merged_;
    ++graph_.in.start[to + 1];
  }
}

void GraphBuilder::fillIn(Node node) {
  auto& out = graph_.out;
  if (out.degree(node) == 0) graph_.dangling.push_back(node);
  double total = 0;
  for (auto at = out.start[node]; at < out.start[node + 1]; ++at) {
    const double weight = weighted_ ? out.weights[at] : 1;
    place(graph_.in, out.nodes[at], node, weight);
    total += weight;
    if (weighted_) out.weights[at] = total;
    if (out.nodes[at] == node) ++graph_.selfLinks;
  }
}

}  // namespace converge
