#pragma once

#include <functional>

#include "labs/learning/neural-network/scene.h"

namespace converge::neural_network {

inline constexpr const char* kDiagramTap = "tap-network";

// The picture of a unit. The diagram gives it its place.
using Portrait = std::function<Image(int layer, int unit)>;

Figure diagramFigure(const Scene& scene, const Portrait& portrait);
Values tapDiagram(const Scene& scene, double x, double y);
Values slideWeight(const Scene& scene, double x);

struct Unit {
  int layer, index;
};

// The unit that the student has chosen to see large, if it is one of those pictured.
std::optional<Unit> enlargedUnit(const Scene& scene);

// A change to the hidden layers.
Values withLayerAdded(const Settings& settings);
Values withLayerRemoved(const Settings& settings);

}  // namespace converge::neural_network
