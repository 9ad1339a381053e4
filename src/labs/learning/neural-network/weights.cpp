#include "labs/learning/neural-network/weights.h"

#include <algorithm>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/learning/neural-network/scene.h"

namespace converge::neural_network {
namespace {

// Stored weights start near 1.
constexpr double kLargestStored = 1e4;

Scaling scalingOfInput(const Problem& problem, WeightPlace place) {
  return place.layer == 1 && place.input > 0 ? problem.scalings[place.input - 1] : Scaling{};
}

Scaling scalingOfOutput(const Problem& problem, int layer) {
  return layer + 1 == std::ssize(problem.widths) ? problem.targetScaling : Scaling{};
}

std::size_t indexOf(const neural::Network& network, WeightPlace place) {
  const auto [layer, unit, input] = place;
  const auto first = input == 0 ? network.biasesAt(layer)
                                : network.weightsAt(layer) + (input - 1) * network.width(layer);
  return first + unit - 1;
}

WeightPlace checkedPlace(const Problem& problem, double layer, double unit, double input) {
  const auto isFrom = [](double number, int least, double most) {
    return number >= least && number <= most && number == std::floor(number);
  };
  const auto& widths = problem.widths;
  if (!isFrom(layer, 1, widths.size() - 1) || !isFrom(unit, 1, widths[layer]) ||
      !isFrom(input, 0, widths[layer - 1])) {
    throw InputError("This network has no weight in layer " + formatNumber(layer) + ", unit " +
                     formatNumber(unit) + ", input " + formatNumber(input) +
                     ". Count as the table of weights does.");
  }
  const WeightPlace place{static_cast<int>(layer), static_cast<int>(unit), static_cast<int>(input)};
  if (!std::isnan(ownUnitsPerStored(problem, place))) return place;
  throw InputError(quoted(unitName(problem, 0, place.input - 1)) +
                   " is the same in every training row, so it has no weight to set.");
}

}  // namespace

std::string weightName(const Problem& problem, WeightPlace place) {
  const auto [layer, unit, input] = place;
  return (input == 0 ? "bias of " : unitName(problem, layer - 1, input - 1) + " → ") +
         unitName(problem, layer, unit - 1);
}

Numbers unitInOwnUnits(const Problem& problem, const neural::Network& network, int layer,
                       int unit) {
  Numbers values = {network.biases(layer)[unit]};
  for (int input = 1; input <= network.width(layer - 1); ++input) {
    const WeightPlace place{layer, unit + 1, input};
    const Scaling scaling = scalingOfInput(problem, place);
    values.push_back(scaling.spread > 0 ? storedWeight(network, place) / scaling.spread : 0);
    values[0] -= values.back() * scaling.centre;
  }
  const Scaling output = scalingOfOutput(problem, layer);
  for (double& value : values) value *= output.spread;
  values[0] += output.centre;
  return values;
}

double storedWeight(const neural::Network& network, WeightPlace place) {
  return network.parameters[indexOf(network, place)];
}

double ownUnitsPerStored(const Problem& problem, WeightPlace place) {
  const double spread = scalingOfInput(problem, place).spread;
  return spread > 0 ? scalingOfOutput(problem, place.layer).spread / spread : NAN;
}

std::vector<WeightSetting> weightSettings(const Problem& problem, const Settings& settings) {
  const Numbers& numbers = settings.numbers(kSetWeightsKey);
  if (numbers.size() % 4 != 0) {
    throw InputError(
        "Each weight that is set by hand takes four numbers: its layer, its unit, its input (0 for "
        "the bias) and its value.");
  }
  std::vector<WeightSetting> all;
  for (std::size_t k = 0; k < numbers.size(); k += 4) {
    const auto place = checkedPlace(problem, numbers[k], numbers[k + 1], numbers[k + 2]);
    std::erase_if(all, [&](const WeightSetting& earlier) { return earlier.place == place; });
    all.push_back({place, numbers[k + 3]});
  }
  return all;
}

Values withWeightSet(const Problem& problem, const Settings& settings, WeightSetting setting) {
  auto all = weightSettings(problem, settings);
  std::erase_if(all, [&](const WeightSetting& earlier) { return earlier.place == setting.place; });
  all.push_back(setting);
  Numbers numbers;
  for (const auto& [place, value] : all) {
    numbers.insert(numbers.end(), {1.0 * place.layer, 1.0 * place.unit, 1.0 * place.input, value});
  }
  return {{kSetWeightsKey, numbers}};
}

neural::Network withWeights(const Problem& problem, neural::Network network,
                            const std::vector<WeightSetting>& settings) {
  const auto biasOf = [&](WeightPlace place) {
    return unitInOwnUnits(problem, network, place.layer, place.unit - 1)[0];
  };
  for (const auto& [place, value] : settings) {
    const WeightPlace bias{place.layer, place.unit, 0};
    const double wantedBias = place == bias ? value : biasOf(place);
    if (place != bias) {
      network.parameters[indexOf(network, place)] = value / ownUnitsPerStored(problem, place);
    }
    network.parameters[indexOf(network, bias)] +=
        (wantedBias - biasOf(place)) / ownUnitsPerStored(problem, bias);
  }
  for (const auto& [place, value] : settings) {
    if (std::abs(storedWeight(network, place)) <= kLargestStored &&
        std::isfinite(storedWeight(network, {place.layer, place.unit, 0}))) {
      continue;
    }
    throw InputError("The value " + formatNumber(value) + " for " +
                     quoted(weightName(problem, place)) + " is far out of scale with this data.");
  }
  return network;
}

}  // namespace converge::neural_network
