#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "numerics/fitting/local_model.h"
#include "numerics/sampling/chain.h"
#include "numerics/statistics/running_moments.h"
#include "numerics/statistics/thinned_draws.h"

namespace converge::fitting {

// Metropolis chains on the posterior of a fit, under flat priors. An unknown noise level is
// integrated out under a prior flat in its logarithm. The problem must outlive the sampler.
class PosteriorSampler {
 public:
  static constexpr std::size_t kChains = 4;

  // The chains move in the coordinates in which the covariance of the best fit is the identity.
  PosteriorSampler(const FitProblem& problem, const Vector& best, const Uncertainty& uncertainty,
                   bool knownNoise, std::uint32_t seed);

  // Moves every chain once.
  void step();
  // Of each chain, without its burn-in.
  std::int64_t length() const { return moments_.front().count() / kChains; }
  const RunningMoments& moments(Index parameter) const { return moments_[parameter]; }
  const ThinnedDraws& draws(Index parameter) const { return draws_[parameter]; }

 private:
  class Whitened;

  std::shared_ptr<const Whitened> target_;
  std::vector<sampling::Chain> chains_;
  std::vector<RunningMoments> moments_;
  std::vector<ThinnedDraws> draws_;
  int burnInLeft_;
};

}  // namespace converge::fitting
