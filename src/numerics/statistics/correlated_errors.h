#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "numerics/random/generator.h"

namespace converge {

// Errors of unit size with the correlations ρ = LLᵀ. A contribution is cᵢ = (∂f/∂xᵢ) σᵢ.
class CorrelatedErrors {
 public:
  // From all n × n coefficients. Empty if no errors can be correlated in that way.
  static std::optional<CorrelatedErrors> withCorrelations(std::size_t count,
                                                          std::vector<double> correlations);

  // √(Σᵢⱼ cᵢ ρᵢⱼ cⱼ)
  double combined(std::span<const double> contributions) const;
  // cᵢ Σⱼ ρᵢⱼ cⱼ / σ². The shares add up to 1, and one that offsets the others is negative.
  double share(std::size_t i, std::span<const double> contributions) const;
  // Gaussian, with mean 0 and variance 1.
  void draw(Random& random, std::span<double> errors) const;

 private:
  CorrelatedErrors() = default;

  std::size_t count_ = 0;
  std::vector<double> correlations_;
  std::vector<double> factor_;
};

// Σ|cᵢ|, which no correlation can exceed.
double worstCaseError(std::span<const double> contributions);

}  // namespace converge
