#include "numerics/inference/null_law.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numerics/statistics/distributions.h"
#include "numerics/statistics/test_distributions.h"

namespace converge::inference {

double NullLaw::density(double x) const {
  if (family == Family::Normal) return std::exp(-x * x / 2) / std::sqrt(2 * std::numbers::pi);
  if (family == Family::Student) return studentDensity(x, degrees);
  if (family == Family::ChiSquared) return chiSquaredDensity(x, degrees);
  return fisherDensity(x, degrees, denominatorDegrees);
}

double NullLaw::lowerTail(double x) const {
  if (isSymmetric()) return upperTail(-x);
  if (family == Family::ChiSquared) return chiSquaredLowerTail(x, degrees);
  return fisherLowerTail(x, degrees, denominatorDegrees);
}

double NullLaw::upperTail(double x) const {
  if (family == Family::Normal) return normalUpperTail(x);
  if (family == Family::Student) return studentUpperTail(x, degrees);
  if (family == Family::ChiSquared) return chiSquaredUpperTail(x, degrees);
  return fisherUpperTail(x, degrees, denominatorDegrees);
}

double NullLaw::lowerQuantile(double probability) const {
  if (family == Family::Normal) return normalQuantile(probability);
  if (family == Family::Student) return studentQuantile(probability, degrees);
  if (family == Family::ChiSquared) return chiSquaredQuantile(probability, degrees);
  return fisherQuantile(probability, degrees, denominatorDegrees);
}

double NullLaw::upperQuantile(double probability) const {
  if (isSymmetric()) return -lowerQuantile(probability);
  if (family == Family::ChiSquared) return chiSquaredUpperQuantile(probability, degrees);
  return fisherUpperQuantile(probability, degrees, denominatorDegrees);
}

double NullLaw::pValue(double statistic, Alternative alternative) const {
  if (alternative == Alternative::Less) return lowerTail(statistic);
  if (alternative == Alternative::Greater) return upperTail(statistic);
  return std::min(2 * std::min(lowerTail(statistic), upperTail(statistic)), 1.0);
}

Acceptance NullLaw::acceptance(double alpha, Alternative alternative) const {
  if (alternative == Alternative::Less) return {lowerQuantile(alpha), INFINITY};
  if (alternative == Alternative::Greater) {
    return {isSymmetric() ? -INFINITY : 0, upperQuantile(alpha)};
  }
  return {lowerQuantile(alpha / 2), upperQuantile(alpha / 2)};
}

}  // namespace converge::inference
