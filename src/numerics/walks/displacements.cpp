#include "numerics/walks/displacements.h"

#include <algorithm>
#include <cmath>

namespace converge::walks {
namespace {

double dot(const Displacement& a, const Displacement& b) {
  return a.along[0] * b.along[0] + a.along[1] * b.along[1] + a.along[2] * b.along[2];
}

void extend(Displacement& sum, const Displacement& next) {
  sum.duration += next.duration;
  for (int axis = 0; axis < 3; ++axis) sum.along[axis] += next.along[axis];
  sum.end = next.end;
}

// The sum Σ (square · Δxᵢ² + product · ΔxᵢΔxᵢ₊₁) has these weights for each step.
struct Weights {
  double square = 0;
  double product = 0;
};

// The products weigh twice as much as the squares in all, which cancels the noise.
std::vector<Weights> cancellingWeights(const Displacements& displacements) {
  const auto& steps = displacements.steps;
  const double usual = displacements.usualDuration();
  std::vector<Weights> weights(steps.size());
  Weights total;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    total.square += weights[i].square = 1 / std::max(steps[i].duration, usual);
    // Steps on either side of a removed one share no point.
    if (i == 0 || steps[i].end != steps[i - 1].end + 1) continue;
    total.product += weights[i - 1].product = std::min(weights[i - 1].square, weights[i].square);
  }
  for (auto& weight : weights) weight.product *= 2 * total.square / total.product;
  return weights;
}

// Of that sum along one axis, for Gaussian steps and noise, by Isserlis's theorem.
double varianceOfSum(const std::vector<Displacement>& steps, const std::vector<Weights>& weights,
                     double diffusion, double noise) {
  const auto variance = [&](std::size_t i) { return 2 * (diffusion * steps[i].duration + noise); };
  double sum = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto [square, product] = weights[i];
    sum += 2 * std::pow(square * variance(i), 2);
    if (product == 0) continue;
    const auto& next = weights[i + 1];
    sum += product * product * variance(i) * variance(i + 1) -
           4 * noise * product * (square * variance(i) + next.square * variance(i + 1)) +
           noise * noise * (4 * square * next.square + product * (product + 2 * next.product));
  }
  return sum;
}

}  // namespace

double Displacements::medianDuration() const {
  std::vector<double> durations;
  durations.reserve(steps.size());
  for (const auto& step : steps) durations.push_back(step.duration);
  const auto middle = durations.begin() + std::ssize(durations) / 2;
  std::nth_element(durations.begin(), middle, durations.end());
  return *middle;
}

double Displacements::duration() const {
  double total = 0;
  for (const auto& step : steps) total += step.duration;
  return total;
}

std::array<double, 3> Displacements::removeDrift() {
  const double total = duration();
  std::array<double, 3> velocity{};
  for (int axis = 0; axis < axes; ++axis) {
    for (const auto& step : steps) velocity[axis] += step.along[axis];
    velocity[axis] /= total;
    for (auto& step : steps) step.along[axis] -= velocity[axis] * step.duration;
  }
  return velocity;
}

Displacements Displacements::merged(std::size_t count) const {
  Displacements longer{axes, std::vector<Displacement>(steps.size() / count)};
  for (std::size_t i = 0; i < longer.steps.size() * count; ++i) {
    extend(longer.steps[i / count], steps[i]);
  }
  longer.removeDrift();
  return longer;
}

Displacements Displacements::alongAxis(int axis) const {
  Displacements single{1, steps};
  for (auto& step : single.steps) step.along = {step.along[axis], 0, 0};
  return single;
}

PlainDiffusion plainDiffusion(const Displacements& displacements) {
  const auto& [axes, steps] = displacements;
  if (steps.size() < 2) return {};
  const double usual = displacements.usualDuration();
  const double total = displacements.duration();
  GroupAverages terms(steps.size());
  double weights = 0;
  double durations = 0;
  double squaredShares = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const double duration = steps[i].duration;
    const double weight = 1 / std::max(duration, usual);
    // Fitting the drift has taken the share Δt/T of each step's variance.
    const double share = weight * duration * (1 - duration / total);
    terms.add(i, weight * dot(steps[i], steps[i]) / (2 * axes), share);
    weights += weight;
    durations += weight * duration;
    squaredShares += share * weight * duration;
  }
  const auto [diffusion, scatter] = terms.estimate();
  // Gaussian steps give D√(2/d(n − 1)). Steps that scatter more widen the error.
  const double gaussian = diffusion * std::sqrt(2 * squaredShares / axes) / terms.weight();
  return {{diffusion, std::fmax(gaussian, scatter)}, durations / weights};
}

CorrectedDiffusion correctedDiffusion(const Displacements& displacements) {
  const auto& [axes, steps] = displacements;
  if (steps.size() < kFewestSteps) return {};
  const auto weights = cancellingWeights(displacements);
  const double total = displacements.duration();
  // Neighbouring terms share steps, so their scatter is that of long blocks.
  const auto blocks = static_cast<std::size_t>(1.5 * std::sqrt(steps.size()));
  const double blockLength = static_cast<double>(steps.size()) / static_cast<double>(blocks);
  GroupAverages terms(blocks);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto [square, product] = weights[i];
    const auto& step = steps[i];
    const auto& next = steps[product > 0 ? i + 1 : i];
    // Fitting the drift has taken 2DΔtᵢΔtⱼ/T from each ⟨ΔxᵢΔxⱼ⟩.
    const double share = square - (square * step.duration + product * next.duration) / total;
    terms.add(static_cast<std::size_t>(static_cast<double>(i) / blockLength),
              (square * dot(step, step) + product * dot(step, next)) / axes,
              2 * step.duration * share);
  }
  const auto [diffusion, scatter] = terms.estimate();
  const auto plain = plainDiffusion(displacements);
  const double noise = (plain.diffusion.value - diffusion) * plain.duration;
  const double gaussian =
      std::sqrt(varianceOfSum(steps, weights, diffusion, noise) / axes) / terms.weight();
  return {{diffusion, std::fmax(gaussian, scatter)}, noise};
}

double laterDiffusion(const Displacements& displacements) {
  const auto& [axes, steps] = displacements;
  const double usual = displacements.usualDuration();
  const double total = displacements.duration();
  // The mean square over so many steps in a row, and what it would be for D = 1.
  const auto meansOver = [&](std::size_t count) {
    double weights = 0, squares = 0, expected = 0;
    for (std::size_t first = 0; first + count <= steps.size(); ++first) {
      Displacement sum;
      for (std::size_t i = first; i < first + count; ++i) extend(sum, steps[i]);
      const double weight = 1 / std::max(sum.duration, static_cast<double>(count) * usual);
      weights += weight;
      squares += weight * dot(sum, sum);
      expected += weight * 2 * axes * sum.duration * (1 - sum.duration / total);
    }
    return std::array{squares / weights, expected / weights};
  };
  const auto early = meansOver(3);
  const auto late = meansOver(8);
  return (late[0] - early[0]) / (late[1] - early[1]);
}

Estimate neighbourCorrelation(const Displacements& displacements) {
  const auto& [axes, steps] = displacements;
  if (steps.size() < 2) return {};
  const double usual = displacements.usualDuration();
  double products = 0;
  double squares = 0;
  double shares = 0;
  double sharedShares = 0;
  double lastWeight = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto& step = steps[i];
    const double weight = 1 / std::max(step.duration, usual);
    squares += weight * dot(step, step);
    shares += weight * step.duration;
    if (i > 0) {
      products += std::sqrt(weight * lastWeight) * dot(steps[i - 1], step);
      sharedShares += weight * step.duration * lastWeight * steps[i - 1].duration;
    }
    lastWeight = weight;
  }
  // Removing the drift leaves a correlation of −1/n. For even steps the error is about 1/√(dn).
  return {products / squares + 1 / static_cast<double>(steps.size()),
          std::sqrt(sharedShares / axes) / shares};
}

}  // namespace converge::walks
