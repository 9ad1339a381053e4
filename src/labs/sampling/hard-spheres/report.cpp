#include "lab/wording.h"
#include "labs/sampling/hard-spheres/hard_spheres_lab.h"
#include "numerics/geometry/hard_marginal.h"

namespace converge::hard_spheres {

// Chains of rods start in equilibrium, so even short ones are right on average.
bool HardSpheresLab::remembersStart() const {
  if (sampler_ != Sampler::Chain || box_.dimensions == 1) return false;
  const double correlationTime =
      std::pow(nearWall_.estimate().error / walks::meanOf(nearWallSingly_).error, 2);
  return caged_ || length_ - burnIn() < 20 * correlationTime;
}

walks::Estimate HardSpheresLab::wallShare() const {
  const auto share = nearWall_.quoted();
  return {share.value, hasFewSamples() || remembersStart() ? NAN : share.error};
}

Notices HardSpheresLab::notices() const {
  Notices notices;
  if (sampler_ == Sampler::Sequential) {
    notices.push_back({"wrong-method",
                       "This sampler is not uniform. The first particle ignores the others, so "
                       "arrangements that leave them little room come up too often.",
                       true});
  }
  if (std::isnan(exactWallShare_)) {
    notices.push_back({"no-exact-result",
                       "The exact curve is drawn for two discs only. For a few small ones, "
                       "rejection is an exact check on the chain."});
  }
  if (remembersStart()) {
    notices.push_back(
        {"short-run",
         "The chains are too short to forget the grid that they all started from. They "
         "may agree and still be wrong, so the share has no error bar. Take more "
         "steps, another step size or smaller particles.",
         true});
  } else if (status() == Status::Running) {
    return notices;
  } else if (hasFewSamples()) {
    notices.push_back({"few-samples",
                       "Too few tries gave an allowed arrangement for an error bar. The Markov "
                       "chain does not have this trouble.",
                       true});
  } else if (std::isnan(nearWall_.estimate().error)) {
    notices.push_back({"no-spread", "The share at a wall never varied, so it has no error bar."});
  }
  return notices;
}

Report HardSpheresLab::report() const {
  const auto share = wallShare();
  const auto samples = static_cast<std::size_t>(nearWallSingly_.count());
  Report report{.notices = notices()};
  if (samples > 0) {
    report.sentence = "In " + formatCount(samples, "arrangement") + ", the share at a wall is " +
                      walks::comparedWith(share, exactWallShare_) + ".";
  } else {
    report.sentence = sampler_ == Sampler::Chain ? "The chains are in their burn-in."
                                                 : "No allowed arrangement has been drawn.";
  }
  walks::addComparison(report,
                       {"wall_share", "Share at a wall",
                        "The share of particles less than R from touching the left or right wall. "
                        "Of two rods, the first is counted.",
                        share},
                       exactWallShare_, "Exact share");
  report.metrics.push_back({"ideal_wall_share", "Share if they could overlap",
                            2 * box_.radius / (box_.length - 2 * box_.radius),
                            "2R/(L − 2R), for particles that ignore each other."});
  const walks::Measured acceptance{"acceptance", "Share accepted",
                                   "Of the arrangements tried, or of a chain's moves.",
                                   accepted_.quoted()};
  if (sampler_ == Sampler::Reject) {
    walks::addComparison(report, acceptance, geometry::chanceOfNoOverlap(box_), "Exact acceptance");
  } else {
    walks::addEstimate(report, acceptance);
  }
  report.metrics.push_back({.key = "packing",
                            .label = "Packing fraction",
                            .value = box_.packing(),
                            .help = "The share of the box that the particles cover.",
                            .percent = true});

  const double inRow = std::ceil(box_.length / (2 * box_.radius) - 1e-6) - 1;
  report.hints = {{.key = "radius", .max = 0.98 * box_.length / (2 * box_.perRow())},
                  {.key = "count", .max = std::min(100.0, std::pow(inRow, box_.dimensions))}};
  return report;
}

}  // namespace converge::hard_spheres
