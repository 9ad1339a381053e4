#include "numerics/sampling/marginal.h"

#include <algorithm>
#include <numbers>

namespace converge::sampling {

std::vector<double> tabulate(const Grid& grid, const std::function<double(double)>& function) {
  std::vector<double> values(grid.count);
  for (std::size_t i = 0; i < grid.count; ++i) values[i] = function(grid[i]);
  return values;
}

double normalDensity(double x, double mean, double deviation) {
  const double z = (x - mean) / deviation;
  return std::exp(-z * z / 2) / (deviation * std::sqrt(2 * std::numbers::pi));
}

double normalAverage(const std::function<double(double)>& function) {
  static constexpr Grid kNodes{-6, 6, 401};
  static const auto weights =
      tabulate(kNodes, [](double z) { return normalDensity(z, 0, 1) * kNodes.spacing(); });
  double sum = 0;
  for (std::size_t i = 0; i < kNodes.count; ++i) sum += weights[i] * function(kNodes[i]);
  return sum;
}

Marginal integratedMarginal(const Target& target, std::size_t axis, double temperature,
                            const Grid& grid) {
  const std::size_t across = target.dimension() == 2 ? grid.count : 1;
  std::vector<double> energies(grid.count * across);
  Position at(target.dimension());
  for (std::size_t i = 0; i < energies.size(); ++i) {
    std::ranges::fill(at, grid[i % across]);
    at[axis] = grid[i / across];
    energies[i] = target.energy(at);
  }

  // Measuring from the lowest energy keeps a cold target from overflowing.
  const double lowest = std::ranges::min(energies);
  std::vector<double> density(grid.count);
  for (std::size_t i = 0; i < energies.size(); ++i) {
    density[i / across] += std::exp((lowest - energies[i]) / temperature);
  }
  const auto integral = [&](auto function) {
    double sum = 0;
    for (std::size_t i = 0; i < grid.count; ++i) sum += density[i] * function(grid[i]);
    return sum * grid.spacing();
  };
  const double total = integral([](double) { return 1.0; });
  for (double& value : density) value /= total;
  const double mean = integral([](double x) { return x; });
  const double variance = integral([&](double x) { return (x - mean) * (x - mean); });
  return {mean, std::sqrt(variance), grid, density};
}

}  // namespace converge::sampling
