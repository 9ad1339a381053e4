#include "numerics/walks/trap.h"

#include <algorithm>

namespace converge::walks {
namespace {

// A spring is evident where the track lasts so many of its times 1/κ.
constexpr double kEvidentTimes = 28;

// Of the places about the line that fits them best.
struct Spread {
  double variance = 0;
  double fourthCumulant = 0;
};

Spread spreadAboutLine(const std::vector<Displacement>& steps) {
  const auto mean = [&](auto quantity) {
    double t = 0;
    double x = 0;
    double sum = quantity(t, x);
    for (const auto& step : steps) {
      t += step.duration;
      x += step.along[0];
      sum += quantity(t, x);
    }
    return sum / static_cast<double>(steps.size() + 1);
  };
  const double middle = mean([](double t, double) { return t; });
  const double centre = mean([](double, double x) { return x; });
  const double slope = mean([&](double t, double x) { return (t - middle) * x; }) /
                       mean([&](double t, double) { return (t - middle) * (t - middle); });
  const auto square = [&](double t, double x) {
    const double residual = x - centre - slope * (t - middle);
    return residual * residual;
  };
  const double variance = mean(square);
  const double fourth = mean([&](double t, double x) { return square(t, x) * square(t, x); });
  return {variance, fourth - 3 * variance * variance};
}

// With Gᵢ = (1 − e^(−κΔtᵢ))/κ, a spring gives ⟨Δxᵢ²⟩ = 2DGᵢ and ⟨ΔxᵢΔxᵢ₊₁⟩ = −DκGᵢGᵢ₊₁. These are
// weighted as in the estimates, over some 500 of the steps.
void setShares(Spring& spring, const std::vector<Displacement>& steps, double usual) {
  double squareWeights = 0, productWeights = 0, durations = 0, squares = 0, products = 0;
  for (std::size_t i = 0; i + 1 < steps.size(); i += 1 + steps.size() / 500) {
    const double first = steps[i].duration;
    const double second = steps[i + 1].duration;
    const double squareWeight = 1 / std::max(first, usual);
    const double productWeight = 1 / std::max({first, second, usual});
    const double kept = first * spring.shareOver(first);
    squareWeights += squareWeight;
    productWeights += productWeight;
    durations += squareWeight * first;
    squares += squareWeight * kept;
    products += productWeight * spring.rate * kept * second * spring.shareOver(second);
  }
  spring.plainShare = squares / durations;
  spring.correctedShare = (squares - products * squareWeights / productWeights) / durations;
}

}  // namespace

double Spring::shareOver(double duration) const {
  return rate > 0 ? -std::expm1(-rate * duration) / (rate * duration) : 1;
}

Spring fitSpring(const Displacements& displacements, const PlainDiffusion& plain,
                 const CorrectedDiffusion& corrected) {
  Spring spring{.noise = corrected.noise};
  if (!(corrected.diffusion.value > 0)) return spring;
  const auto spread = spreadAboutLine(displacements.steps);
  const double usual = displacements.usualDuration();
  // Without any trap, a track that lasts T has a spread of only 2DT/15, which reads as κ ≈ 10/T.
  const double freeRate = 10 / displacements.duration();
  for (int round = 0; round < 100 && !spring.isTooStiff(); ++round) {
    const double diffusion = corrected.diffusion.value / spring.correctedShare;
    spring.noise = (plain.diffusion.value - diffusion * spring.plainShare) * plain.duration;
    const double rate = diffusion / std::abs(spread.variance - spring.noise) - freeRate;
    if (!(rate > 0) || std::abs(rate - spring.rate) * usual < 1e-9) break;
    spring.rate = rate;
    setShares(spring, displacements.steps, usual);
  }
  spring.kurtosis = spread.fourthCumulant / std::pow(spread.variance - spring.noise, 2);
  return spring;
}

bool Trap::isEvident() const {
  return std::ranges::any_of(
      springs, [&](const Spring& spring) { return spring.rate * duration > kEvidentTimes; });
}

bool Trap::isTooStiff() const { return std::ranges::any_of(springs, &Spring::isTooStiff); }

bool Trap::hasWalls() const {
  // Walls may hold one axis only. Less evidence will do where all axes give it.
  RunningMoments held, all, times;
  for (const auto& spring : springs) {
    if (spring.rate * duration > kEvidentTimes) held.add(spring.kurtosis);
    all.add(spring.kurtosis);
    times.add(spring.rate * duration);
  }
  return held.mean() < -0.7 ||
         (!hasLongGaps && times.mean() > kEvidentTimes / 3 && all.mean() < -0.8);
}

double Trap::shareOver(double lag) const {
  RunningMoments shares;
  for (const auto& spring : springs) shares.add(spring.shareOver(lag));
  return shares.mean();
}

double Trap::noise() const {
  RunningMoments noises;
  for (const auto& spring : springs) noises.add(spring.noise);
  return noises.mean();
}

}  // namespace converge::walks
