#pragma once

#include <string>

#include "lab/settings.h"
#include "numerics/graphs/simple_graph.h"
#include "numerics/graphs/spring_layout.h"

namespace converge::spectra {

// Eigenvalues in closed form. Either list is empty where there is none.
struct KnownSpectra {
  Numbers adjacency;  // falling
  Numbers laplacian;  // rising

  KnownSpectra ofComplement(bool regular) const;
};

// A graph with a name, such as a ring. It has a node for each place.
struct Family {
  Places places;
  Edges edges;
  KnownSpectra known;
};

// The id is that of an option of `dataset` or `other`.
Family familyCalled(const std::string& id, const Settings& settings, std::uint32_t seed);

// Clockwise from the top.
Places onCircle(int nodes, double radius = 0.95);

}  // namespace converge::spectra
