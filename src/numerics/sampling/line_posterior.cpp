#include "numerics/sampling/line_posterior.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "numerics/statistics/moments.h"

namespace converge::sampling {
namespace {

double magnitude(const Moments& values) { return std::max(-values.min, values.max); }

}  // namespace

LinePosterior linePosterior(std::span<const double> x, std::span<const double> y,
                            std::span<const double> errors) {
  // Sums are taken in standard units, so that no offset cancels and no square overflows.
  const auto xs = moments(x);
  const auto ys = moments(y);
  const double yUnit = ys.constant() ? 1 : ys.deviation;
  const double smallestError = errors.empty() ? 1 : std::ranges::min(errors);
  const auto weightedSum = [&](auto term) {
    double sum = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double root = errors.empty() ? 1 : smallestError / errors[i];
      sum += root * root * term((x[i] - xs.mean) / xs.deviation, (y[i] - ys.mean) / yUnit);
    }
    return sum;
  };
  const double weight = weightedSum([](double, double) { return 1.0; });
  const double uMean = weightedSum([](double u, double) { return u; }) / weight;
  const double vMean = weightedSum([](double, double v) { return v; }) / weight;
  const double uu = weightedSum([&](double u, double) { return (u - uMean) * (u - uMean); });
  const double tilt =
      weightedSum([&](double u, double v) { return (u - uMean) * (v - vMean); }) / uu;
  const double misfit = yUnit * std::sqrt(weightedSum([&](double u, double v) {
                          const double residual = v - vMean - tilt * (u - uMean);
                          return residual * residual;
                        }));

  LinePosterior line{.centre = xs.mean + xs.deviation * uMean,
                     .height = ys.mean + yUnit * vMean,
                     .slope = tilt * yUnit / xs.deviation};
  if (errors.empty()) {
    const double rounding = 2 * std::numeric_limits<double>::epsilon() *
                            (magnitude(ys) + std::abs(line.slope) * magnitude(xs));
    const double scatter = misfit / std::sqrt(static_cast<double>(x.size() - 2));
    line.scatter = scatter > rounding ? scatter : 0;
  } else {
    line.chiSquare = std::pow(misfit / smallestError, 2);
  }
  const double noise = errors.empty() ? line.scatter : smallestError;
  line.heightError = noise / std::sqrt(weight);
  line.slopeError = noise / xs.deviation / std::sqrt(uu);
  return line;
}

}  // namespace converge::sampling
