#include "labs/fitting/overfitting/simulated.h"

#include <cmath>
#include <numbers>

#include "lab/data_parameters.h"
#include "numerics/random/generator.h"

namespace converge::overfitting {
namespace {

// Four columns are strong. Where the rest are weak rather than idle, they hold 70 % of the signal.
Numbers trueWeights(int count, bool restAreIdle) {
  Numbers weights{0.7, -0.5, 0.4, -0.3};
  const auto strong = static_cast<int>(weights.size());
  for (double& weight : weights) weight *= restAreIdle ? 1 : std::sqrt(0.3);
  weights.resize(count, restAreIdle ? 0 : std::sqrt(0.7 / (count - strong)));
  return weights;
}

}  // namespace

double wave(double x) { return std::sin(std::numbers::pi * x); }

Simulation simulate(const Settings& settings, std::uint32_t seed) {
  const auto& id = settings.text(kDatasetKey);
  const int rows = settings.integer("points");
  Simulation simulation{.noise = settings.number("noise")};
  Random random(seed, 0);
  Numbers y(rows), x(rows);
  for (double& value : y) value = simulation.noise * random.normal();
  Table table;
  if (id == "wave") {
    for (int i = 0; i < rows; ++i) {
      x[i] = 2 * (i + random.uniform()) / rows - 1;
      y[i] += wave(x[i]);
    }
    table.columns.push_back({.name = "x", .cells = x});
  } else {
    simulation.weights = trueWeights(settings.integer("columns"), id == "sparse");
  }
  for (const double weight : simulation.weights) {
    for (int i = 0; i < rows; ++i) {
      x[i] = random.normal();
      y[i] += weight * x[i];
    }
    table.columns.push_back({.name = "x" + std::to_string(table.columns.size() + 1), .cells = x});
  }
  table.columns.push_back({.name = "y", .cells = y});
  simulation.table = std::make_shared<const Table>(std::move(table));
  return simulation;
}

// For Gaussian columns, from the mean of an inverse Wishart matrix (Belkin, Hsu and Xu). The
// intercept uses up one row, and the columns that are left out act as more noise.
double expectedTestError(const Simulation& simulation, int columns, double trainingRows) {
  double signal = 0;
  double noise = simulation.noise * simulation.noise;
  for (int j = 0; j < std::ssize(simulation.weights); ++j) {
    (j < columns ? signal : noise) += simulation.weights[j] * simulation.weights[j];
  }
  const double d = columns;
  const double m = trainingRows - 1;
  if (std::abs(d - m) <= 1) return NAN;
  const double error =
      d < m ? noise * (1 + d / (m - d - 1)) : signal * (1 - m / d) + noise * (1 + m / (d - m - 1));
  return error * (1 + 1 / trainingRows);
}

}  // namespace converge::overfitting
