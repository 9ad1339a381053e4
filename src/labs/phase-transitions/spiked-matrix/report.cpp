#include <cmath>

#include "lab/wording.h"
#include "labs/phase-transitions/spiked-matrix/recovery.h"

namespace converge::spiked {
namespace {

using namespace random_matrices;

// At finite N the transition is rounded over a width in λ that shrinks as 1/∛N.
bool isNearThreshold(const Recovery& run) {
  return std::abs(std::log(run.snr)) < 3 / std::cbrt(run.realisation->size());
}

std::string sentenceOf(const Recovery& run) {
  const auto products = formatCount(run.lanczos.steps(), "product");
  const auto overlap = formatNumber(run.now.overlap);
  if (!run.converged()) {
    return "After " + products + " with Y the estimate has an overlap of " + overlap +
           ", and is still settling.";
  }
  const auto found = "The top eigenvector has an overlap of " + overlap + " with the signal";
  if (run.snr > 1) {
    return found +
           "; for large N it tends to √(1 − 1/λ) = " + formatNumber(limitingOverlap(run.snr)) + ".";
  }
  const double blind = 1 / std::sqrt(run.realisation->size());
  return found + ". Up to λ = 1 this vanishes as N grows; a blind guess gets about 1/√N = " +
         formatNumber(blind, 2) + ".";
}

std::vector<Metric> metricsOf(const Recovery& run) {
  // The scatter says nothing of an estimate that is still on its way.
  const double overlapError = run.converged() ? run.scatter.overlap.deviation() : NAN;
  const double topError = run.converged() ? run.scatter.top.deviation() : NAN;
  const auto shown = [&](double error) {
    return run.converged() ? std::optional(error) : std::nullopt;
  };
  const auto others = formatCount(kOtherMatrices) + " other draws of the noise, at this N and λ.";
  return {
      {"overlap", "Overlap q", run.now.overlap,
       "The cosine between the estimate and the signal, without its sign. The error is its "
       "standard deviation from one matrix to the next.",
       shown(overlapError)},
      {.key = "overlap_error",
       .label = "Scatter of q",
       .value = overlapError,
       .help = "The standard deviation over " + others,
       .quiet = true},
      {"predicted_overlap", "q for N → ∞", limitingOverlap(run.snr),
       "√(1 − 1/λ) above λ = 1, and 0 below."},
      {"typical_overlap", "Mean q at this N", run.scatter.overlap.mean(),
       "The mean over " + others},
      {"top_eigenvalue", "Top eigenvalue", run.now.eigenvalue,
       "Of Y/√N. The error is its standard deviation from one matrix to the next.",
       shown(topError)},
      {.key = "top_eigenvalue_error",
       .label = "Scatter of the top eigenvalue",
       .value = topError,
       .help = "The standard deviation over " + others,
       .quiet = true},
      {"predicted_top_eigenvalue", "Eigenvalue for N → ∞", limitingTopEigenvalue(run.snr),
       "√λ + 1/√λ above λ = 1, and the semicircle's edge, 2, below."},
      {"residual", "Residual", run.now.residual,
       "The length of Yv/√N − θv for the estimates v and θ. It is 0 for an eigenvector."},
  };
}

Notices noticesOf(const Recovery& run) {
  Notices notices;
  if (isNearThreshold(run)) {
    notices.push_back({"near-threshold",
                       "This close to λ = 1, a matrix of this size is far from the limit N → ∞, "
                       "and the overlap differs widely from seed to seed."});
  } else if (run.snr < 1) {
    notices.push_back({"below-threshold",
                       "Below λ = 1 no eigenvalue leaves the semicircle. The search still "
                       "converges, but to a direction of the noise.",
                       true});
  }
  if (!run.realisation->hasOwnSpectrum()) {
    notices.push_back({"bulk-simulated",
                       "Above N = " + formatCount(kMostWithOwnSpectrum) +
                           " the histogram is that of a stand-in: a random tridiagonal matrix with "
                           "the same top eigenvalues and the same statistics. The overlap and the "
                           "top eigenvalue come from the full matrix."});
  }
  return notices;
}

}  // namespace

Report reportOf(const Recovery& recovery) {
  return {.sentence = sentenceOf(recovery),
          .metrics = metricsOf(recovery),
          .notices = noticesOf(recovery),
          .hints = {{.key = "snr", .marks = {{1, "threshold"}}}}};
}

std::vector<ResultTable> tablesOf(const Recovery& recovery) {
  const auto& realisation = *recovery.realisation;
  const auto entries = [&](const Vector& unit) {
    Numbers scaled(unit.begin(), unit.end());
    for (double& entry : scaled) entry *= std::sqrt(realisation.size());
    return scaled;
  };
  const auto& curves = realisation.curves();
  return {{"transition",
           "This noise at other λ",
           {{"snr", "λ", curves.snr},
            {"overlap", "Overlap", curves.overlap},
            {"top_eigenvalue", "Top eigenvalue", curves.top},
            {"second_eigenvalue", "Second eigenvalue", curves.second}}},
          {"spectrum",
           realisation.hasOwnSpectrum() ? "Histogram of the eigenvalues"
                                        : "Histogram of the stand-in's eigenvalues",
           {{"eigenvalue", "Centre of the bin", recovery.density.position},
            {"density", "Density", recovery.density.length}}},
          {"vectors",
           "Signal and estimate, each of length √N",
           {{"signal", "Signal", entries(realisation.signal())},
            {"estimate", "Estimate", entries(recovery.estimate)}}}};
}

}  // namespace converge::spiked
