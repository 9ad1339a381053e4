#pragma once

#include <vector>

#include "labs/sampling/mcmc/experiment.h"

namespace converge::mcmc {

// What the draws so far say, and whether to believe it. It depends on the record alone.
struct Assessment {
  // By quantity, in the target's units.
  std::vector<sampling::Estimate> estimates;
  // The worst of each over the quantities; undefined if it is for any.
  RankDiagnostics worst;
  // The gravest first. A run that has ended without any has converged.
  Notices warnings;
  // The first of them in a few words.
  std::string verdict;
};

// A reason not to call a run converged.
struct Objection {
  std::string code;
  std::string verdict;
  std::string message;
};

// These two are for a typed target.
std::optional<Objection> flawOfTypedTarget(const Experiment& experiment);
std::optional<Objection> missedMode(const Experiment& experiment);

// A quick look while the run goes on, and a thorough one at its end.
Assessment assess(const Experiment& experiment);

}  // namespace converge::mcmc
