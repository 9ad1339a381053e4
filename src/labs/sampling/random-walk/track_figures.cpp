#include <algorithm>

#include "labs/sampling/random-walk/track_lab.h"
#include "labs/shared/graphed_function.h"
#include "numerics/walks/step_law.h"

namespace converge::random_walk {
namespace {

std::string inUnit(const std::string& name, const std::string& unit) {
  return name + " (" + unit + ")";
}

}  // namespace

Figure TrackLab::trackFigure() const {
  const bool plane = track_->axes() > 1;
  const auto& points = track_->points;
  Line whole, taken;
  for (std::size_t i = 0; i < points.size(); i += 1 + points.size() / 5000) {
    whole.x.push_back(plane ? points[i].place[0] : points[i].time);
    whole.y.push_back(points[i].place[plane ? 1 : 0]);
    if (i >= pointsTaken()) continue;
    taken.x.push_back(whole.x.back());
    taken.y.push_back(whole.y.back());
  }
  const Points bead{.x = {taken.x.back()}, .y = {taken.y.back()}, .radius = 5};
  return {.id = "track",
          .title = isSimulated() ? "The simulated track" : "The track",
          .description = "The particle's path, with the part that has been analysed so far.",
          .equalScales = plane,
          .x = {.label = plane ? inUnit(track_->axisNames[0], track_->lengthUnit)
                               : inUnit("time", track_->timeUnit)},
          .y = {.label = inUnit(track_->axisNames[plane ? 1 : 0], track_->lengthUnit)},
          .layers = {{"", whole, {Ink::Muted, 1, 0.3}},
                     {"analysed", taken, {.width = 1.2}},
                     {"", bead, {.ink = Ink::Orange}}}};
}

Figure TrackLab::lagFigure() const {
  const auto squares = meanSquares();
  const auto& trap = analysis_->trap;
  const auto law = [&](const walks::Trap* held, double noise) {
    Line line{squares.x, squares.x};
    for (double& y : line.y) {
      const double share = held ? held->shareOver(y) : 1;
      y = 2 * track_->axes() * (analysis_->diffusion.value * y * share + noise);
    }
    return line;
  };
  Figure figure{.id = "mean-square",
                .title = "Mean square displacement",
                .description =
                    "Less the drift, from steps that do not overlap. The line is not fitted "
                    "to these points: it shows D from the shortest steps.",
                .x = {.label = inUnit("lag Δt", track_->timeUnit), .log = true},
                .y = {.label = inUnit("mean of Δr²", track_->lengthUnit + "²"), .log = true},
                .layers = {{"measured", squares, {.width = 1.5}},
                           {"2dDΔt", law(nullptr, 0), walks::kTheory}}};
  constexpr Style kCorrected{.ink = Ink::Red, .theory = true};
  if (trap.isEvident()) {
    figure.layers.push_back(
        {"in the trap", law(&trap, ignoresNoise() ? 0 : trap.noise()), kCorrected});
  } else if (analysis_->showsNoise() && !ignoresNoise()) {
    figure.layers.push_back({"with the noise", law(nullptr, trap.noise()), kCorrected});
  }
  return figure;
}

Figure TrackLab::estimateFigure() const {
  Figure figure{.id = "estimate",
                .title = "D as the track grows",
                .description = "The estimate from the track so far, within a band of one error.",
                .x = {.label = inUnit("time", track_->timeUnit),
                      .range = Interval{0, track_->points.back().time}},
                .y = {.label = inUnit("D", track_->diffusionUnit())},
                .layers = trace_.layers("estimate")};
  if (track_->unitsKnown) {
    figure.layers.push_back({"Stokes–Einstein", Rule{bead_.diffusion()}, walks::kTheory});
  }
  return figure;
}

Figure TrackLab::stepsFigure() const {
  const auto& [axes, steps] = analysis_->displacements;
  Histogram histogram(-5, 5, 40);
  const auto& trap = analysis_->trap;
  const double diffusion = analysis_->corrected.value;
  const bool isNoisy = trap.noise() > 0 && diffusion > 0;
  for (std::size_t i = 0; i < steps.size(); i += 1 + steps.size() / 50'000) {
    const double time = steps[i].duration * trap.shareOver(steps[i].duration);
    const double deviation =
        std::sqrt(2 * (isNoisy ? diffusion * time + trap.noise() : analysis_->plain.value * time));
    for (int axis = 0; axis < axes; ++axis) histogram.add(steps[i].along[axis] / deviation);
  }
  const auto normal = [](double z) { return walks::diffusionDensity(z, 0.5, 1); };
  return {.id = "steps",
          .title = "Are the steps Gaussian?",
          .description = "Each step along each axis, less the drift and over its deviation.",
          .x = {.label = "step (deviations)", .range = Interval{-5, 5}},
          .y = {.label = "density"},
          .layers = {{"steps", walks::barsOf(histogram), {.opacity = 0.6}},
                     {"Gaussian", graphOf(normal, {-5, 5}), walks::kTheory}}};
}

std::vector<Figure> TrackLab::figures() const {
  return {trackFigure(), lagFigure(), estimateFigure(), stepsFigure()};
}

}  // namespace converge::random_walk
