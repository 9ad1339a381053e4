#pragma once

#include "labs/learning/neural-network/scene.h"
#include "labs/learning/neural-network/weights.h"

// The slider with which one weight is set by hand.

namespace converge::neural_network {

inline constexpr const char* kSliderDrag = "slide-weight";

struct WeightSlider {
  WeightPlace place;
  Interval track;
  double y;

  // The track, and the weight's name and value above it.
  void draw(const Scene& scene, std::vector<Layer>& layers) const;
  Values slideTo(const Scene& scene, double x) const;
};

}  // namespace converge::neural_network
