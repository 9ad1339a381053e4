#include "labs/sampling/mcmc/assessment.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/wording.h"

namespace converge::mcmc {
namespace {

// The thresholds that Vehtari and others recommend.
constexpr double kRHatLimit = 1.01;
constexpr double kEnoughDraws = 400;
// While the run goes on, only a disagreement that is plain and has lasted is worth a warning.
constexpr double kPlainRHat = 1.2;
constexpr std::int64_t kPatience = 300;
constexpr double kRarestMoves = 1e-3;
// In standard errors. Squares are skewed, so their mean is given more room.
constexpr double kMeanMissLimit = 4;
constexpr double kVarianceMissLimit = 5;
// Whatever its error, a deviation within the first of these shares of the exact one is right, and
// one beyond the second is wrong.
constexpr double kSlightMiss = 0.03;
constexpr double kGrossMiss = 0.2;

double worse(double first, double second, auto isWorse) {
  return std::isnan(second) || isWorse(second, first) ? second : first;
}

RankDiagnostics worstOf(const std::vector<sampling::Estimate>& estimates) {
  auto worst = estimates.front().diagnostics;
  for (const auto& estimate : estimates) {
    worst.rHat = worse(worst.rHat, estimate.diagnostics.rHat, std::greater{});
    worst.bulkEss = worse(worst.bulkEss, estimate.diagnostics.bulkEss, std::less{});
    worst.tailEss = worse(worst.tailEss, estimate.diagnostics.tailEss, std::less{});
  }
  return worst;
}

class Examiner {
 public:
  Examiner(const Experiment& experiment, Assessment& assessment)
      : experiment_(experiment), record_(experiment.record()), assessment_(assessment) {}

  void examine() {
    const bool ended = experiment_.hasEnded();
    const bool typed = experiment_.model().typed != nullptr;
    if (typed) raise(flawOfTypedTarget(experiment_));
    checkTails();
    if (ended && record_.drawsPerChain < 4) {
      return warn("too-short", "the burn-in left too few draws",
                  "The run ended with too few draws after the burn-in. Raise the length, or "
                  "shorten the burn-in.");
    }
    const bool stuck = (ended || record_.tally.steps >= kPatience) && checkStuck();
    if (record_.drawsPerChain > 0) checkDivergences();
    if (ended || record_.drawsPerChain >= kPatience)
      checkAgreement(ended ? kRHatLimit : kPlainRHat);
    if (!ended || stuck) return;
    checkChainCount();
    checkSampleSize();
    if (typed) raise(missedMode(experiment_));
    for (std::size_t which = 0; which < assessment_.estimates.size(); ++which) {
      if (checkAgainstExact(which)) break;
    }
  }

 private:
  void warn(std::string code, std::string verdict, std::string message) {
    if (assessment_.warnings.empty()) assessment_.verdict = std::move(verdict);
    assessment_.warnings.push_back({std::move(code), std::move(message), true});
  }

  void raise(const std::optional<Objection>& objection) {
    if (objection) warn(objection->code, objection->verdict, objection->message);
  }

  void checkTails() {
    const double hottest = experiment_.model().target->hottest();
    if (experiment_.temperature() <= hottest) return;
    const bool improper = experiment_.theory().marginals.front().density.empty();
    const std::string fault =
        improper ? "cannot be normalised" : "has tails too heavy for error bars";
    warn("heavy-tails", "the target " + fault,
         "At this temperature the posterior " + fault + ". Keep T below " + formatNumber(hottest) +
             ", or give the data error bars.");
  }

  bool checkStuck() {
    const auto isStuck = [&](std::int64_t moves) {
      return static_cast<double>(moves) < kRarestMoves * static_cast<double>(record_.tally.steps);
    };
    const auto stuck =
        static_cast<std::size_t>(std::ranges::count_if(record_.tally.moves, isStuck));
    if (stuck == 0) return false;
    const std::size_t chains = record_.tally.moves.size();
    const std::string who = chains == 1 ? "the chain is"
                            : stuck == chains
                                ? "the chains are"
                                : formatCount(stuck) + " of the " + formatCount(chains) +
                                      (stuck == 1 ? " chains is" : " chains are");
    const bool never = std::ranges::min(record_.tally.moves) == 0;
    const bool standing = experiment_.settings().number("step_size") == 0;
    warn("stuck", who + " stuck",
         "Proposals " + std::string(never ? "never" : "hardly ever") + " lead anywhere: " + who +
             " stuck. " +
             (std::isnan(assessment_.worst.bulkEss) ? "ESS and R-hat are undefined. " : "") +
             (standing ? "The step size is zero." : "Try a smaller step size."));
    return true;
  }

  void checkDivergences() {
    if (record_.tally.divergences == 0) return;
    warn("divergences", "some trajectories diverged",
         "In " + formatCount(record_.tally.divergences, "proposal") +
             " the trajectory diverged: the target has a region too narrow for this step size, "
             "which the chains cannot enter. Try a smaller step size.");
  }

  void checkAgreement(double limit) {
    if (!(assessment_.worst.rHat > limit)) return;
    warn("chains-disagree", "the chains disagree",
         "The chains disagree: R-hat is " + formatNumber(assessment_.worst.rHat, 4) +
             ", and should be below " + formatNumber(kRHatLimit) + ". " + advice());
  }

  void checkChainCount() {
    if (record_.tally.moves.size() > 1) return;
    warn("single-chain", "one chain cannot be checked against another",
         "A single chain can look settled while it misses a whole mode, and has no R-hat. Run four "
         "chains or more.");
  }

  void checkSampleSize() {
    const auto& worst = assessment_.worst;
    const double size = worse(worst.bulkEss, worst.tailEss, std::less{});
    if (size >= kEnoughDraws) return;
    const auto worth = std::isnan(size) ? "The draws vary too little for an effective sample size"
                                        : "The draws are worth only " +
                                              formatCount(std::lround(size)) + " independent ones" +
                                              (size < worst.bulkEss ? " in the tails" : "");
    warn("low-ess", "there are too few independent draws",
         worth + "; it takes " + formatNumber(kEnoughDraws) + " to trust the error bars.");
  }

  // Chains that are all trapped alike agree with each other. Only the exact answer shows it.
  bool checkAgainstExact(std::size_t which) {
    const auto& estimate = assessment_.estimates[which];
    const auto& exact = experiment_.theory().marginals[which];
    const auto& scale = experiment_.model().quantities[which].scale;
    const double widthMiss = std::abs(estimate.deviation / exact.deviation - 1);
    std::string miss;
    if (std::abs(estimate.mean - exact.mean) > kMeanMissLimit * estimate.mcse) {
      const double error = scale.unit * estimate.mcse;
      miss = "The mean of " + scale.name + " is " + formatEstimate(scale(estimate.mean), error) +
             ", but the exact value is " + formatWithin(scale(exact.mean), error);
    } else if (widthMiss > kGrossMiss ||
               (widthMiss > kSlightMiss &&
                std::abs(record_.estimators[which].varianceMiss(exact)) > kVarianceMissLimit)) {
      miss = "The deviation of " + scale.name + " is " +
             formatNumber(scale.unit * estimate.deviation) + ", but the exact value is " +
             formatNumber(scale.unit * exact.deviation);
    }
    if (miss.empty()) return false;
    warn("misses-exact", "the draws miss the exact answer",
         miss + ": the chains have not seen all of the target in its true proportions.");
    return true;
  }

  std::string advice() const {
    const auto& settings = experiment_.settings();
    const auto& sampler = settings.text("sampler");
    const double rate = record_.tally.acceptanceRate();
    if (rate < 0.05) return "Few proposals are accepted: try a smaller step size.";
    if (sampler == "tempering") return "Try a longer run, or a hotter top rung.";
    if (sampler == "metropolis" && rate > 0.5) return "Try a larger step size, or tempering.";
    return "Try a longer run, or tempering.";
  }

  const Experiment& experiment_;
  const Record& record_;
  Assessment& assessment_;
};

}  // namespace

Assessment assess(const Experiment& experiment) {
  const auto effort = experiment.hasEnded() ? sampling::Effort::Thorough : sampling::Effort::Quick;
  Assessment assessment;
  for (const auto& estimator : experiment.record().estimators) {
    assessment.estimates.push_back(estimator.estimate(effort));
  }
  assessment.worst = worstOf(assessment.estimates);
  Examiner(experiment, assessment).examine();
  return assessment;
}

}  // namespace converge::mcmc
