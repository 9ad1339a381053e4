#include "labs/fitting/regression/simulated.h"

#include <cmath>

#include "lab/data_parameters.h"
#include "labs/fitting/regression/problem.h"
#include "numerics/random/generator.h"

namespace converge::regression {
namespace {

struct Experiment {
  Column x, y;
  Interval span;
  Numbers truth;
  // The deviations of the noise lie in this range.
  Interval noise;
  bool hasErrorBars = true;
};

Experiment experimentFor(const std::string& id) {
  if (id == "train") return {{"t", "s"}, {"z", "m"}, {0, 30}, {50, 25}, {20, 55}};
  if (id == "ball") return {{"t", "s"}, {"h", "m"}, {0, 1.2}, {1.5, 8, -4.905}, {0.06, 0.14}};
  if (id == "wave") return {{"x"}, {"y"}, {-1, 1}, {0.3, 2, -0.5, -2.5}, {0.2, 0.2}, false};
  return {{"celsius", "°C"}, {"length", "mm"}, {10, 90}, {500, 0.0115}, {0.04, 0.04}, false};
}

}  // namespace

Simulation simulate(const Settings& settings, std::uint32_t seed) {
  const auto& id = settings.text(kDatasetKey);
  auto experiment = experimentFor(id);
  const int count = settings.integer("points");
  const auto [first, last] = experiment.span;
  Random random(seed, 0);
  Numbers x, y, bars, fahrenheit;
  for (int i = 0; i < count; ++i) {
    x.push_back(first + (last - first) * (i + random.uniform(0.2, 0.8)) / count);
    const double noise = random.uniform(experiment.noise.low, experiment.noise.high);
    y.push_back(polynomialAt(experiment.truth, x.back()) + noise * random.normal());
    bars.push_back(noise * settings.number("bar_scale"));
    fahrenheit.push_back(1.8 * x.back() + 32);
  }
  experiment.x.cells = x;
  experiment.y.cells = y;
  std::vector<Column> columns{experiment.x, experiment.y};
  if (experiment.hasErrorBars) columns.push_back({"sigma", experiment.y.unit, bars});
  if (id == "rod") {
    columns.insert(columns.begin() + 1, {"fahrenheit", "°F", fahrenheit});
    experiment.truth.clear();
  }
  return {std::make_shared<const Table>(Table{.columns = columns}), experiment.truth};
}

}  // namespace converge::regression
