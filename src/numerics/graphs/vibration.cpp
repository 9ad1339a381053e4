#include "numerics/graphs/vibration.h"

#include <utility>

namespace converge::spectra {

Vibration::Vibration(const Graph& graph, Vector wallSprings, double stiffnessPerMass,
                     Vector displacements)
    : graph_(&graph),
      wallSprings_(std::move(wallSprings)),
      stiffnessPerMass_(stiffnessPerMass),
      x_(std::move(displacements)),
      v_(Vector::Zero(x_.size())),
      a_(x_.size()) {
  findAccelerations();
}

void Vibration::advance(double timeStep) {
  v_ += timeStep / 2 * a_;
  x_ += timeStep * v_;
  findAccelerations();
  v_ += timeStep / 2 * a_;
}

// Hooke's law: each spring pulls in proportion to its stretch.
void Vibration::findAccelerations() {
  for (Node node = 0; node < graph_->size(); ++node) {
    double pull = -wallSprings_[node] * x_[node];
    for (const Node neighbour : graph_->out.of(node)) pull += x_[neighbour] - x_[node];
    a_[node] = stiffnessPerMass_ * pull;
  }
}

}  // namespace converge::spectra
