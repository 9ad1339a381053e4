#include "numerics/fitting/posterior_sampler.h"

#include <array>
#include <utility>

namespace converge::fitting {

class PosteriorSampler::Whitened : public sampling::Target {
 public:
  Whitened(const FitProblem& problem, Vector best, Matrix factor, bool knownNoise)
      : problem_(&problem),
        best_(std::move(best)),
        factor_(std::move(factor)),
        knownNoise_(knownNoise) {}

  Vector parametersAt(std::span<const double> at) const {
    return best_ + factor_.lazyProduct(Eigen::Map<const Vector>(at.data(), factor_.cols()));
  }

  std::size_t dimension() const override { return factor_.cols(); }

  // χ²/2, or (n/2) log of the sum of squares.
  double energy(std::span<const double> at) const override {
    const double cost = problem_->cost(parametersAt(at));
    return (knownNoise_ ? cost : static_cast<double>(problem_->rows()) * std::log(cost)) / 2;
  }

  void gradient(std::span<const double> at, std::span<double> slope) const override {
    const Vector theta = parametersAt(at);
    const auto rows = static_cast<double>(problem_->rows());
    const double weight = knownNoise_ ? 1 : rows / problem_->cost(theta);
    const Vector pull = LocalModel::pullAt(*problem_, theta);
    for (Index k = 0; k < factor_.cols(); ++k) slope[k] = -weight * factor_.col(k).dot(pull);
  }

 private:
  const FitProblem* problem_;
  Vector best_;
  Matrix factor_;
  bool knownNoise_;
};

PosteriorSampler::PosteriorSampler(const FitProblem& problem, const Vector& best,
                                   const Uncertainty& uncertainty, bool knownNoise,
                                   std::uint32_t seed)
    : target_(std::make_shared<Whitened>(problem, best, uncertainty.factor, knownNoise)),
      moments_(best.size()),
      draws_(best.size(), ThinnedDraws(kChains, 8000)),
      burnInLeft_(100 * static_cast<int>(uncertainty.rank())) {
  const sampling::Position centre(target_->dimension());
  for (std::uint32_t chain = 0; chain < kChains; ++chain) {
    Random random(seed, 100 + chain);
    auto start = centre;
    for (double& coordinate : start) coordinate = random.normal();
    const bool possible = std::isfinite(target_->energy(start));
    chains_.emplace_back(*target_, sampling::ChainDesign{}, possible ? start : centre, random);
  }
}

void PosteriorSampler::step() {
  // The best step for a round Gaussian.
  const std::array ladder{sampling::Tuning{.stepSize = 2.38 / std::sqrt(target_->dimension())}};
  std::array<Vector, kChains> places;
  for (std::size_t chain = 0; chain < kChains; ++chain) {
    chains_[chain].step(*target_, ladder);
    places[chain] = target_->parametersAt(chains_[chain].position());
  }
  if (burnInLeft_ > 0) return (void)--burnInLeft_;
  for (std::size_t k = 0; k < draws_.size(); ++k) {
    std::array<double, kChains> values{};
    for (std::size_t chain = 0; chain < kChains; ++chain) {
      moments_[k].add(values[chain] = places[chain][static_cast<Index>(k)]);
    }
    draws_[k].add(values);
  }
}

}  // namespace converge::fitting
