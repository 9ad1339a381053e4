#pragma once

#include <cmath>
#include <cstddef>
#include <memory>

#include "numerics/sampling/marginal.h"
#include "numerics/sampling/target.h"

namespace converge::sampling {

// A target whose answer is known at every temperature, to judge samplers by.
class KnownTarget : public Target {
 public:
  virtual Marginal marginal(std::size_t axis, double temperature) const = 0;
  // Holds every mode and nearly all of the probability.
  virtual Grid window(std::size_t axis, double temperature) const = 0;
  // Above this temperature the tails are too heavy for a mean to have an error bar.
  virtual double hottest() const { return INFINITY; }
};

using SharedTarget = std::shared_ptr<const KnownTarget>;

// E = w⁴ − 6w² + 2w
SharedTarget doubleWell();

// In two dimensions, with variances 1.
SharedTarget correlatedGaussian(double correlation);

// x ~ N(0, 1) and y ~ N((x² − 1)/2, 0.5²)
SharedTarget banana();

// Three round Gaussians of deviation 0.55, with weights 0.5, 0.3 and 0.2.
SharedTarget mixture();

// Neal's funnel: v ~ N(0, 3²) and x ~ N(0, eᵛ)
SharedTarget funnel();

// The round Student's t in two dimensions: E = (ν + 2)/2 · log(1 + r²/ν)
SharedTarget studentT(double degrees);

}  // namespace converge::sampling
