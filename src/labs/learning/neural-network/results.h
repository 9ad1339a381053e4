#pragma once

#include "labs/learning/neural-network/scene.h"
#include "labs/shared/confusion.h"

namespace converge::neural_network {

// Of the rows that the network is judged on, at its last assessment.
Confusion confusionOf(const Scene& scene);
std::string confusionTitle(const Scene& scene);

}  // namespace converge::neural_network
