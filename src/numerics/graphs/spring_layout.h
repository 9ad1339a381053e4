#pragma once

#include <complex>
#include <vector>

#include "numerics/graphs/graph.h"
#include "numerics/random/generator.h"

namespace converge {

// x + iy
using Place = std::complex<double>;
using Places = std::vector<Place>;

// Joins every two nodes by a spring as long as the shortest path between them, and relaxes the
// springs one at a time in random order (Zheng, Pawar and Goodman). Then it moves crowded nodes
// apart. Time and memory grow as n². A graph always gets the same layout.
class SpringLayout {
 public:
  // The graph must be undirected.
  explicit SpringLayout(Graph graph);

  // Returns the share that is done; at 1, the places lie within the square from −1 to 1.
  double advance();
  const Places& places() const { return places_; }

 private:
  struct Spring {
    Node a, b;
    float length;
  };

  void addSprings(Node from);
  void startRelaxing();
  void relax(int round);
  void turnLengthwise();
  void separate();

  Graph graph_;
  Random random_{1, 0};
  Places places_;
  std::vector<Spring> springs_;
  double longest_ = 1;
  int stage_ = 0;
};

// Centres and scales the places, keeping their shape, to just fit the square from −1 to 1.
void fitToSquare(Places& places);

}  // namespace converge
