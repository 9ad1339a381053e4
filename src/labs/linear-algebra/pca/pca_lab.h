#pragma once

#include "lab/lab.h"

namespace converge::pca {

// In standard deviations, how far from the mean the draggable point may go.
inline constexpr double kFarthestPoint = 10;
inline constexpr double kMostSteps = 100'000;

std::unique_ptr<Lab> start(const Inputs& inputs);

}  // namespace converge::pca
