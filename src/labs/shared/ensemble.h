#pragma once

#include <cmath>

#include "lab/figure.h"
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

}  // namespace converge::ensemble
