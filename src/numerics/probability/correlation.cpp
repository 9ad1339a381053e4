#include "numerics/probability/correlation.h"

#include <algorithm>
#include <cmath>

#include "numerics/statistics/moments.h"

namespace converge::probability {

Correlation correlationOf(std::span<const double> x, std::span<const double> y) {
  const auto ofX = moments(x);
  const auto ofY = moments(y);
  if (!(ofX.deviation > 0 && ofY.deviation > 0)) return {NAN, NAN, NAN, NAN};
  const auto sum = [&](auto term) {
    double total = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      total += term((x[i] - ofX.mean) / ofX.deviation, (y[i] - ofY.mean) / ofY.deviation);
    }
    return total;
  };
  const auto degrees = static_cast<double>(x.size() - 1);
  const double r = std::clamp(sum([](double u, double v) { return u * v; }) / degrees, -1.0, 1.0);
  // The delta method: each pair moves r by this much, over their number.
  const double influences = sum([&](double u, double v) {
    const double influence = u * v - r * (u * u + v * v) / 2;
    return influence * influence;
  });
  const double slope = r * ofY.deviation / ofX.deviation;
  return {r, std::sqrt(influences) / degrees, slope, ofY.mean - slope * ofX.mean};
}

double plottingPosition(std::size_t index, std::size_t count) {
  const auto n = static_cast<double>(count);
  if (index + 1 == count) return std::pow(0.5, 1 / n);
  if (index == 0) return 1 - std::pow(0.5, 1 / n);
  return (static_cast<double>(index) + 0.6825) / (n + 0.365);
}

}  // namespace converge::probability
