#include "numerics/optimization/line_search.h"

#include <cmath>

namespace converge::optimization {

// It looks for a zero of the derivative, which stays accurate long after rounding has hidden the
// differences in f.
double searchLine(const Objective& f, const Vector& w, const Vector& gradient, double guess) {
  struct Probe {
    double rate;
    double fall;  // −df/dγ, relative to its value at γ = 0
  };
  const double length = gradient.stableNorm();
  if (length == 0) return guess;
  const Vector direction = gradient / length;
  const auto probe = [&](double rate) {
    const double fall = direction.dot(f.gradient(w - rate * gradient)) / length;
    // Outside its domain, a loss counts as rising.
    return Probe{rate, std::isfinite(fall) ? fall : -1};
  };

  Probe before{0, 1};
  if (!(guess > 0)) guess = 1 / f.hessian(w).norm();
  Probe beyond = probe(std::isfinite(guess) ? guess : 1);
  for (int doublings = 0; beyond.fall > 0; ++doublings) {
    // A loss without a minimum falls for ever.
    if (doublings == (f.hasMinimum() ? 60 : 1)) return beyond.rate;
    before = beyond;
    beyond = probe(2 * beyond.rate);
  }

  // False position; halving the end that stays keeps it from creeping.
  Probe best = beyond;
  for (int trials = 0; trials < 30; ++trials) {
    const double share = before.fall / (before.fall - beyond.fall);
    best = probe(std::lerp(before.rate, beyond.rate, share));
    if (!(std::abs(best.fall) > 1e-4)) break;
    (best.fall > 0 ? beyond : before).fall /= 2;
    (best.fall > 0 ? before : beyond) = best;
  }
  // Past a hump, the derivative can vanish higher up than it began.
  return f.facts().convex ? best.rate : backtrack(f, w, gradient, best.rate);
}

double backtrack(const Objective& f, const Vector& w, const Vector& step, double rate) {
  const double loss = f.value(w);
  const double ceiling = loss + 1e-13 * std::abs(loss);
  for (int halvings = 0; halvings < 200 && !(f.value(w - rate * step) <= ceiling); ++halvings) {
    rate /= 2;
  }
  return rate;
}

}  // namespace converge::optimization
