#include "labs/fitting/curve-fit/simulated.h"

#include <utility>

#include "formula/parser.h"
#include "numerics/random/generator.h"

namespace converge::curve_fit {

Table simulate(const Simulation& simulation, std::uint32_t seed) {
  Names names;
  Numbers arguments;
  for (const auto& [name, value] : parseAssignments("truth", simulation.truth)) {
    names.push_back(name);
    arguments.push_back(value);
  }
  arguments.push_back(0);
  const Model model(formula::parseFormula(simulation.model.formula), names, {"x"});
  const auto curve = [&](double x) {
    arguments.back() = x;
    return model.value(arguments);
  };

  Random random(seed, 0);
  const auto [low, high] = simulation.range;
  Numbers x, y, errors;
  if (simulation.y == nullptr) {
    // Events come at a constant rate above the curve's, and are kept in proportion to it.
    constexpr double kCeiling = 128;
    for (double at = low; (at -= std::log1p(-random.uniform()) / kCeiling) < high;) {
      if (kCeiling * random.uniform() < curve(at)) x.push_back(at);
    }
    return {.columns = {{.name = simulation.x, .cells = std::move(x)}}};
  }
  for (int i = 0; i < simulation.points; ++i) {
    const double at = std::lerp(low, high, i / (simulation.points - 1.0));
    x.push_back(at + simulation.errorOfX * random.normal());
    errors.push_back(simulation.error * random.uniform(0.75, 1.25));
    y.push_back(curve(at) + errors.back() * random.normal());
  }
  Table table{.columns = {{.name = simulation.x, .cells = x},
                          {.name = simulation.y, .cells = y},
                          {.name = "error", .cells = errors}}};
  if (simulation.errorOfX > 0) {
    table.columns.push_back({.name = "dt", .cells = Numbers(x.size(), simulation.errorOfX)});
  }
  return table;
}

}  // namespace converge::curve_fit
