#include "numerics/markov/evolution.h"

#include <cmath>

namespace converge::markov {

Vector evolve(const Matrix& transitions, const Vector& distribution) {
  Vector next = Vector::Zero(distribution.size());
  for (Index from = 0; from < distribution.size(); ++from) {
    // What drains away would end as subnormal numbers, which are slow.
    if (distribution[from] > 1e-200) next += distribution[from] * transitions.col(from);
  }
  return next / next.sum();
}

Index nextState(const Matrix& transitions, Index from, Random& random) {
  double left = random.uniform();
  Index chosen = from;
  for (Index to = 0; to < transitions.rows() && left >= 0; ++to) {
    if (transitions(to, from) > 0) chosen = to;
    left -= transitions(to, from);
  }
  return chosen;
}

double fittedDecayTime(std::span<const double> steps, std::span<const double> distances) {
  const auto count = static_cast<Index>(steps.size() - steps.size() / 2);
  if (count < 2 || distances[steps.size() / 2] < std::exp(1) * distances.back()) return NAN;
  Vector t = Eigen::Map<const Vector>(steps.last(count).data(), count);
  t.array() -= t.mean();
  double slope = 0;
  for (Index i = 0; i < count; ++i) slope += t[i] * std::log(distances.last(count)[i]);
  return -t.squaredNorm() / slope;
}

}  // namespace converge::markov
