#include "numerics/statistics/correlated_errors.h"

#include <cmath>
#include <utility>

namespace converge {

// Cholesky's method, with a zero column where an error is fixed by the earlier ones, as at ρ = ±1.
std::optional<CorrelatedErrors> CorrelatedErrors::withCorrelations(
    std::size_t count, std::vector<double> correlations) {
  constexpr double kZeroPivot = 1e-14;
  std::vector<double> factor(count * count);
  for (std::size_t j = 0; j < count; ++j) {
    for (std::size_t i = j; i < count; ++i) {
      double rest = correlations[i * count + j];
      for (std::size_t k = 0; k < j; ++k) rest -= factor[i * count + k] * factor[j * count + k];
      const double pivot = factor[j * count + j];
      if (i == j) {
        if (rest < -kZeroPivot) return {};
        factor[j * count + j] = rest > kZeroPivot ? std::sqrt(rest) : 0;
      } else if (pivot > 0) {
        factor[i * count + j] = rest / pivot;
      } else if (rest * rest > kZeroPivot) {
        return {};
      }
    }
  }
  CorrelatedErrors errors;
  errors.count_ = count;
  errors.correlations_ = std::move(correlations);
  errors.factor_ = std::move(factor);
  return errors;
}

// As ‖Lᵀc‖, which keeps its digits where contributions cancel, and cannot overflow.
double CorrelatedErrors::combined(std::span<const double> contributions) const {
  double length = 0;
  for (std::size_t j = 0; j < count_; ++j) {
    double part = 0;
    for (std::size_t i = j; i < count_; ++i) part += factor_[i * count_ + j] * contributions[i];
    length = std::hypot(length, part);
  }
  return length;
}

double CorrelatedErrors::share(std::size_t i, std::span<const double> contributions) const {
  double linked = 0;
  for (std::size_t j = 0; j < count_; ++j)
    linked += correlations_[i * count_ + j] * contributions[j];
  const double sigma = combined(contributions);
  return (contributions[i] / sigma) * (linked / sigma);
}

void CorrelatedErrors::draw(Random& random, std::span<double> errors) const {
  for (double& error : errors) error = random.normal();
  for (auto i = count_; i-- > 0;) {
    double mixed = 0;
    for (std::size_t j = 0; j <= i; ++j) mixed += factor_[i * count_ + j] * errors[j];
    errors[i] = mixed;
  }
}

double worstCaseError(std::span<const double> contributions) {
  double sum = 0;
  for (const double contribution : contributions) sum += std::abs(contribution);
  return sum;
}

}  // namespace converge
