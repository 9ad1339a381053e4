#include <cmath>

#include "lab/wording.h"
#include "labs/phase-transitions/random-graph/scene.h"
#include "labs/shared/against_theory.h"

namespace converge::random_graph {
namespace {

using components::giantFraction;
using walks::meanOf;

void addMetrics(Report& report, const Scene& scene) {
  const auto& [largest, smallSize] = scene.stages.back();
  const double degree = scene.degreeReached();
  auto& metrics = report.metrics;
  walks::addEstimate(report,
                     {"giant_fraction", "Largest component ρ",
                      "Its share of the nodes, averaged over the graphs.", meanOf(largest)});
  metrics.push_back({"exact_giant_fraction", "ρ for infinite N", giantFraction(degree),
                     "The largest solution of ρ = 1 − exp(−λρ)."});
  walks::addEstimate(
      report, {"small_size", "Size of the others",
               "The mean size of the component of a node outside the largest.", meanOf(smallSize)});
  metrics.push_back({"exact_small_size", "Size for infinite N",
                     degree == 1 ? NAN : components::meanSmallSize(degree),
                     "1/(1 − λ(1 − ρ)), which diverges at λ = 1."});
  metrics.push_back({"degree_reached", "Mean degree so far", degree,
                     "The λ to which the graph has grown. The other figures belong to it."});
  metrics.push_back({"graphs_grown", "Graphs", static_cast<double>(scene.finalLargest.size()),
                     "The independent graphs that have reached the full mean degree."});
}

Notices noticesOf(const Scene& scene) {
  const auto& largest = scene.stages.back().largest;
  const double degree = scene.degreeReached();
  Notices notices;
  if (scene.meanDegree == scene.nodes - 1) {
    notices.push_back({"complete-graph",
                       "With " + formatCount(scene.nodes, "node") + " the mean degree ends at " +
                           formatCount(scene.nodes - 1) + ", where every pair is joined."});
  }
  if (largest.count() < 10) return notices;
  const double error = meanOf(largest).error;
  if (degree <= 1) {
    notices.push_back({"no-giant",
                       "Up to λ = 1 there is no giant. Some component is still the largest, but "
                       "its share goes to zero as the number of nodes grows."});
  } else if (error > 0 && std::abs(largest.mean() - giantFraction(degree)) > 4 * error) {
    notices.push_back({"finite-size",
                       "The theory is for infinitely many nodes. This graph is small enough, or "
                       "near enough to λ = 1, for the difference to show."});
  }
  return notices;
}

std::string sentenceOf(const Scene& scene) {
  const auto& largest = scene.stages.back().largest;
  const auto degree = formatNumber(scene.degreeReached(), 4);
  if (largest.count() < 2) {
    return "At mean degree " + degree + ", the largest component holds " +
           formatCount(std::lround(largest.mean() * scene.nodes)) + " of the " +
           formatCount(scene.nodes, "node") + ".";
  }
  return "Over " + formatCount(largest.count(), "graph") + " of mean degree " + degree +
         ", the largest component holds a share of " +
         formatEstimate(largest.mean(), meanOf(largest).error) + "; infinitely many nodes give " +
         formatNumber(giantFraction(scene.degreeReached()), 4) + ".";
}

}  // namespace

Report reportOf(const Scene& scene) {
  Report report{.sentence = sentenceOf(scene),
                .notices = noticesOf(scene),
                .hints = {{.key = "mean_degree", .max = 6, .marks = {{1, "critical"}}}}};
  addMetrics(report, scene);
  return report;
}

std::vector<ResultTable> tablesOf(const Scene& scene) {
  Numbers degrees, means, errors, exact;
  for (std::size_t stage = 0; stage < scene.stages.size(); stage += 5) {
    degrees.push_back(scene.degreeAt(stage));
    means.push_back(scene.stages[stage].largest.mean());
    errors.push_back(meanOf(scene.stages[stage].largest).error);
    exact.push_back(giantFraction(degrees.back()));
  }
  return {{"growth",
           "The largest component as the edges arrive",
           {{"mean_degree", "λ", degrees},
            {"giant_fraction", "ρ", means},
            {"error", "Error", errors},
            {"exact", "For infinite N", exact}}}};
}

}  // namespace converge::random_graph
