#include "numerics/walks/track.h"

#include <algorithm>
#include <numbers>

namespace converge::walks {
namespace {

constexpr double kGasConstant = 8.314462618;

double ninthDecile(std::vector<double> values) {
  const auto decile = values.begin() + std::ssize(values) * 9 / 10;
  std::nth_element(values.begin(), decile, values.end());
  return *decile;
}

// Removes the steps beyond six deviations, and notes where they end.
void removeJumps(TrackAnalysis& analysis) {
  auto& [axes, steps] = analysis.displacements;
  if (steps.size() < kFewestSteps) return;
  auto residuals = analysis.displacements;
  residuals.removeDrift();
  const double median = residuals.medianDuration();
  std::vector<double> sizes, scaledSizes, shortSizes;
  for (const auto& [duration, along, end] : residuals.steps) {
    sizes.push_back(std::hypot(along[0], along[1], along[2]));
    scaledSizes.push_back(sizes.back() / std::sqrt(duration));
    if (duration <= median) shortSizes.push_back(sizes.back());
  }
  // Six deviations over the ninth decile of a Gaussian step's length, in 1, 2 and 3 dimensions.
  const double factor = std::array{3.7, 3.0, 2.7}[axes - 1];
  // A jump is too long both for diffusion, which grows as √Δt, and for position noise.
  const double diffusionLimit = factor * ninthDecile(std::move(scaledSizes));
  const double noiseLimit = factor * ninthDecile(std::move(shortSizes));
  std::size_t kept = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (sizes[i] > std::max(noiseLimit, diffusionLimit * std::sqrt(steps[i].duration))) {
      analysis.jumps.push_back(steps[i].end);
    } else {
      steps[kept++] = steps[i];
    }
  }
  steps.resize(kept);
}

// By more than chance allows, and by enough to matter.
bool disagree(const Estimate& a, const Estimate& b) {
  const double gap = std::abs(std::log(a.value / b.value));
  return gap > 0.1 && gap > 4 * std::hypot(a.error / a.value, b.error / b.value);
}

// Also where one of them is too near zero for a ratio to mean anything.
bool fallsShortOf(const Estimate& a, const Estimate& b) {
  return a.value < 0.9 * b.value && b.value - a.value > 4 * std::hypot(a.error, b.error);
}

// The gain that undoes the trap rises with the estimate itself, and so enters the error twice.
Estimate withoutTrap(const Estimate& estimate, double share) {
  return {estimate.value / share, estimate.error / (share * share)};
}

// Each axis has a spring of its own, since few traps are equally stiff along all.
void estimateDiffusion(TrackAnalysis& analysis, Noise noise) {
  const auto& displacements = analysis.displacements;
  analysis.trap.duration = displacements.duration();
  const double meanDuration =
      analysis.trap.duration / static_cast<double>(displacements.steps.size());
  analysis.trap.hasLongGaps = meanDuration > displacements.usualDuration();
  RunningMoments plainShares, correctedShares;
  for (int axis = 0; axis < displacements.axes; ++axis) {
    const auto single = displacements.alongAxis(axis);
    const auto plain = plainDiffusion(single);
    const auto corrected = correctedDiffusion(single);
    const auto& spring = analysis.trap.springs.emplace_back(fitSpring(single, plain, corrected));
    plainShares.add(spring.plainShare);
    correctedShares.add(spring.correctedShare);
    analysis.byAxis.push_back(noise == Noise::AllowedFor
                                  ? withoutTrap(corrected.diffusion, spring.correctedShare)
                                  : withoutTrap(plain.diffusion, spring.plainShare));
  }
  analysis.plain = withoutTrap(analysis.byLag[0].diffusion, plainShares.mean());
  analysis.corrected =
      withoutTrap(correctedDiffusion(displacements).diffusion, correctedShares.mean());
}

// If the mean square leaves the law at some lag, it does so a little at the first. This is the
// share by which that may shift D, and zero where no bend is seen.
double biasFromBend(const TrackAnalysis& analysis, Noise noise) {
  const auto& trap = analysis.trap;
  const double first = analysis.byLag[0].duration;
  for (const auto& [measured, duration] : std::span(analysis.byLag).subspan(1)) {
    const auto motion = analysis.corrected.times(trap.shareOver(duration));
    // Noise adds a constant to the squares, so its part in D falls as 1/Δt.
    const double expected = motion.value + trap.noise() / duration;
    if (!disagree(measured, {expected, motion.error * (1 - first / duration)})) continue;
    const double bend = std::max(measured.value / expected, expected / measured.value) - 1;
    // The corrected estimate spans three intervals.
    return bend * first / duration * (noise == Noise::AllowedFor ? 3 : 1);
  }
  return 0;
}

// Where steps tend to turn back, D is a small difference of large terms. A track that passed only
// because that came out high would get too high a D, so another estimate has to vouch for it.
bool isLostInNoise(const TrackAnalysis& analysis) {
  return analysis.correlation.value < -0.1 &&
         !(laterDiffusion(analysis.displacements) > 3 * analysis.byLag[0].diffusion.error);
}

// Positions rounded so coarsely that most steps read as zero have errors that are not independent.
bool isTooCoarse(const Displacements& displacements) {
  const auto& steps = displacements.steps;
  for (int axis = 0; axis < displacements.axes; ++axis) {
    const auto still = [axis](const Displacement& step) { return step.along[axis] == 0; };
    if (3 * std::ranges::count_if(steps, still) > 2 * std::ssize(steps)) return true;
  }
  return false;
}

// One mistracked frame makes two jumps in a row.
std::size_t mishaps(std::vector<std::size_t> jumps) {
  std::ranges::sort(jumps);
  std::size_t count = 0;
  for (std::size_t i = 0; i < jumps.size(); ++i) count += i == 0 || jumps[i] > jumps[i - 1] + 1;
  return count;
}

Flaw flawOf(const TrackAnalysis& analysis, const Estimate& diffusion, Noise noise) {
  const auto& steps = analysis.displacements.steps;
  if (mishaps(analysis.jumps) > std::max<std::size_t>(4, steps.size() / 50)) {
    return Flaw::HeavyTails;
  }
  const double speed = std::hypot(analysis.drift[0], analysis.drift[1], analysis.drift[2]);
  const double rounding = 1e-12 * speed * speed * analysis.byLag[0].duration;
  if (!(analysis.plain.value > rounding)) return Flaw::NoDiffusion;
  if (noise == Noise::AllowedFor) {
    // With fewer, even exact positions give a D of under four errors, and the low ones would fail.
    constexpr int kFewestValues = 90;
    if (std::ssize(steps) * analysis.displacements.axes < kFewestValues) return Flaw::TooShort;
    if (isLostInNoise(analysis) || !(diffusion.value > 2 * diffusion.error)) {
      return analysis.showsNoise() ? Flaw::NoDiffusion : Flaw::TooShort;
    }
  }
  if (analysis.trap.isTooStiff()) return Flaw::ShortTimes;
  if (analysis.trap.hasWalls()) return Flaw::Walls;
  // Blur over a whole frame gives a correlation of ¼, and no more.
  if (analysis.correlation.value > 0.25 + 3 * analysis.correlation.error) return Flaw::ShortTimes;
  for (const auto& first : analysis.byAxis) {
    for (const auto& second : analysis.byAxis) {
      const bool lower = steps.size() >= kFewestSteps && fallsShortOf(first, second);
      if (lower || disagree(first, second)) return Flaw::UnequalAxes;
    }
  }
  const double bias = biasFromBend(analysis, noise);
  return bias == 0 ? Flaw::None : bias < 0.15 ? Flaw::LongTimes : Flaw::ShortTimes;
}

Displacements displacementsOf(std::span<const TrackPoint> points, int axes) {
  Displacements displacements{axes, {}};
  for (std::size_t i = 1; i < points.size(); ++i) {
    Displacement step{.duration = points[i].time - points[i - 1].time, .end = i};
    for (int axis = 0; axis < axes; ++axis) {
      step.along[axis] = points[i].place[axis] - points[i - 1].place[axis];
    }
    displacements.steps.push_back(step);
  }
  return displacements;
}

}  // namespace

double Bead::diffusion() const {
  const double friction = 6 * std::numbers::pi * (viscosity * 1e-3) * (radius * 1e-6);
  return 1e12 * kGasConstant * temperature / (friction * kAvogadro);
}

Estimate Bead::avogadro(const Estimate& measured) const {
  const double number = kAvogadro * diffusion() / measured.value;
  return {number, number * measured.error / measured.value};
}

TrackAnalysis analyseTrack(std::span<const TrackPoint> points, int axes, Noise noise) {
  TrackAnalysis analysis{.displacements = displacementsOf(points, axes)};
  auto& displacements = analysis.displacements;
  if (displacements.steps.size() < 2) return analysis;
  const bool coarse = isTooCoarse(displacements);
  // A huge jump bends the drift and hides smaller ones, which the second pass finds.
  if (!coarse) removeJumps(analysis);
  if (!analysis.jumps.empty()) removeJumps(analysis);
  analysis.drift = displacements.removeDrift();

  analysis.byLag = {plainDiffusion(displacements)};
  for (auto longer = displacements.merged(2); longer.steps.size() >= kFewestSteps;
       longer = longer.merged(2)) {
    analysis.byLag.push_back(plainDiffusion(longer));
  }
  analysis.correlation = neighbourCorrelation(displacements);
  estimateDiffusion(analysis, noise);

  const auto& diffusion = noise == Noise::AllowedFor ? analysis.corrected : analysis.plain;
  analysis.flaw = coarse ? Flaw::Coarse : flawOf(analysis, diffusion, noise);
  if (analysis.flaw == Flaw::None || analysis.flaw == Flaw::LongTimes) {
    const double bias = diffusion.value * biasFromBend(analysis, noise);
    analysis.diffusion = {diffusion.value, std::hypot(diffusion.error, bias)};
  } else if (analysis.flaw != Flaw::UnequalAxes) {
    analysis.byAxis.assign(axes, {});
  }
  return analysis;
}

}  // namespace converge::walks
