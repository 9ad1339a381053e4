#include "numerics/optimization/objective.h"

#include <algorithm>
#include <cmath>

namespace converge::optimization {

Vector Objective::batchGradient(const Vector& w, int size, Random& random) const {
  Vector estimate = gradient(w);
  for (double& entry : estimate) entry += random.normal() / std::sqrt(size);
  return estimate;
}

double Objective::gap(const Vector& w) const {
  return resolvedGap(value(w), value(facts_.minima.front()));
}

Vector Objective::nearestMinimum(const Vector& w) const {
  return *std::ranges::min_element(
      facts_.minima, {}, [&](const Vector& minimum) { return (w - minimum).squaredNorm(); });
}

double resolvedGap(double loss, double least) {
  return loss - least >= 1e-14 * std::abs(least) ? loss - least : NAN;
}

}  // namespace converge::optimization
