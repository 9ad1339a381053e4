#include "numerics/geometry/hard_marginal.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numerics/walks/integral.h"

namespace converge::geometry {
namespace {

double freeLength(const HardBox& box) { return box.length - 2 * box.count * box.radius; }

// The stretch that a centre can reach.
double span(const HardBox& box) { return box.length - 2 * box.radius; }

// Rod k, from 0, stands at (2k + 1)R plus the k-th of N sorted points in the free length.
double rodDensity(const HardBox& box, double x) {
  const int others = box.count - 1;
  double sum = 0;
  double ways = 1;
  for (int k = 0; k <= others; ++k) {
    const double u = (x - (2 * k + 1) * box.radius) / freeLength(box);
    if (u >= -1e-12 && u <= 1 + 1e-12) sum += ways * std::pow(u, k) * std::pow(1 - u, others - k);
    ways *= static_cast<double>(others - k) / (k + 1);
  }
  return sum / freeLength(box);
}

// Given both x, the heights must differ by h = √(4R² − Δx²): a share (1 − h/span)² of them do.
double twoDiscDensity(const HardBox& box, double x) {
  const double diameter = 2 * box.radius;
  // Δx = 2R sin(angle) follows the steep ends of h.
  const auto barred = [&](double angle) {
    const double h = diameter * std::cos(angle);
    return h * (1 - std::pow(1 - h / span(box), 2));
  };
  const auto angleAt = [&](double other) {
    return std::asin(std::clamp((other - x) / diameter, -1.0, 1.0));
  };
  const double lost =
      walks::integral(barred, angleAt(box.radius), angleAt(box.length - box.radius), 400);
  return (1 - lost / span(box)) / (span(box) * chanceOfNoOverlap(box));
}

}  // namespace

double chanceOfNoOverlap(const HardBox& box) {
  if (box.dimensions == 1) return std::pow(freeLength(box) / span(box), box.count);
  if (box.count > 2) return NAN;
  // The law of the distance between two points in a unit square, up to s ≤ 1.
  const double s = 2 * box.radius / span(box);
  return 1 - s * s * (std::numbers::pi - 8 * s / 3 + s * s / 2);
}

double marginalDensity(const HardBox& box, double x) {
  if (box.dimensions == 1) return rodDensity(box, x);
  return box.count > 2 ? NAN : twoDiscDensity(box, x);
}

double wallShare(const HardBox& box) {
  if (box.dimensions == 2) {
    const auto density = [&](double x) { return marginalDensity(box, x); };
    return 2 * walks::integral(density, box.radius, 2 * box.radius, 400);
  }
  // Only the outer rods get that near, when the least of N points is below R.
  const double beyond = std::max(0.0, 1 - box.radius / freeLength(box));
  return 2 * (1 - std::pow(beyond, box.count)) / box.count;
}

}  // namespace converge::geometry
