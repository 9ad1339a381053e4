#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <vector>

#include "numerics/sampling/target.h"

namespace converge::sampling {

// Evenly spaced places that include both ends.
struct Grid {
  double low = 0;
  double high = 1;
  std::size_t count = 241;

  double spacing() const { return (high - low) / static_cast<double>(count - 1); }
  double operator[](std::size_t i) const { return low + static_cast<double>(i) * spacing(); }
};

// The exact distribution of one coordinate.
struct Marginal {
  // NaN where the tails are too heavy for them to exist.
  double mean = NAN;
  double deviation = NAN;
  Grid grid;
  // On the grid; empty where the target cannot be normalised.
  std::vector<double> density;
};

std::vector<double> tabulate(const Grid& grid, const std::function<double(double)>& function);

double normalDensity(double x, double mean, double deviation);

// ∫ f(z) φ(z) dz over the standard normal density φ.
double normalAverage(const std::function<double(double)>& function);

// The marginal of exp(−E/T) in one or two dimensions, by the trapezoidal rule. That converges
// faster than any power of the spacing if the grid, used on each axis, reaches into the far tails.
Marginal integratedMarginal(const Target& target, std::size_t axis, double temperature,
                            const Grid& grid);

}  // namespace converge::sampling
