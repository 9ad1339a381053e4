#include "labs/sampling/monte-carlo/ball_lab.h"

#include <numbers>

#include "lab/wording.h"
#include "labs/sampling/monte-carlo/experiments.h"

namespace converge::monte_carlo {
namespace {

walks::Estimate lastOf(const ErrorBars& bars) { return {bars.y.back(), bars.error.back()}; }

}  // namespace

BallLab::BallLab(const Inputs& inputs)
    : length_(inputs.settings.integer("length")),
      shell_(inputs.settings.number("shell")),
      chains_(inputs.settings.integer("chains")),
      random_(inputs.seed, 0),
      inShell_(chains_),
      squaredCosines_(chains_ / 2),
      radii_(std::max(0.0, 1 - 8 / inputs.settings.number("dimension")), 1, 40),
      angles_(0, 180, 90) {
  for (int d = 1; d <= inputs.settings.integer("dimension"); ++d) {
    rungs_.push_back(
        {std::vector(chains_, geometry::BallWalker(d)), walks::GroupAverages(chains_)});
  }
}

void BallLab::step() {
  // Rejection gets as many tries as the chains in d dimensions get proposals.
  for (std::size_t i = 0; i < chains_ * rungs_.size(); ++i, ++tries_) {
    const int inside = geometry::dimensionsInside(dimension(), random_);
    for (int rung = 0; rung < inside; ++rung) ++rungs_[rung].hits;
  }
  const bool counts = ++step_ > kBurnIn;
  for (auto& rung : rungs_) {
    for (std::size_t chain = 0; chain < chains_; ++chain) {
      const double accepted = rung.walkers[chain].sweep(random_);
      if (!counts) continue;
      rung.acceptance.add(accepted);
      rung.chords.add(chain, rung.walkers[chain].chord());
    }
  }
  if (counts) measureShape();
}

void BallLab::measureShape() {
  const auto& walkers = rungs_.back().walkers;
  for (std::size_t chain = 0; chain < chains_; ++chain) {
    const double radius = std::sqrt(walkers[chain].squaredRadius());
    radii_.add(radius);
    inShell_.add(chain, radius > 1 - shell_);
    if (chain % 2 == 0) continue;
    const double cosine = walkers[chain].cosineWith(walkers[chain - 1]);
    squaredCosines_.add(chain / 2, cosine * cosine);
    angles_.add(std::acos(cosine) * 180 / std::numbers::pi);
  }
}

ErrorBars BallLab::volumesByChains() const {
  ErrorBars bars;
  double volume = 2;
  double relativeVariance = 0;
  for (int d = 1; d <= dimension(); ++d) {
    walks::append(bars, d, {volume, volume * std::sqrt(relativeVariance)});
    const auto chord = rungs_[d - 1].chords.quoted();
    volume *= chord.value;
    relativeVariance += std::pow(chord.error / chord.value, 2);
  }
  return bars;
}

ErrorBars BallLab::volumesByRejection() const {
  ErrorBars bars;
  for (int d = 1; d <= dimension(); ++d) {
    const double hits = rungs_[d - 1].hits;
    walks::append(bars, d,
                  hits > 0 ? walks::shareOf(hits, tries_).times(std::exp2(d)) : walks::Estimate{});
  }
  return bars;
}

Report BallLab::report() const {
  const int d = dimension();
  const double exact = geometry::ballVolume(d);
  const auto volume = lastOf(volumesByChains());
  const auto hits = static_cast<std::size_t>(rungs_.back().hits);
  Report report;
  report.sentence =
      "Rejection has " + formatCount(hits, "hit") + " in " +
      formatCount(static_cast<std::size_t>(tries_)) + " tries. " +
      (step_ > kBurnIn ? "The chains give the volume " + walks::comparedWith(volume, exact) + "."
                       : "The chains are in their burn-in.");
  walks::addComparison(
      report,
      {"volume", "Volume, by chains",
       "The product of the ratios V(k + 1)/V(k), each from its own chains.", volume},
      exact, "Exact volume");
  walks::addComparison(report,
                       {"rejection_volume", "Volume, by rejection",
                        "The share of hits times the cube's volume.", lastOf(volumesByRejection())},
                       exact);
  walks::addComparison(
      report,
      {"shell_share", "Share in the shell",
       "The share of the chains' points within ε of the surface.", inShell_.quoted()},
      geometry::shellShare(d, shell_), "Exact share");
  walks::addComparison(
      report,
      {"squared_cosine", "Mean cos² of the angle",
       "Between the points of two chains. Theory gives 1/d.", squaredCosines_.quoted()},
      1.0 / d);
  report.metrics.push_back({"inner_radius", "Inner ball's radius", geometry::innerRadius(d),
                            "√d − 1. Beyond 2, it sticks out of the cube."});
  report.metrics.push_back({.key = "acceptance",
                            .label = "Moves accepted",
                            .value = rungs_.back().acceptance.mean(),
                            .help = "By the chains in d dimensions.",
                            .percent = true,
                            .quiet = true});
  if (hits < 10 && step_ > kBurnIn) {
    report.notices.push_back({"few-hits",
                              "Rejection has too few hits to measure this ball. It "
                              "needs " +
                                  formatNumber(std::exp2(d) / exact, 2) + " tries for each."});
  }
  return report;
}

std::vector<ResultTable> BallLab::tables(std::size_t) const {
  return {walks::tableOf(volumesByChains(), "chains", "Volumes by chains", "dimension", "volume"),
          walks::tableOf(volumesByRejection(), "rejection", "Volumes by rejection", "dimension",
                         "volume")};
}

std::unique_ptr<Lab> startBall(const Inputs& inputs) { return std::make_unique<BallLab>(inputs); }

}  // namespace converge::monte_carlo
