#pragma once

#include "numerics/fitting/family.h"

namespace converge::fitting {

// θ = (μ, σ)
class GaussianFamily : public Family {
 public:
  int dimension() const override { return 2; }
  double logLikelihood(const Theta& theta, Sample sample) const override;
  Score score(const Theta& theta, Sample sample) const override;
  std::optional<Theta> estimate(Sample sample, const Theta& hint) const override;
  Theta exactBias(const Theta& truth, double size) const override;
};

// θ = μ, for Gaussian values that each come with their own error.
class WeightedFamily : public Family {
 public:
  int dimension() const override { return 1; }
  // −χ²/2
  double logLikelihood(const Theta& theta, Sample sample) const override;
  Score score(const Theta& theta, Sample sample) const override;
  std::optional<Theta> estimate(Sample sample, const Theta& hint) const override;
  Theta exactBias(const Theta&, double) const override { return Theta::Zero(); }
};

// θ = λ, for ρ ∝ exp(−x/λ) within a window. Its upper end may be infinite.
class DecayFamily : public Family {
 public:
  DecayFamily(double low, double high) : low_(low), width_(high - low) {}

  int dimension() const override { return 1; }
  double logLikelihood(const Theta& theta, Sample sample) const override;
  Score score(const Theta& theta, Sample sample) const override;
  std::optional<Theta> estimate(Sample sample, const Theta& hint) const override;
  Theta exactBias(const Theta&, double) const override {
    return Theta::Constant(std::isinf(width_) ? 0 : NAN);
  }
  double quantile(double length, double share) const;

 private:
  double low_;
  double width_;
};

// θ = (α, β): flashes along a coast from a lighthouse at α, a distance β out to sea. Cauchy's law.
class LighthouseFamily : public Family {
 public:
  int dimension() const override { return 2; }
  double logLikelihood(const Theta& theta, Sample sample) const override;
  Score score(const Theta& theta, Sample sample) const override;
  std::optional<Theta> estimate(Sample sample, const Theta& hint) const override;
  Theta exactBias(const Theta&, double) const override { return {0, NAN, 0, 0}; }
};

}  // namespace converge::fitting
