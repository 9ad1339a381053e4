#include "labs/sampling/random-walk/free_lab.h"

#include "lab/wording.h"
#include "labs/sampling/random-walk/experiments.h"

namespace converge::random_walk {
namespace {

walks::WalkRules rulesOf(const Settings& settings) {
  using enum walks::StepLaw;
  const auto& law = settings.text("law");
  return {.law = law == "gaussian"  ? Gaussian
                 : law == "coin"    ? Coin
                 : law == "uniform" ? Uniform
                 : law == "laplace" ? Laplace
                                    : Cauchy,
          .dimensions = settings.integer("dimensions"),
          .stepSize = settings.number("step_size"),
          .timeStep = settings.number("time_step")};
}

}  // namespace

FreeLab::FreeLab(const Inputs& inputs)
    : rules_(rulesOf(inputs.settings)),
      length_(inputs.settings.integer("length")),
      walkers_(rules_, inputs.settings.integer("walkers"), Random(inputs.seed, 0)) {
  xPaths_.add(0, walkers_.x());
  yPaths_.add(0, walkers_.y());
}

void FreeLab::step() {
  walkers_.step();
  const int steps = walkers_.steps();
  xPaths_.add(steps, walkers_.x());
  yPaths_.add(steps, walkers_.y());
  if (steps % (1 + (length_ - 1) / 40) == 0 || steps == length_) {
    walks::append(meanSquares_, walkers_.time(), meanSquare());
  }
  if (walks::isLogStep(steps) || steps == length_) {
    walks::append(medians_, walkers_.time(), walkers_.medianDistance());
  }
}

walks::Estimate FreeLab::meanSquare() const {
  const auto square = walkers_.meanSquare();
  return {square.value, hasHeavyTails() ? NAN : square.error};
}

double FreeLab::diffusiveSquare(double steps) const {
  return 2 * rules_.dimensions * rules_.diffusion() * steps * rules_.timeStep;
}

double FreeLab::diffusiveMedian(double steps) const {
  constexpr double kNormalQuartile = 0.6744897501960817;
  return kNormalQuartile * rules_.stepSize * std::sqrt(steps);
}

double FreeLab::expectedMedian(double steps) const {
  return hasHeavyTails() ? rules_.stepSize * steps : diffusiveMedian(steps);
}

double FreeLab::reach(double steps) const { return 6 * expectedMedian(std::max(steps, 1.0)); }

Report FreeLab::report() const {
  const int steps = walkers_.steps();
  const bool heavy = hasHeavyTails();
  const auto diffusion = heavy ? walks::Estimate{} : walkers_.fittedDiffusion();
  const auto median = walkers_.medianDistance();
  Report report;
  if (steps == 0) {
    report.sentence = "All walkers stand at the origin.";
  } else if (heavy) {
    report.sentence = "After " + formatCount(steps, "step") + ", half the walkers have |x| above " +
                      formatNumber(median.value) + ", where diffusion would give " +
                      formatNumber(diffusiveMedian(steps)) + ".";
  } else {
    report.sentence = "After " + formatCount(steps, "step") + ", D is " +
                      walks::comparedWith(diffusion, rules_.diffusion()) + ".";
  }
  if (heavy) {
    report.notices.push_back({"heavy-tails",
                              "These steps have no variance, so the central limit theorem fails "
                              "and there is no D. The mean square is set by the longest leap, and "
                              "changes wildly with the seed.",
                              true});
  }
  walks::addComparison(report,
                       {"diffusion", "Fitted D",
                        "The slope of the mean square over 2d. Its error comes from the scatter "
                        "between walkers.",
                        diffusion},
                       heavy ? NAN : rules_.diffusion(), "σ²/2τ");
  walks::addComparison(report,
                       {"mean_square", "Mean square ⟨r²⟩",
                        "The mean squared distance from the origin.", meanSquare()},
                       heavy ? NAN : diffusiveSquare(steps), "2dDt");
  walks::addEstimate(report, {"median_distance", "Median of |x|",
                              "Half the walkers are further than this along x.", median});
  report.metrics.push_back({"predicted_median_distance", "Predicted median", expectedMedian(steps),
                            "0.674 σ√n after many steps, or σn for Cauchy's law."});
  return report;
}

std::vector<ResultTable> FreeLab::tables(std::size_t) const {
  return {walks::tableOf(meanSquares_, "mean_square", "Mean square displacement", "time",
                         "mean_square")};
}

std::unique_ptr<Lab> startFree(const Inputs& inputs) { return std::make_unique<FreeLab>(inputs); }

}  // namespace converge::random_walk
