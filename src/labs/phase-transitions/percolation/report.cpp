#include <cmath>

#include "lab/wording.h"
#include "labs/phase-transitions/percolation/scene.h"
#include "labs/shared/against_theory.h"
#include "numerics/statistics/distributions.h"

namespace converge::percolation {
namespace {

using lattice::kPercolationThreshold;
using walks::addEstimate;
using walks::meanOf;

walks::Estimate spanningShare(const Census& census) {
  return walks::shareOf(census.spanning, census.grids());
}

// A site alone is occupied, with 4 empty neighbours inside the grid, 3 on an edge, 2 at a corner.
double exactIsolated(double p, int size) {
  const double q = 1 - p;
  return p * q * q * std::pow(((size - 2) * q + 2) / size, 2);
}

void addMetrics(Report& report, const Scene& scene) {
  const auto& own = scene.own();
  const auto& census = own.census;
  auto& metrics = report.metrics;
  addEstimate(report,
              {"spanning_probability", "Crossing probability",
               "The share of the grids in which a cluster joins the top row to the bottom row.",
               spanningShare(census)});
  metrics.push_back({"predicted_spanning_probability", "From scaling",
                     std::round(1000 * predictedSpanning(scene.p, own.size)) / 1000,
                     "An approximation for large grids, good to about 0.02 from L = 32 on."});
  addEstimate(report,
              {"largest_cluster", "Largest cluster ρ",
               "Its share of all L² sites, averaged over the grids.", meanOf(census.largest)});
  addEstimate(report, {"threshold", "Mean p at first crossing",
                       "It tends to the threshold as the grid grows.", meanOf(own.threshold)});
  metrics.push_back({"predicted_threshold", "Threshold", kPercolationThreshold,
                     "Of the infinite grid. It is known only from large simulations."});
  addEstimate(report, {.key = "isolated_sites",
                       .label = "Isolated sites",
                       .help = "The share of all sites that are clusters by themselves.",
                       .estimate = meanOf(census.clusters[0]),
                       .quiet = true});
  metrics.push_back({.key = "exact_isolated_sites",
                     .label = "Isolated sites, exact",
                     .value = exactIsolated(scene.p, own.size),
                     .help = "p(1 − p)⁴, corrected for the edges.",
                     .quiet = true});
  metrics.push_back({"grids", "Grids", static_cast<double>(census.grids()),
                     "The independent grids that have been tried at this p."});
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
  Report report{.sentence = census.grids() == 0
                                ? where + "no grid has been tried yet."
                                : where + formatCount(census.spanning) + " of " +
                                      formatCount(census.grids(), "grid") +
                                      " can be crossed, and the largest cluster holds " +
                                      formatPercent(census.largest.mean()) +
                                      " of the sites on average.",
                .notices = noticesOf(scene),
                .hints = {{.key = "p", .marks = {{kPercolationThreshold, "threshold"}}}}};
  addMetrics(report, scene);
  return report;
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
         [](const Tally& t) { return spanningShare(t.census).value; });
  column("spanning_probability_error", "±",
         [](const Tally& t) { return spanningShare(t.census).error; });
  column("largest_cluster", "ρ", [](const Tally& t) { return t.census.largest.mean(); });
  column("largest_cluster_error", "±",
         [](const Tally& t) { return meanOf(t.census.largest).error; });
  column("threshold", "Mean p at first crossing",
         [](const Tally& t) { return t.threshold.mean(); });
  column("width", "Its deviation", [](const Tally& t) { return t.threshold.deviation(); });
  return {table};
}

}  // namespace converge::percolation
