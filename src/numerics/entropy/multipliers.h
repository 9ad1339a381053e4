#pragma once

#include <vector>

#include "numerics/linear_algebra/matrix.h"

namespace converge::max_entropy {

// Where a variable can be: Σ weight × g(place) is the sum of g over levels, or its integral.
struct Support {
  std::vector<double> places, weights;
};

// Gauss–Legendre panels that shrink towards 0 and towards both ends, where a law may be narrow.
Support intervalSupport(double low, double high);

// Seeks the law of greatest entropy with ⟨u⟩ = 0, or with ⟨u²⟩ = 1 as well. It has the form
// ρ(u) = exp(λ₁u + λ₂u²)/Z, and its multipliers minimise the convex ln Z − λ₂.
class MultiplierSearch {
 public:
  // There are as many constraints as multipliers: none, one or two.
  MultiplierSearch(Support support, Vector start);

  // This share of Newton's step, or less where that would overshoot.
  void step(double rate);

  const Vector& multipliers() const { return multipliers_; }
  double density(double u) const;
  double mean() const { return mean_; }
  double variance() const { return variance_; }
  double entropy() const { return entropy_; }
  // The largest amount by which a constraint is missed.
  double violation() const;

 private:
  void moveTo(Vector multipliers);
  double exponent(double u) const;
  double dual() const;
  Vector misses() const;

  Support support_;
  Vector multipliers_;
  double logPartition_ = 0;
  double mean_ = 0;
  double variance_ = 0;
  double entropy_ = 0;
  // Of u and u²: the second derivatives of ln Z.
  Matrix covariance_;
};

}  // namespace converge::max_entropy
