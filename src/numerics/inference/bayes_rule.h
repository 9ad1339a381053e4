#pragma once

#include <vector>

namespace converge::inference {

// P(A | B) from P(A), P(B | A) and P(B | not A). NaN where B cannot happen.
double posteriorProbability(double prior, double ifTrue, double ifFalse);

// A belief about a coin's chance of heads, with a density ∝ p^(a − 1) (1 − p)^(b − 1).
struct BetaBelief {
  double a = 1;
  double b = 1;

  BetaBelief after(double heads, double tails) const { return {a + heads, b + tails}; }
  double mean() const { return a / (a + b); }
  double deviation() const;
  // NaN where the density is flat or has a peak at each end.
  double mode() const;
  double density(double p) const;
  double quantile(double probability) const;
  double chanceAbove(double p) const;
  // The chance of so many heads, in any order, before they were seen.
  double evidence(double heads, double tails) const;
};

struct GaussianClass {
  double share = 0.5;
  double mean = 0;
  double deviation = 1;

  // P(class) ρ(x | class)
  double jointDensity(double x) const;
  double jointAbove(double x) const;
};

// ln [P(B | x) / P(A | x)] = curvature·x² + slope·x + intercept
class GaussianPair {
 public:
  GaussianPair(const GaussianClass& first, const GaussianClass& second);

  double logOdds(double x) const { return (curvature * x + slope) * x + intercept; }
  double posterior(double x) const;
  // Where the classes are equally probable, rising.
  std::vector<double> boundaries() const;
  // How often the more probable class is the wrong one.
  double bayesError() const;

  GaussianClass a, b;
  double curvature, slope, intercept;
};

}  // namespace converge::inference
