#include "numerics/walks/track.h"

#include <algorithm>
#include <numbers>

namespace converge::walks {
namespace {

constexpr double kGasConstant = 8.314462618;
constexpr std::size_t kFewestSteps = 20;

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

// If the mean square bends at some lag, it is bent a little at the first. This is the share by
// which that may shift D, and zero where no bend is seen.
double biasFromBend(const TrackAnalysis& analysis, const Estimate& diffusion) {
  const double first = analysis.byLag[0].duration;
  // Noise adds a constant to the squares, so its part in D falls as 1/Δt.
  const double offset = (analysis.plain.value - diffusion.value) * first;
  for (const auto& [measured, duration] : std::span(analysis.byLag).subspan(1)) {
    const double expected = diffusion.value + offset / duration;
    if (!disagree(measured, {expected, diffusion.error})) continue;
    const double bend = std::max(measured.value / expected, expected / measured.value) - 1;
    // The corrected estimate spans three intervals.
    return bend * (analysis.usesCorrection ? 3 : 1) * first / duration;
  }
  return 0;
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

Flaw flawOf(const TrackAnalysis& analysis, const Estimate& diffusion) {
  const auto& steps = analysis.displacements.steps;
  if (analysis.jumps.size() > std::max<std::size_t>(4, steps.size() / 50)) return Flaw::HeavyTails;
  const double speed = std::hypot(analysis.drift[0], analysis.drift[1], analysis.drift[2]);
  const double rounding = 1e-12 * speed * speed * analysis.byLag[0].duration;
  if (!(diffusion.value > (analysis.usesCorrection ? 2 * diffusion.error : rounding))) {
    return Flaw::NoDiffusion;
  }
  // Blur over a whole frame gives a correlation of ¼, and no more.
  if (analysis.correlation.value > 0.25 + 3 * analysis.correlation.error) return Flaw::ShortTimes;
  for (const auto& first : analysis.byAxis) {
    for (const auto& second : analysis.byAxis) {
      const bool absent =
          first.value < diffusion.value / 2 - 4 * first.error && steps.size() >= kFewestSteps;
      if (absent || disagree(first, second)) return Flaw::UnequalAxes;
    }
  }
  const double bias = biasFromBend(analysis, diffusion);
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

TrackAnalysis analyseTrack(std::span<const TrackPoint> points, int axes) {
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
  analysis.plain = analysis.byLag[0].diffusion;
  analysis.corrected = correctedDiffusion(displacements);
  analysis.correlation = neighbourCorrelation(displacements);
  analysis.usesCorrection = !std::isnan(analysis.corrected.value) &&
                            std::abs(analysis.correlation.value) > 2.5 * analysis.correlation.error;
  for (int axis = 0; axis < axes; ++axis) {
    const auto single = displacements.alongAxis(axis);
    analysis.byAxis.push_back(analysis.usesCorrection ? correctedDiffusion(single)
                                                      : plainDiffusion(single).diffusion);
  }

  const auto& diffusion = analysis.usesCorrection ? analysis.corrected : analysis.plain;
  analysis.flaw = coarse ? Flaw::Coarse : flawOf(analysis, diffusion);
  if (analysis.flaw == Flaw::None || analysis.flaw == Flaw::LongTimes) {
    const double bias = diffusion.value * biasFromBend(analysis, diffusion);
    analysis.diffusion = {diffusion.value, std::hypot(diffusion.error, bias)};
  }
  return analysis;
}

}  // namespace converge::walks
