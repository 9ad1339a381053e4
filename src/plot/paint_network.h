#pragma once

#include "plot/canvas.h"

namespace converge {

void paintNetwork(Canvas& canvas, const Network& network, const Style& style);

inline double nodeRadius(const Viewport& viewport, const Network& network, std::size_t node) {
  return viewport.markScale() * (node < network.radii.size() ? network.radii[node] : 5);
}

}  // namespace converge
