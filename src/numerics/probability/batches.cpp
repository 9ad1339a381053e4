#include "numerics/probability/batches.h"

#include <algorithm>
#include <cmath>

#include "numerics/statistics/moments.h"

namespace converge::probability {

double varianceInflation(double rho, double n) {
  return (1 + rho) / (1 - rho) - 2 * rho * (1 - std::pow(rho, n)) / (n * (1 - rho) * (1 - rho));
}

double statisticOf(Statistic statistic, std::vector<double> values) {
  if (statistic == Statistic::Mean) return moments(values).mean;
  if (statistic == Statistic::Deviation) return moments(values).deviation;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  if (values.size() % 2 == 1) return *middle;
  return (*std::max_element(values.begin(), middle) + *middle) / 2;
}

}  // namespace converge::probability
