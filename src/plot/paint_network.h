#pragma once

#include "plot/canvas.h"

namespace converge {

void paintNetwork(Canvas& canvas, const Network& network, const Style& style);

inline double nodeRadius(const Viewport& viewport, const Network& network, std::size_t node) {
  const double radius = node < network.radii.size() ? network.radii[node] : 5;
  return std::fmax(viewport.markScale() * radius, std::fmin(radius, 3));
}

}  // namespace converge
