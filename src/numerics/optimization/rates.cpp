#include "numerics/optimization/rates.h"

#include <algorithm>
#include <cmath>

namespace converge::optimization {
namespace {

// Optimal settings lie on the edge of their hypotheses, and must survive rounding.
constexpr double kEdge = 1 + 1e-9;

// The larger |ρ| with ρ² = bρ − c.
double largerRoot(double b, double c) {
  const double discriminant = b * b - 4 * c;
  return discriminant < 0 ? std::sqrt(c) : (std::abs(b) + std::sqrt(discriminant)) / 2;
}

// Along a direction of curvature h, the error is multiplied by a root of its recursion.
double contractionAt(const Tuning& tuning, double h) {
  const double plain = 1 - tuning.rate * h;
  const double s = tuning.momentum;
  if (tuning.method == Method::HeavyBall) return largerRoot(plain + s, s);
  if (tuning.method == Method::Nesterov) return largerRoot((1 + s) * plain, s * plain);
  return std::abs(plain);
}

// The theorem is for γ = 1/L and s = (1 − √r)/(1 + √r). Any larger L and smaller m are true of f
// as well, so it covers every γ and s that such a pair gives.
std::optional<Decay> nesterovBound(const Objective& f, const Iterate& at, const Tuning& tuning) {
  const auto [m, L, holds] = f.facts().curvature;
  const double rootR = (1 - tuning.momentum) / (1 + tuning.momentum);
  if (tuning.rate * L > kEdge || rootR * rootR > tuning.rate * m * kEdge) return {};
  // The energy V shrinks by ρ at each step. From rest it is at most twice the gap.
  const double rho = 1 - rootR;
  const Vector& minimum = f.facts().minima.front();
  const double gap = f.gap(at.w);
  const double energy =
      gap + (at.w - minimum - rho * (at.previous - minimum)).squaredNorm() / (2 * tuning.rate);
  return Decay{std::max(2 * gap, energy), rho};
}

}  // namespace

std::optional<double> rateLimit(const Tuning& tuning, double L) {
  const double s = tuning.momentum;
  if (!usesRate(tuning.method) || tuning.method == Method::Adam) return {};
  if (tuning.method == Method::HeavyBall) return 2 * (1 + s) / L;
  if (tuning.method == Method::Nesterov) return 2 * (1 + s) / ((1 + 2 * s) * L);
  return 2 / L;
}

std::optional<double> contraction(const Tuning& tuning, const Curvature& curvature) {
  const auto [m, L, holds] = curvature;
  if (tuning.method == Method::Adam) return {};
  if (tuning.method == Method::Newton) return 0;
  if (tuning.method == Method::LineSearch) return (L - m) / (L + m);
  return std::max(contractionAt(tuning, m), contractionAt(tuning, L));
}

Tuning bestTuning(Tuning tuning, const Curvature& curvature) {
  const auto [m, L, holds] = curvature;
  const bool proven = holds == Curvature::Holds::Everywhere;
  const double rootR = std::sqrt(m / L);
  tuning.rate = tuning.method == Method::Plain && proven ? 2 / (m + L) : 1 / L;
  if (m > 0) tuning.momentum = (1 - rootR) / (1 + rootR);
  if (tuning.method == Method::HeavyBall && proven) {
    tuning.rate *= 4 / ((1 + rootR) * (1 + rootR));
    tuning.momentum *= tuning.momentum;
  }
  return tuning;
}

double Decay::after(double steps) const { return scale * std::pow(factor, steps); }

Bounds boundsFrom(const Objective& f, const Iterate& at, const Tuning& tuning) {
  const auto [m, L, holds] = f.facts().curvature;
  if (!f.hasMinimum() || holds == Curvature::Holds::Locally || isNoisy(f, tuning)) return {};
  const double gamma = tuning.rate;
  const double distance = (at.w - f.nearestMinimum(at.w)).squaredNorm();
  const bool plain = tuning.method == Method::Plain || tuning.method == Method::Stochastic;
  if (holds == Curvature::Holds::UpperOnly) {
    if (!plain || !f.facts().convex || gamma * L > kEdge) return {};
    return {.gapTimesSteps = distance / (2 * gamma)};
  }

  const double factor = std::pow(contraction(tuning, f.facts().curvature).value_or(1), 2);
  if (factor >= 1) return {};
  if (plain) {
    // 1 − r at γ = 1/L, and ((1 − r)/(1 + r))² at γ = 2/(m + L).
    return {.gap = Decay{f.gap(at.w), std::max(0.0, 1 - m * gamma * (2 - gamma * L))},
            .distance = Decay{distance, factor}};
  }
  if (tuning.method == Method::Nesterov) return {.gap = nesterovBound(f, at, tuning)};
  if (!f.facts().quadratic) return {};
  if (tuning.method == Method::LineSearch) return {.gap = Decay{f.gap(at.w), factor}};
  if (tuning.method == Method::HeavyBall) return {.distanceSlope = Decay{distance, factor}};
  return {};
}

}  // namespace converge::optimization
