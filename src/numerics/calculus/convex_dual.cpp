#include "numerics/calculus/convex_dual.h"

#include <algorithm>
#include <numeric>

#include "numerics/calculus/precise.h"

namespace converge::calculus {
namespace {

// Solves f′(x) = p between two samples, by bisection.
Sample withSlope(const CurveSurvey& survey, double p, Sample low, Sample high) {
  while (high.x - low.x > survey.resolution(high.x)) {
    const Sample middle = survey.curve()(std::midpoint(low.x, high.x), 1);
    (middle.d[1] < p ? low : high) = middle;
  }
  // A stretch of x has that slope to the last digit: the slope of eˣ is 1 at 0, and at −10⁻¹⁷.
  const double slack =
      std::fmin(1e-15 * std::abs(p / high.d[2]), 1e-4 * (survey.high() - survey.low()));
  const Sample plainest = survey.curve()(shortestDecimal(high.x, slack), 1);
  return plainest.d[1] == p && plainest.branch == high.branch ? plainest : high;
}

}  // namespace

DualPoint convexDual(const CurveSurvey& survey, double p) {
  std::vector<DualPoint> candidates;
  const auto consider = [&](const Sample& at, bool tangent) {
    if (!std::isnan(at.d[0])) candidates.push_back({p * at.x - at.d[0], at, tangent});
  };
  for (const auto& at : survey.landmarks()) {
    const double left = at.x > survey.low() ? at.left.limit[0] : NAN;
    const double right = at.x < survey.high() ? at.right.limit[0] : NAN;
    const double lowest = std::fmin(at.value, std::fmin(left, right));
    const bool smooth = at.isContinuous() && at.agrees(1);
    const bool tangent = smooth && std::abs(at.left.limit[1] - p) <= 1e-13 * std::abs(p);
    const bool rises = at.x < survey.high() && at.right.limit[1] < p;
    const bool falls = at.x > survey.low() && at.left.limit[1] > p;
    if (!tangent && at.isContinuous() && (rises || falls)) continue;
    consider({at.x, {lowest, p, at.agrees(2) ? at.left.limit[2] : NAN, NAN}}, tangent);
  }
  const auto& samples = survey.samples();
  for (std::size_t i = 0; i + 1 < samples.size(); ++i) {
    if (!(samples[i].d[1] < p && samples[i + 1].d[1] >= p)) continue;
    if (samples[i].branch != samples[i + 1].branch) continue;
    consider(withSlope(survey, p, samples[i], samples[i + 1]), true);
  }
  if (candidates.empty()) return {};

  // A landmark comes first, and wins a tie: its place is known as a short decimal.
  const double top = std::ranges::max(candidates, {}, &DualPoint::value).value;
  const auto isTop = [&](const DualPoint& point) {
    const double rounding = 1e-14 * (std::abs(top) + std::abs(p * point.maximiser.x));
    return point.value == top || point.value >= top - rounding;
  };
  DualPoint best = *std::ranges::find_if(candidates, isTop);
  best.tied = std::ranges::any_of(candidates, [&](const DualPoint& other) {
    const double apart = std::abs(other.maximiser.x - best.maximiser.x);
    return isTop(other) && apart > 1e-6 * (survey.high() - survey.low());
  });
  return best;
}

}  // namespace converge::calculus
