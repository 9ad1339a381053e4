#include "numerics/graphs/random_growth.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace converge::components {

GrowingGraph::GrowingGraph(int nodes, Random random)
    : nodes_(nodes), random_(random), sets_(nodes), nextHit_(waitingTime()), squaredSizes_(nodes) {}

// Until the next hit on any of the N(N − 1)/2 pairs.
double GrowingGraph::waitingTime() {
  return -std::log(1 - random_.uniform()) / (nodes_ * (nodes_ - 1.0) / 2);
}

std::pair<int, int> GrowingGraph::randomPair() {
  const Node a = random_.below(nodes_);
  const Node b = random_.below(nodes_ - 1);
  return {a, b < a ? b : b + 1};
}

int GrowingGraph::growTo(double meanDegree, LinkList* hits) {
  const double p = std::min(meanDegree / (nodes_ - 1), std::nextafter(1.0, 0.0));
  const double time = -std::log1p(-p);
  int count = 0;
  while (nextHit_ < time) {
    std::array<std::pair<int, int>, 64> batch;
    std::size_t size = 0;
    for (; size < batch.size() && nextHit_ < time; nextHit_ += waitingTime()) {
      batch[size++] = randomPair();
    }
    for (const auto& [a, b] : std::span(batch.data(), size)) {
      sets_.prefetch(a);
      sets_.prefetch(b);
    }
    for (const auto& [a, b] : std::span(batch.data(), size)) {
      link(a, b);
      ++count;
      if (hits == nullptr) continue;
      hits->from.push_back(a);
      hits->to.push_back(b);
    }
  }
  return count;
}

void GrowingGraph::link(int a, int b) {
  const int first = sets_.find(a);
  const int second = sets_.find(b);
  if (first == second) return;
  squaredSizes_ += 2.0 * sets_.sizeAt(first) * sets_.sizeAt(second);
  largest_ = std::max(largest_, sets_.sizeAt(sets_.merge(first, second)));
}

double GrowingGraph::meanSmallSize() const {
  if (largest_ == nodes_) return NAN;
  return (squaredSizes_ - static_cast<double>(largest_) * largest_) / (nodes_ - largest_);
}

std::vector<double> GrowingGraph::sharesBySize(int sizes) const {
  std::vector<double> shares(sizes);
  for (int node = 0; node < nodes_; ++node) {
    const int size = sets_.sizeAt(node);
    if (size > 0 && size <= sizes) shares[size - 1] += size;
  }
  for (double& share : shares) share /= nodes_;
  return shares;
}

// Newton's method falls steadily from ρ = 1, since ρ − 1 + exp(−λρ) is convex.
double giantFraction(double meanDegree) {
  if (meanDegree <= 1) return 0;
  for (double rho = 1;;) {
    const double reached = -std::expm1(-meanDegree * rho);
    const double next = rho - (rho - reached) / (1 - meanDegree * (1 - reached));
    if (!(next < rho && next > 0)) return rho;
    rho = next;
  }
}

double meanSmallSize(double meanDegree) {
  return 1 / (1 - meanDegree * (1 - giantFraction(meanDegree)));
}

double shareInSize(double meanDegree, int size) {
  return std::exp(-meanDegree * size - std::lgamma(size + 1)) *
         std::pow(meanDegree * size, size - 1);
}

}  // namespace converge::components
