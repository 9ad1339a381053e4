#include <cmath>

#include "lab/wording.h"
#include "labs/phase-transitions/percolation/scene.h"
#include "labs/shared/ensemble.h"
#include "numerics/statistics/distributions.h"

namespace converge::percolation {
namespace {

using ensemble::addWithError;
using ensemble::standardError;
using lattice::kPercolationThreshold;

double spanningShare(const Census& census) {
  return static_cast<double>(census.spanning) / census.grids();
}

// Binomial, at Laplace's estimate, so that no crossing in a finite sample is not certainty.
double spanningError(const Census& census) {
  if (census.grids() == 0) return NAN;
  const double share = (census.spanning + 1.0) / (census.grids() + 2);
  return std::sqrt(share * (1 - share) / census.grids());
}

// A site alone is occupied, with 4 empty neighbours inside the grid, 3 on an edge, 2 at a corner.
double exactIsolated(double p, int size) {
  const double q = 1 - p;
  return p * q * q * std::pow(((size - 2) * q + 2) / size, 2);
}

std::vector<Metric> metricsOf(const Scene& scene) {
  const auto& own = scene.own();
  const auto& census = own.census;
  std::vector<Metric> metrics;
  addWithError(metrics,
               {"spanning_probability", "Crossing probability", spanningShare(census),
                "The share of the grids in which a cluster joins the top row to the bottom row."},
               spanningError(census));
  metrics.push_back({"predicted_spanning_probability", "From scaling",
                     std::round(1000 * predictedSpanning(scene.p, own.size)) / 1000,
                     "An approximation for large grids, good to about 0.02 from L = 32 on."});
  addWithError(metrics,
               {"largest_cluster", "Largest cluster ρ", census.largest.mean(),
                "Its share of all L² sites, averaged over the grids."},
               standardError(census.largest));
  addWithError(metrics,
               {"threshold", "Mean p at first crossing", own.threshold.mean(),
                "It tends to the threshold as the grid grows."},
               standardError(own.threshold));
  metrics.push_back({"predicted_threshold", "Threshold", kPercolationThreshold,
                     "Of the infinite grid. It is known only from large simulations."});
  addWithError(metrics,
               {.key = "isolated_sites",
                .label = "Isolated sites",
                .value = census.clusters[0].mean(),
                .help = "The share of all sites that are clusters by themselves.",
                .quiet = true},
               standardError(census.clusters[0]));
  metrics.push_back({.key = "exact_isolated_sites",
                     .label = "Isolated sites, exact",
                     .value = exactIsolated(scene.p, own.size),
                     .help = "p(1 − p)⁴, corrected for the edges.",
                     .quiet = true});
  metrics.push_back({"grids", "Grids", static_cast<double>(census.grids()),
                     "The independent grids that have been tried at this p."});
  return metrics;
}

Notices noticesOf(const Scene& scene) {
  Notices notices;
  if (scene.touching != lattice::Touching::Sides) {
    notices.push_back({"wrong-method",
                       "Sites that only meet at a corner are joined, which is wrong for this "
                       "problem. That other lattice has its threshold at 1 − 0.5927 = 0.4073.",
                       true});
  }
  if (scene.own().size < 32) {
    notices.push_back({"finite-size",
                       "So small a grid blurs the transition: it can be crossed well below the "
                       "threshold, and blocked well above it."});
  }
  return notices;
}

}  // namespace

double predictedSpanning(double p, int size) {
  // It gives the curve its measured slope at the threshold, 0.765 L^(3/4).
  constexpr double kSteepness = 1.92;
  return normalUpperTail(kSteepness * (kPercolationThreshold - p) * std::pow(size, 0.75));
}

Report reportOf(const Scene& scene) {
  const auto& census = scene.own().census;
  const auto where = "At p = " + formatNumber(scene.p, 6) + ", ";
  return {.sentence = census.grids() == 0
                          ? where + "no grid has been tried yet."
                          : where + formatCount(census.spanning) + " of " +
                                formatCount(census.grids(), "grid") +
                                " can be crossed, and the largest cluster holds " +
                                formatPercent(census.largest.mean()) + " of the sites on average.",
          .metrics = metricsOf(scene),
          .notices = noticesOf(scene),
          .hints = {{.key = "p", .marks = {{kPercolationThreshold, "threshold"}}}}};
}

std::vector<ResultTable> tablesOf(const Scene& scene) {
  ResultTable table = {"sizes", "By size of grid, at this p"};
  const auto column = [&](const char* key, const char* label, double (*select)(const Tally&)) {
    Numbers values;
    for (const auto& tally : scene.tallies) values.push_back(select(tally));
    table.columns.push_back({key, label, values});
  };
  column("size", "L", [](const Tally& t) -> double { return t.size; });
  column("spanning_probability", "Crossing",
         [](const Tally& t) { return spanningShare(t.census); });
  column("spanning_probability_error", "±", [](const Tally& t) { return spanningError(t.census); });
  column("largest_cluster", "ρ", [](const Tally& t) { return t.census.largest.mean(); });
  column("largest_cluster_error", "±",
         [](const Tally& t) { return standardError(t.census.largest); });
  column("threshold", "Mean p at first crossing",
         [](const Tally& t) { return t.threshold.mean(); });
  column("width", "Its deviation", [](const Tally& t) { return t.threshold.deviation(); });
  return {table};
}

}  // namespace converge::percolation
