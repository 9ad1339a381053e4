#pragma once

#include <cmath>
#include <memory>

#include "numerics/optimization/descent.h"
#include "numerics/optimization/linear_fit.h"

namespace converge::optimization {

inline Vector randomVector(Index size, Random& random) {
  Vector values(size);
  for (double& value : values) value = random.normal();
  return values;
}

struct Sample {
  Matrix x;
  Vector y;
};

// Three correlated columns of unequal scale, and a noisy y or overlapping classes.
inline Sample randomSample(Loss loss, Random& random) {
  Sample sample{Matrix(60, 3), Vector(60)};
  for (Index i = 0; i < sample.y.size(); ++i) {
    const double shared = random.normal();
    for (Index j = 0; j < 3; ++j) sample.x(i, j) = (shared + random.normal() + 1) * (j + 1);
    const double z = shared + 2 * random.normal();
    sample.y[i] = loss == Loss::Square ? 3 * z + 5 : z > 0 ? 1 : 0;
  }
  return sample;
}

inline std::shared_ptr<const LinearFit> fitOf(Loss loss, const Sample& sample, double lambda,
                                              Scaling scaling) {
  auto fit = std::make_shared<LinearFit>(
      std::make_shared<const Design>(makeDesign(loss, sample.x, sample.y)), lambda, scaling);
  for (bool found = false; !found;) found = fit->seekOptimum();
  return fit;
}

inline Descent descentFrom(const SharedObjective& f, const Vector& start, const Tuning& tuning) {
  return {f, start, tuning, {1e-10, 100000}, Random(1, 0)};
}

inline Descent finished(Descent descent) {
  while (descent.outcome() == Outcome::Running) descent.step();
  return descent;
}

}  // namespace converge::optimization
