#pragma once

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "lab/figure.h"
#include "lab/report.h"
#include "numerics/statistics/running_moments.h"

// For labs that set averages over random systems against a theory.

namespace converge::ensemble {

inline constexpr Style kTheory = {.ink = Ink::Text, .width = 1.5, .theory = true};
// A theory that runs off to infinity or to zero, and must not stretch the axes.
inline constexpr Style kUnboundedTheory = {
    .ink = Ink::Text, .width = 1.5, .theory = true, .ignoredByAxes = true};

// Of the mean of independent values.
inline double standardError(const RunningMoments& moments) {
  return moments.deviation() / std::sqrt(static_cast<double>(moments.count()));
}

// A value that only one system had has an error as large as itself, and its bar would have no end.
inline bool suitsLogAxis(const RunningMoments& moments) {
  return moments.mean() > (moments.count() > 1 ? 1.01 * standardError(moments) : 0);
}

// The metric with its error, which programs get as KEY_error.
inline void addWithError(std::vector<Metric>& metrics, Metric metric, double error) {
  Metric second = {.key = metric.key + "_error",
                   .label = metric.label + ", error",
                   .value = error,
                   .help = "One standard error.",
                   .quiet = true};
  if (std::isfinite(error)) metric.error = error;
  metrics.push_back(std::move(metric));
  metrics.push_back(std::move(second));
}

}  // namespace converge::ensemble
