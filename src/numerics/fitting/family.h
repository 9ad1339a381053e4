#pragma once

#include <Eigen/Core>
#include <cmath>
#include <optional>
#include <span>

namespace converge::fitting {

inline constexpr int kMostParameters = 4;

// The parameters of a distribution. Places beyond its dimension hold zeros.
using Theta = Eigen::Matrix<double, kMostParameters, 1, Eigen::DontAlign>;
using ThetaMatrix = Eigen::Matrix<double, kMostParameters, kMostParameters, Eigen::DontAlign>;

struct Sample {
  std::span<const double> x;
  // One for each value, where the family needs them.
  std::span<const double> errors;

  double size() const { return static_cast<double>(x.size()); }
  Sample first(std::size_t count) const {
    return {x.first(count), errors.first(errors.empty() ? 0 : count)};
  }
};

// Of the whole sample: the gradient of the log likelihood, and the Fisher information nI(θ).
struct Score {
  Theta gradient = Theta::Zero();
  ThetaMatrix information = ThetaMatrix::Zero();
};

// Distributions ρ(x | θ) from which values are drawn independently.
class Family {
 public:
  virtual ~Family() = default;

  virtual int dimension() const = 0;
  // −∞ where θ is impossible.
  virtual double logLikelihood(const Theta& theta, Sample sample) const = 0;
  virtual Score score(const Theta& theta, Sample sample) const = 0;
  // The θ of greatest likelihood, if there is one. A search for it begins at the hint.
  virtual std::optional<Theta> estimate(Sample sample, const Theta& hint) const;
  // The mean of the estimate less the truth, where a formula gives it.
  virtual Theta exactBias(const Theta& /*truth*/, double /*size*/) const {
    return Theta::Constant(NAN);
  }
  // ρ at each place.
  virtual void densities(const Theta& theta, std::span<double> places) const;

  // (nI)⁻¹, with NaN where the information is singular.
  ThetaMatrix covariance(const Theta& theta, Sample sample) const;
  // The greatest log likelihood with one parameter held, from so many steps of Fisher scoring.
  double profile(const Theta& theta, Sample sample, int held, int steps) const;
};

}  // namespace converge::fitting
