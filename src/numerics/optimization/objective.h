#pragma once

#include <memory>
#include <vector>

#include "numerics/optimization/factorizations.h"
#include "numerics/random/generator.h"

namespace converge::optimization {

// m ≤ D²f ≤ L: the least and greatest curvature.
struct Curvature {
  enum class Holds {
    Everywhere,
    UpperOnly,  // L holds everywhere; m is the curvature at the minimum, or 0
    Locally,    // both describe the neighbourhood of the minima
  };
  double m = 0;
  double L = 0;
  Holds holds = Holds::Locally;
};

// What is known of an objective before any descent.
struct Facts {
  Vector start;
  // A global minimum comes first. Empty if there is none.
  std::vector<Vector> minima;
  Curvature curvature;
  bool convex = false;
  bool quadratic = false;
  // The rows whose mean the loss is; 0 for a loss that is not made of data.
  Index rows = 0;
  // The size of an ordinary loss.
  double lossScale = 1;
  // The minima come from a search, which may have missed some. It met no loss below `lowest`.
  bool surveyed = false;
  double lowest = 0;
};

// A function f(w) to be minimised.
class Objective {
 public:
  virtual ~Objective() = default;

  virtual double value(const Vector& w) const = 0;
  virtual Vector gradient(const Vector& w) const = 0;
  virtual Matrix hessian(const Vector& w) const = 0;
  // An unbiased estimate from `size` rows. Without data, each row is simulated as the gradient
  // plus unit Gaussian noise.
  virtual Vector batchGradient(const Vector& w, int size, Random& random) const;

  // The size of a gradient, as the stopping test sees it.
  virtual double slope(const Vector& gradient) const { return gradient.norm(); }

  // These three need a minimum. The gap is f(w) − f*, or NaN where rounding hides it.
  virtual double gap(const Vector& w) const;
  virtual Vector nearestMinimum(const Vector& w) const;
  // How far w is from that minimum, on a scale where 1 is far.
  virtual double miss(const Vector& w) const { return (w - nearestMinimum(w)).norm(); }

  const Facts& facts() const { return facts_; }
  bool hasMinimum() const { return !facts_.minima.empty(); }
  Index dimension() const { return facts_.start.size(); }

 protected:
  Facts facts_;
};

using SharedObjective = std::shared_ptr<const Objective>;

// loss − least, or NaN if that is no more than their rounding.
double resolvedGap(double loss, double least);

}  // namespace converge::optimization
