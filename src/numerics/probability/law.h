#pragma once

#include <memory>

#include "numerics/random/generator.h"

namespace converge::probability {

// NaN where a moment does not exist.
struct LawMoments {
  double mean = 0;
  double variance = 0;
  double skewness = 0;
  double excessKurtosis = 0;
};

// The distribution of one random variable X. A discrete one takes whole numbers.
class Law {
 public:
  virtual ~Law() = default;

  virtual bool isDiscrete() const { return false; }
  // P(X = x) for a discrete law.
  virtual double density(double x) const = 0;
  // P(X ≤ x)
  virtual double atMost(double x) const = 0;
  // The least x with P(X ≤ x) ≥ probability. At 0 and 1, the ends of the law's range.
  virtual double quantile(double probability) const = 0;
  virtual LawMoments moments() const = 0;
  virtual double draw(Random& random) const { return quantile(openUniform(random)); }

  // P(X < x)
  double below(double x) const;
  double interquartileRange() const { return quantile(0.75) - quantile(0.25); }

  // In (0, 1), so that its quantile and its logarithm are finite.
  static double openUniform(Random& random) {
    return (static_cast<double>(random.bits() >> 12) + 0.5) * 0x1p-52;
  }
};

// A law of the textbooks. Its upper tail is computed as such, never as 1 − P(X ≤ x).
class StockLaw : public Law {
 public:
  // P(X > x)
  virtual double above(double x) const = 0;
  // The least x with P(X > x) ≤ probability.
  virtual double upperQuantile(double probability) const = 0;
  // ln E exp(tX), which is ∞ where the expectation diverges.
  virtual double logGenerating(double t) const = 0;

  // P(X ≥ x)
  double atLeast(double x) const;
  // P(a < X < b)
  double between(double a, double b) const;
};

using SharedLaw = std::shared_ptr<const StockLaw>;

SharedLaw binomialLaw(double trials, double p);
SharedLaw poissonLaw(double mean);
SharedLaw uniformLaw(double from, double to);
SharedLaw exponentialLaw(double rate);
SharedLaw normalLaw(double mean, double deviation);
SharedLaw laplaceLaw(double location, double scale);
SharedLaw cauchyLaw(double location, double scale);
SharedLaw chiSquaredLaw(double degrees);
SharedLaw studentLaw(double degrees);
SharedLaw fisherLaw(double numeratorDegrees, double denominatorDegrees);

}  // namespace converge::probability
