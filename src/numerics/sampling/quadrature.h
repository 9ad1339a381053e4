#pragma once

#include <cmath>
#include <functional>
#include <span>
#include <vector>

#include "numerics/sampling/marginal.h"

// Integrating a density of which nothing is known but a few places where it is high.

namespace converge::sampling {

// −log of a density that need not be normalised; +∞ outside its domain.
using Cost = std::function<double(double)>;
using Energy = std::function<double(std::span<const double>)>;

struct LineSearch {
  // The first is the likeliest.
  std::vector<double> hints;
  // Of the likeliest peak.
  double width = 1;
  // At least that width. The search reaches 10¹² times as far.
  double scale = 1;
};

struct LineIntegral {
  struct Node {
    double place;
    double share;
  };

  double quantile(double share) const;

  double logMass = -INFINITY;
  // How many of the mass, the mean and the variance are finite.
  int finiteMoments = 0;
  // Whether the quadrature reached its accuracy.
  bool resolved = false;
  double mean = NAN;
  double deviation = NAN;
  // In rising order; the shares add up to 1.
  std::vector<Node> nodes;
};

// The marginal cost of one coordinate of exp(−E/T), in one or two dimensions, with a search for
// each.
Cost marginalCost(const Energy& energy, std::size_t axis, double temperature,
                  const std::vector<LineSearch>& searches);

// Over the whole line. `nested` says that the cost is itself an integral, slow and less exact.
LineIntegral integrateLine(const Cost& cost, const LineSearch& search, bool nested);

}  // namespace converge::sampling
