#include "numerics/graphs/random_surfer.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace converge {

RandomSurfer::RandomSurfer(std::shared_ptr<const Graph> graph, const Random& random)
    : graph_(std::move(graph)), random_(random), visits_(graph_->size()) {
  last_.from = last_.to = random_.below(graph_->size());
}

void RandomSurfer::move(double epsilon) {
  const Node here = last_.to;
  const bool jumps = graph_->out.degree(here) == 0 || random_.uniform() < epsilon;
  last_ = {here, jumps ? random_.below(graph_->size()) : followLink(here), jumps};
  ++visits_[last_.to];
  ++moves_;
}

Node RandomSurfer::followLink(Node from) {
  const auto targets = graph_->out.of(from);
  if (!graph_->weighted()) return targets[random_.below(targets.size())];
  const double* totals = graph_->out.weights.data() + graph_->out.start[from];
  const double drawn = random_.uniform() * graph_->outWeight(from);
  return targets[std::upper_bound(totals, totals + targets.size() - 1, drawn) - totals];
}

void RandomSurfer::forgetVisits() {
  std::ranges::fill(visits_, 0);
  moves_ = 0;
}

RandomSurfer::Distance RandomSurfer::distanceFrom(std::span<const double> scores) const {
  Distance distance;
  for (Node node = 0; node < scores.size(); ++node) {
    distance.actual += std::abs(share(node) - scores[node]);
    distance.scale += std::sqrt(scores[node] * std::abs(1 - scores[node]));
  }
  // The mean of |z| for a standard normal z.
  distance.scale *= std::sqrt(2 / std::numbers::pi);
  return distance;
}

}  // namespace converge
