#include <algorithm>

#include "lab/wording.h"
#include "labs/sampling/mcmc/assessment.h"

namespace converge::mcmc {
namespace {

using Flaw = TypedTarget::Flaw;

// The share of the recorded draws within the ellipsoid that would hold most of a Gaussian mode.
double shareWithin(const Experiment& experiment, const optimization::Basin& basin) {
  const TypedTarget& target = *experiment.model().typed;
  double within = 0;
  double all = 0;
  for (std::size_t chain = 0; chain < experiment.chains().size(); ++chain) {
    experiment.record().visitPath(chain, [&](const sampling::Position& at, std::int64_t step) {
      if (step <= experiment.burnIn()) return;
      ++all;
      within += basin.squaredDistance(target.inFormulaUnits(at)) < 2.0 * at.size() + 4;
    });
  }
  return within / all;
}

}  // namespace

std::optional<Objection> flawOfTypedTarget(const Experiment& experiment) {
  const TypedTarget& target = *experiment.model().typed;
  const auto& analysis = target.analysis(experiment.temperature());
  const auto& name = experiment.model().axes[analysis.flawedAxis].name;
  switch (analysis.flaw) {
    case Flaw::None:
      return {};
    case Flaw::Improper:
      return Objection{"not-normalisable", "the target cannot be normalised",
                       "As " + name +
                           " goes far out, exp(−E/T) does not die away fast enough to "
                           "have a finite integral. There is no distribution to draw from, and the "
                           "averages mean nothing. Make E rise in every direction."};
    case Flaw::HeavyTails:
      return Objection{
          "heavy-tails", "the target's tails are too heavy for error bars",
          "The tails of " + name +
              " fall so slowly that no finite variance can be "
              "counted on, and so no error bar for a mean. Lower T, or make E rise faster."};
    case Flaw::Unresolved:
      break;
  }
  return Objection{"target-unresolved", "the target could not be checked",
                   "The energy has a pole, or features too fine to integrate, so it is not known "
                   "whether the target can be normalised or the chains have seen all of it."};
}

std::optional<Objection> missedMode(const Experiment& experiment) {
  const TypedTarget& target = *experiment.model().typed;
  const auto& modes = target.analysis(experiment.temperature()).modes;
  if (modes.size() < 2) return {};
  for (const auto& [basin, share] : modes) {
    if (share < 0.01) break;
    const double visited = shareWithin(experiment, basin);
    if (!(visited < share / 4)) continue;
    return Objection{"mode-missed", "the chains have missed a mode",
                     "The mode at " + target.objective().describe(basin.centre) +
                         " holds roughly " + formatPercent(share, 1) + " of the probability, but " +
                         formatPercent(visited, 1) + " of the draws. Try tempering."};
  }
  return {};
}

}  // namespace converge::mcmc
