#pragma once

#include "labs/learning/neural-network/drawing.h"

// For data whose rows are pictures.

namespace converge::neural_network {

// The input is shown by the drawing or a training picture, and a unit by its weights on the pixels.
Figure pictureDiagram(const Scene& scene, const std::optional<Reading>& reading);
Figure firstLayerFigure(const Scene& scene);
Figure mistakesFigure(const Scene& scene);

}  // namespace converge::neural_network
