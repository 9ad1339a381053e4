#pragma once

#include <vector>

#include "numerics/graphs/simple_graph.h"

namespace converge::spectra {

// Equal masses on the nodes of a graph, and equal springs on its edges and to fixed walls. Newton's
// law is ẍ = −(k/m) Qx, where Q is the Laplacian with the number of wall springs on its diagonal.
class Vibration {
 public:
  // The masses start at rest. The graph must outlive this.
  Vibration(const Graph& graph, Vector wallSprings, double stiffnessPerMass, Vector displacements);

  // By the leapfrog rule, which is stable while ω Δt < 2 for every mode.
  void advance(double timeStep);

  const Vector& displacements() const { return x_; }
  // ½ v·v + ½ (k/m) x·Qx
  double energyPerMass() const { return (v_.dot(v_) - x_.dot(a_)) / 2; }

 private:
  void findAccelerations();

  const Graph* graph_;
  Vector wallSprings_;
  double stiffnessPerMass_;
  Vector x_, v_, a_;
};

}  // namespace converge::spectra
