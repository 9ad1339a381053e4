#pragma once

#include <optional>

#include "numerics/optimization/update_rules.h"

// What theory says of a method, given m and L.

namespace converge::optimization {

// The γ above which the method is unstable at curvature L, if it has a fixed rate.
std::optional<double> rateLimit(const Tuning& tuning, double L);

// The factor by which, in the long run, each step shrinks ‖w − w*‖ on a quadratic. For line
// search it is the worst case. Absent for Adam.
std::optional<double> contraction(const Tuning& tuning, const Curvature& curvature);

// The optimal γ and s where m and L hold everywhere; elsewhere γ = 1/L. The rest is kept.
Tuning bestTuning(Tuning tuning, const Curvature& curvature);

// scale × factorᵗ, t steps on.
struct Decay {
  double scale = 0;
  double factor = 1;
  double after(double steps) const;
};

// Each is present only where its hypotheses hold.
struct Bounds {
  std::optional<Decay> gap;       // on f − f*
  std::optional<Decay> distance;  // on ‖w − w*‖²
  // The long-run slope of ‖w − w*‖². It is not a bound: its scale is only the present value.
  std::optional<Decay> distanceSlope;
  // f − f* ≤ this / t, which needs no m.
  std::optional<double> gapTimesSteps;
};

// For the steps that follow this iterate.
Bounds boundsFrom(const Objective& f, const Iterate& at, const Tuning& tuning);

}  // namespace converge::optimization
