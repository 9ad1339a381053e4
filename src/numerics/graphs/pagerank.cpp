#include "numerics/graphs/pagerank.h"

#include <cmath>
#include <utility>

namespace converge {
namespace {

constexpr std::uint32_t kLinksPerSlice = 500'000;

// Σ term(k) for k from begin to end. Halving keeps a hub with a million links in from piling up a
// rounding error of 10⁻¹¹.
template <class Term>
double sumByHalves(std::uint32_t begin, std::uint32_t end, Term term);

template <class Term>
[[gnu::always_inline]] inline double sum(std::uint32_t begin, std::uint32_t end, Term term) {
  if (end - begin > 32) return sumByHalves(begin, end, term);
  double total = 0;
#pragma nounroll
  for (auto k = begin; k < end; ++k) total += term(k);
  return total;
}

template <class Term>
double sumByHalves(std::uint32_t begin, std::uint32_t end, Term term) {
  const auto middle = begin + (end - begin) / 2;
  return sum(begin, middle, term) + sum(middle, end, term);
}

}  // namespace

PageRank::PageRank(std::shared_ptr<const Graph> graph)
    : graph_(std::move(graph)),
      scores_(graph_->size(), 1.0 / graph_->size()),
      perLink_(graph_->size()),
      incoming_(graph_->size()) {}

double PageRank::danglingScore() const {
  return sum(0, graph_->dangling.size(), [&](auto k) { return scores_[graph_->dangling[k]]; });
}

bool PageRank::gather() {
  const Adjacency& in = graph_->in;
  const auto n = graph_->size();
  for (Node j = 0; gathered_ == 0 && j < n; ++j) {
    const double links = graph_->outWeight(j);
    perLink_[j] = links > 0 ? scores_[j] / links : 0;
  }
  const std::uint32_t* const start = in.start.data();
  const Node* const sources = in.nodes.data();
  const double* const weights = in.weights.data();
  const double* const perLink = perLink_.data();
  const auto addUp = [&](const auto alongLink) {
    const auto lastLink = start[gathered_] + kLinksPerSlice;
    double* const incoming = incoming_.data();
    Node i = gathered_;
    for (; i < n && start[i] < lastLink; ++i) incoming[i] = sum(start[i], start[i + 1], alongLink);
    return i;
  };
  gathered_ = graph_->weighted() ? addUp([=](auto k) { return weights[k] * perLink[sources[k]]; })
                                 : addUp([=](auto k) { return perLink[sources[k]]; });
  return gathered_ == n;
}

double PageRank::step(double epsilon) {
  while (!gather()) continue;
  const double byJumps = (epsilon + (1 - epsilon) * danglingScore()) / graph_->size();
  double residual = 0;
  for (std::size_t i = 0; i < scores_.size(); ++i) {
    const double score = byJumps + (1 - epsilon) * incoming_[i];
    residual += std::abs(score - scores_[i]);
    scores_[i] = score;
  }
  gathered_ = 0;
  return residual;
}

double totalDifference(std::span<const double> a, std::span<const double> b) {
  return sum(0, a.size(), [&](auto k) { return std::abs(a[k] - b[k]); });
}

}  // namespace converge
