#include "numerics/graphs/spring_layout.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <utility>

namespace converge {
namespace {

constexpr int kRelaxingRounds = 40;
constexpr int kSeparatingRounds = 20;
constexpr std::size_t kSlice = 200'000;

// Links between hubs are longer, which opens up the crowded middle of a real network.
double linkLength(const Graph& graph, Node a, Node b) {
  return 1 + 0.25 * std::sqrt(std::min(graph.out.degree(a), graph.out.degree(b)));
}

// Dijkstra's algorithm.
std::vector<double> pathLengths(const Graph& graph, Node from) {
  std::vector<double> lengths(graph.size(), INFINITY);
  std::priority_queue<std::pair<double, Node>> nearest;
  nearest.emplace(lengths[from] = 0, from);
  while (!nearest.empty()) {
    const auto [negatedLength, node] = nearest.top();
    nearest.pop();
    if (-negatedLength > lengths[node]) continue;
    for (const Node next : graph.out.of(node)) {
      const double length = lengths[node] + linkLength(graph, node, next);
      if (length < lengths[next]) nearest.emplace(-(lengths[next] = length), next);
    }
  }
  return lengths;
}

// Moves both ends, so as to close this share of the gap between their distance and the length.
void pull(Place& a, Place& b, double length, double share) {
  const double distance = std::sqrt(std::norm(a - b));
  if (distance == 0) return;
  const Place shift = (a - b) * (share * (distance - length) / (2 * distance));
  a -= shift;
  b += shift;
}

}  // namespace

SpringLayout::SpringLayout(Graph graph) : graph_(std::move(graph)), places_(graph_.size()) {
  for (auto& place : places_) place = {random_.uniform(), random_.uniform()};
}

double SpringLayout::advance() {
  const int nodes = static_cast<int>(graph_.size());
  const int stages = nodes + kRelaxingRounds + kSeparatingRounds;
  for (std::size_t work = 0; work < kSlice && stage_ < stages; ++stage_) {
    const int round = stage_ - nodes;
    if (round == 0) startRelaxing();
    if (round == kRelaxingRounds) turnLengthwise();
    if (round < 0) {
      addSprings(stage_);
    } else if (round < kRelaxingRounds) {
      relax(round);
    } else {
      separate();
    }
    work += round < 0 ? graph_.out.nodes.size() + 10 * places_.size() : springs_.size();
  }
  return static_cast<double>(stage_) / stages;
}

void SpringLayout::addSprings(Node from) {
  const auto lengths = pathLengths(graph_, from);
  for (Node to = 0; to < from; ++to) {
    springs_.push_back({from, to, static_cast<float>(lengths[to])});
    if (std::isfinite(lengths[to])) longest_ = std::max(longest_, lengths[to]);
  }
}

void SpringLayout::startRelaxing() {
  // No path joins separate parts of the graph, so they keep a fixed distance.
  const auto apart = static_cast<float>(1.5 + 0.6 * longest_);
  for (std::size_t i = 0; i < springs_.size(); ++i) {
    if (std::isinf(springs_[i].length)) springs_[i].length = apart;
    std::swap(springs_[i], springs_[random_.below(i + 1)]);
  }
}

// A spring's stiffness is 1/length². The step falls from one that satisfies every spring in turn
// to one that barely moves the stiffest.
void SpringLayout::relax(int round) {
  const double first = longest_ * longest_;
  const double step = first * std::pow(0.02 / first, round / (kRelaxingRounds - 1.0));
  for (const auto [a, b, length] : springs_) {
    pull(places_[a], places_[b], length, std::min(1.0, step / (length * length)));
  }
}

// The sum of squares, as complex numbers, points at twice the angle of the principal axis.
void SpringLayout::turnLengthwise() {
  const Place centre =
      std::accumulate(places_.begin(), places_.end(), Place()) / static_cast<double>(graph_.size());
  Place squares;
  for (const auto& place : places_) squares += (place - centre) * (place - centre);
  const Place turn = std::polar(1.0, -std::arg(squares) / 2);
  for (auto& place : places_) place *= turn;
  fitToSquare(places_);
}

void SpringLayout::separate() {
  const double spacing = 1.15 / std::sqrt(graph_.size());
  for (const auto& spring : springs_) {
    Place& a = places_[spring.a];
    Place& b = places_[spring.b];
    if (std::norm(a - b) < spacing * spacing) pull(a, b, spacing, 0.7);
  }
  fitToSquare(places_);
}

void fitToSquare(Places& places) {
  const auto [left, right] = std::ranges::minmax(places, {}, [](Place p) { return p.real(); });
  const auto [bottom, top] = std::ranges::minmax(places, {}, [](Place p) { return p.imag(); });
  const Place centre(std::midpoint(left.real(), right.real()),
                     std::midpoint(bottom.imag(), top.imag()));
  const double half = std::max(right.real() - centre.real(), top.imag() - centre.imag());
  for (auto& place : places) place = half > 0 ? (place - centre) / half : Place();
}

}  // namespace converge
