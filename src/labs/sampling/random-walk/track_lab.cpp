#include "labs/sampling/random-walk/track_lab.h"

#include <algorithm>

#include "lab/columns.h"
#include "lab/wording.h"
#include "labs/sampling/random-walk/experiments.h"

namespace converge::random_walk {
namespace {

// Long tracks take fewer steps, since each analyses everything before it again.
std::size_t stepsFor(std::size_t points) {
  return std::min(points - 1, std::clamp<std::size_t>(1'000'000 / points, 3, 100));
}

Notice noticeOf(walks::Flaw flaw) {
  switch (flaw) {
    case walks::Flaw::LongTimes:
      return {"long-times",
              "Over long times the mean square leaves the straight line, as with a wall or "
              "a drift that changes. D is the value for short times, with a wider error bar."};
    case walks::Flaw::ShortTimes:
      return {
          "not-diffusive",
          "The mean square does not grow in proportion to time, so no D is given. The "
          "particle may be in a stiff trap, the drift may change, or the track may be smoothed."};
    case walks::Flaw::Walls:
      return {"walls",
              "The particle seems confined, and more as if by walls than by a spring. Walls "
              "shorten its "
              "steps by a share that cannot be told from the track, so no D is given."};
    case walks::Flaw::NoDiffusion:
      return {"no-diffusion",
              "What is left once drift and position noise are taken out cannot be told from zero, "
              "so no D is given. The particle may be stuck or tightly trapped, or these columns "
              "may not be positions. If "
              "the steps are lost in the noise, keep only every tenth row."};
    case walks::Flaw::TooShort:
      return {"too-short",
              "The track is too short to tell diffusion from position noise, so no D is given. If "
              "the errors of position are far smaller than a step, choose to ignore them."};
    case walks::Flaw::Coarse:
      return {"coarse-positions",
              "Most steps are exactly zero: the positions are rounded too coarsely for so short a "
              "time, so no D is given. Keep only every tenth row, or track more finely."};
    case walks::Flaw::HeavyTails:
      return {"heavy-tails",
              "Too many steps are far longer than the rest for Brownian motion, so no D is given."};
    default:
      return {"unequal-axes",
              "The axes give different values of D, so they are not combined. See the table, and "
              "check that each column is a position in the same unit."};
  }
}

}  // namespace

TrackLab::TrackLab(const Inputs& inputs)
    : bead_{inputs.settings.number("radius"), inputs.settings.number("viscosity"),
            inputs.settings.number("temperature")},
      noise_(inputs.settings.text("noise") == "ignore" ? walks::Noise::Ignored
                                                       : walks::Noise::AllowedFor),
      track_(std::make_shared<Track>(inputs.data ? loadedTrack(*inputs.data, inputs.settings)
                                                 : simulatedTrack(bead_, inputs))),
      length_(stepsFor(track_->points.size())),
      analysis_(std::make_shared<walks::TrackAnalysis>()) {}

std::size_t TrackLab::pointsTaken() const {
  return 1 + (track_->points.size() - 1) * step_ / length_;
}

void TrackLab::step() {
  ++step_;
  const auto points = std::span(track_->points).first(pointsTaken());
  analysis_ =
      std::make_shared<walks::TrackAnalysis>(walks::analyseTrack(points, track_->axes(), noise_));
  trace_.add(points.back().time, analysis_->diffusion);
}

ErrorBars TrackLab::meanSquares() const {
  ErrorBars bars;
  for (const auto& [diffusion, duration] : analysis_->byLag) {
    walks::append(bars, duration, diffusion.times(2 * track_->axes() * duration));
  }
  return bars;
}

Notices TrackLab::findings() const {
  const auto& analysis = *analysis_;
  Notices notices;
  if (analysis.flaw != walks::Flaw::None) {
    notices.push_back(noticeOf(analysis.flaw));
    notices.back().warning = true;
  }
  if (!analysis.jumps.empty() && !isSimulated()) {
    Rows rows;
    for (const auto point : analysis.jumps) rows.push_back(track_->rows[point]);
    std::ranges::sort(rows);
    notices.push_back({"jumps",
                       "Steps of more than six deviations look like mistakes of tracking, and are "
                       "left out. They end in " +
                           describeRows(rows) + ".",
                       true});
  }
  if (std::isnan(analysis.diffusion.value)) return notices;
  // A trap makes steps turn back too.
  const bool showsNoise = analysis.showsNoise() && !analysis.trap.isEvident();
  const auto correlated = "Each step is correlated with the next (" +
                          formatNumber(analysis.correlation.value, 2) + "), as with " +
                          (analysis.correlation.value < 0 ? "position noise" : "motion blur");
  if (analysis.trap.isEvident()) {
    notices.push_back({"trap-corrected",
                       "The particle strays less than a free one would. D allows for a trap that "
                       "draws it back like a spring, as optical tweezers do."});
  }
  if (ignoresNoise()) {
    notices.push_back({"noise-ignored",
                       showsNoise
                           ? correlated + ". Ignoring that is wrong, and biases this D."
                           : "This D takes the positions as exact. Noise too weak to show can "
                             "still shift it by several error bars.",
                       true});
  } else if (showsNoise) {
    notices.push_back({"noise-corrected", correlated +
                                              ". D allows for that; the squares alone would give " +
                                              formatNumber(analysis.plain.value) + "."});
  }
  if (analysis.diffusion.error > 0.25 * analysis.diffusion.value) {
    notices.push_back({"rough-estimate",
                       "D is known to no better than a quarter of itself, so its error bar is "
                       "rough too. A longer track would mend both.",
                       true});
  }
  return notices;
}

Report TrackLab::report() const {
  const auto& analysis = *analysis_;
  const auto& diffusion = analysis.diffusion;
  const auto unit = track_->diffusionUnit();
  const bool known = track_->unitsKnown;
  Report report{.notices = track_->notices, .hints = track_->hints};
  const auto steps = formatCount(analysis.displacements.steps.size(), "displacement");
  report.sentence = std::isnan(diffusion.value)
                        ? "There is no D from " + steps + "."
                        : steps + " give D = " + formatEstimate(diffusion.value, diffusion.error) +
                              " " + unit + ".";
  if (!known) {
    report.notices.push_back({"units-unknown",
                              "D is in " + unit +
                                  ". For µm²/s and Avogadro's number, state the units of time and "
                                  "length, with the frame rate or pixel size where they apply.",
                              true});
  } else if (!isSimulated()) {
    report.notices.push_back(
        {"bead-assumed", "Avogadro's number takes a radius of " + formatNumber(bead_.radius, 5) +
                             " µm, " + formatNumber(bead_.viscosity, 5) + " mPa·s and " +
                             formatNumber(bead_.temperature, 5) +
                             " K as exact. Set them to those of your experiment."});
  }
  if (status() == Status::Finished) {
    for (auto& notice : findings()) report.notices.push_back(std::move(notice));
    if (analysis.flaw == walks::Flaw::TooShort) {
      report.suggestions.push_back({"ignore-noise",
                                    "Take the positions as exact",
                                    "Right only if their errors are far smaller than a step.",
                                    "noise",
                                    {{"noise", "ignore"}}});
    }
  }

  walks::addEstimate(
      report,
      {"diffusion", "D (" + unit + ")",
       "From the steps between neighbouring rows, allowing for drift and for a trap.", diffusion});
  report.metrics.push_back({"predicted_diffusion", "Stokes–Einstein D (µm²/s)",
                            known ? bead_.diffusion() : NAN, "kT/6πηa, for the bead as stated."});
  walks::addComparison(
      report,
      {"avogadro", "Avogadro's number", "RT/6πηaD, in 1/mol. The error is that of D alone.",
       known ? bead_.avogadro(diffusion) : walks::Estimate{}},
      walks::kAvogadro, "Its defined value");
  const auto ifGiven = [&](const walks::Estimate& other) {
    return std::isnan(diffusion.value) ? diffusion : other;
  };
  walks::addEstimate(report, {"corrected_diffusion", "D allowing for noise",
                              "Position noise and motion blur do not bias it.",
                              ifGiven(analysis.corrected), !ignoresNoise()});
  walks::addEstimate(
      report,
      {"plain_diffusion", "D from the squares alone",
       "⟨Δr²⟩/2dΔt for a free particle. Its error bar is smaller, but leaves out the bias from "
       "position noise and motion blur.",
       ifGiven(analysis.plain), ignoresNoise()});
  walks::addEstimate(report, {"step_correlation", "Correlation of steps",
                              "Of each step with the next. Position noise makes it negative, and "
                              "motion blur positive.",
                              analysis.correlation});
  return report;
}

std::vector<ResultTable> TrackLab::tables(std::size_t) const {
  Names axes;
  Numbers values, errors, drifts, driftErrors;
  for (const auto& [value, error] : analysis_->byAxis) {
    drifts.push_back(analysis_->drift[axes.size()]);
    driftErrors.push_back(std::sqrt(2 * value / analysis_->displacements.duration()));
    axes.push_back(track_->axisNames[axes.size()]);
    values.push_back(value);
    errors.push_back(error);
  }
  const auto speedUnit = " (" + track_->lengthUnit + "/" + track_->timeUnit + ")";
  return {{"axes",
           "Each axis",
           {{"axis", "Axis", axes},
            {"diffusion", "D (" + track_->diffusionUnit() + ")", values},
            {"error", "Error", errors},
            {"drift", "Drift" + speedUnit, drifts},
            {"drift_error", "Its error", driftErrors}}},
          walks::tableOf(meanSquares(), "mean_square", "Mean square displacement", "lag",
                         "mean_square")};
}

std::unique_ptr<Lab> startTrack(const Inputs& inputs) { return std::make_unique<TrackLab>(inputs); }

}  // namespace converge::random_walk
