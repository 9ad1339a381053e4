#pragma once

#include "labs/learning/neural-network/problem.h"

// Single weights, in the data's own units: with the scaling of the inputs and of y folded in.

namespace converge::neural_network {

// Four numbers for each weight: its layer, unit and input, and its value.
inline constexpr const char* kSetWeightsKey = "set_weights";

// As the table of weights counts: all from 1, with the input 0 for a bias.
struct WeightPlace {
  int layer, unit, input;
  bool operator==(const WeightPlace&) const = default;
};

struct WeightSetting {
  WeightPlace place;
  double value;
  bool operator==(const WeightSetting&) const = default;
};

// "x₁ → unit 2 of layer 1", "bias of setosa"
std::string weightName(const Problem& problem, WeightPlace place);

// A unit's bias and then its weights. The unit is counted from 0.
Numbers unitInOwnUnits(const Problem& problem, const neural::Network& network, int layer, int unit);

// The number that the network computes with.
double storedWeight(const neural::Network& network, WeightPlace place);
// By how much the weight changes in the data's units when that number grows by 1. NaN for a weight
// on a constant column.
double ownUnitsPerStored(const Problem& problem, WeightPlace place);

// Throws an InputError for a weight that the network does not have.
std::vector<WeightSetting> weightSettings(const Problem& problem, const Settings& settings);
// The change of parameters that sets one more weight, or gives one another value.
Values withWeightSet(const Problem& problem, const Settings& settings, WeightSetting setting);

// In the data's units, no other weight changes. Throws an InputError for a value that is too large.
neural::Network withWeights(const Problem& problem, neural::Network network,
                            const std::vector<WeightSetting>& settings);

}  // namespace converge::neural_network
