#include "numerics/fitting/profile.h"

#include <algorithm>
#include <numbers>

#include "numerics/fitting/minimiser.h"

namespace converge::fitting {
namespace {

constexpr double kFitTolerance = 3e-3;

struct Search {
  double target;
  // In multiples of the distance that the parabola foretells.
  double reach;
  double accuracy;
};

Minimiser lowestFrom(const FitProblem& problem, const Vector& guess, const Freedom& freedom) {
  Minimiser minimiser(problem, guess, freedom, {.firstDamping = 1e-8, .plainSteps = 2});
  minimiser.run(40, kFitTolerance);
  return minimiser;
}

// Walks the floor of the valley in strides. The square root of the rise grows about linearly with
// the distance t, so a secant finds the place in a few fits.
Limit walk(const FitProblem& problem, const Freedom& others, const Point& from, Index moved,
           Vector stride, const Search& search) {
  struct Probe {
    double t, height;
  };
  Probe inside{0, 0};
  Probe outside{INFINITY, INFINITY};
  Point reached = from;
  double t = 1;
  for (int round = 0; round < 24; ++round) {
    // The other parameters follow the stride, unless they are better off where they were.
    const Vector ahead = reached.at + (t - inside.t) * stride;
    Vector alone = reached.at;
    alone[moved] = ahead[moved];
    const bool follow = problem.cost(ahead) <= problem.cost(alone);
    const auto fit = lowestFrom(problem, follow ? ahead : alone, others);
    const Point& here = fit.point();
    const double height =
        std::sqrt(std::max(0.0, here.cost - from.cost) / (search.target - from.cost));
    if (std::abs(height - 1) < search.accuracy) {
      return {fit.hasConverged(10 * kFitTolerance) ? Limit::Kind::Found : Limit::Kind::Lost, here};
    }
    const Probe before = inside;
    (height < 1 ? inside : outside) = {t, std::min(height, 3.0)};
    if (height < 1) {
      stride = (here.at - reached.at) / (t - before.t);
      reached = here;
    }
    if (std::isfinite(outside.t)) {
      t = std::lerp(inside.t, outside.t, (1 - inside.height) / (outside.height - inside.height));
    } else if (t >= search.reach) {
      return {Limit::Kind::Open, reached};
    } else {
      const double slope = std::max(height - before.height, 1e-9) / (t - before.t);
      t = std::min({t + (1 - height) / slope, 3 * t, search.reach});
    }
  }
  return {Limit::Kind::Lost, reached};
}

Limits limitsOf(const FitProblem& problem, const Freedom& freedom, const Point& from, Index moved,
                const Search& search) {
  const LocalModel model(problem, from.at, freedom.free);
  if (!model.isValid() || from.cost >= search.target) return {{.point = from}, {.point = from}};
  const Vector stride =
      std::sqrt(search.target - from.cost) * model.uncertainty().oneErrorAlong(moved);
  const auto others = freedom.holding(moved);
  return {walk(problem, others, from, moved, -stride, search),
          walk(problem, others, from, moved, stride, search)};
}

}  // namespace

Limits profileLimits(const Minimum& minimum, Index parameter) {
  const auto& [problem, freedom, point, unit] = minimum;
  return limitsOf(problem, freedom, point, parameter, {point.cost + unit, 1000, 5e-4});
}

Contour profileContour(const Minimum& minimum, Index across, Index up, double rise) {
  constexpr int kHalf = 9;
  const auto& [problem, freedom, best, unit] = minimum;
  const Search search{best.cost + rise * unit, 4, 0.01};
  const auto ends = limitsOf(problem, freedom, best, across, {search.target, search.reach, 1e-3});
  const auto others = freedom.holding(across);
  Contour contour;
  for (int column = -kHalf; column <= kHalf; ++column) {
    // The columns crowd towards the ends, where the outline turns.
    const double share = std::sin(std::numbers::pi / 2 * std::abs(column) / kHalf);
    const Vector& end = (column < 0 ? ends.low : ends.high).point.at;
    const auto floor = lowestFrom(problem, best.at + share * (end - best.at), others).point();
    const auto [low, high] = limitsOf(problem, others, floor, up, search);
    contour.x.push_back(floor.at[across]);
    contour.low.push_back(low.point.at[up]);
    contour.high.push_back(high.point.at[up]);
  }
  return contour;
}

}  // namespace converge::fitting
