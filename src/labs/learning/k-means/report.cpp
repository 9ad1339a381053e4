#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/learning/k-means/scene.h"
#include "numerics/clustering/agreement.h"

namespace converge::kmeans {
namespace {

using Move = KMeans::Move;

double explainedShare(const Scene& scene) {
  const double total = scene.cloud.totalInertia();
  if (!(total > 0) || std::isnan(scene.inertia())) return NAN;
  return scene.k() == 1 && scene.run.converged() ? 0 : 1 - scene.inertia() / total;
}

// NaN where the other starts saw only a sample.
double bestInertia(const Scene& scene) {
  if (scene.survey.isSampled()) return NAN;
  const double best = scene.survey.best(scene.k())->inertia;
  return scene.status == Status::Converged ? std::min(best, scene.inertia()) : best;
}

bool isInLocalOptimum(const Scene& scene) {
  return scene.status == Status::Converged && scene.inertia() > bestInertia(scene) * (1 + 1e-9);
}

std::string endSentence(const Scene& scene) {
  const auto& lloyd = *scene.run.lloyd();
  const auto after = " after " + formatCount(lloyd.updates(), "update");
  if (scene.status == Status::Finished) {
    return "Stopped" + after + ", with " + formatCount(lloyd.changed(), "point") +
           " still changing sides.";
  }
  return "Converged" + after + (isInLocalOptimum(scene) ? ", to a local optimum: " : ": ") +
         (lloyd.changed() == 0 ? "no point changes sides"
                               : "the centres move by less than the tolerance") +
         ", and the inertia is " + formatNumber(lloyd.inertia(), 5) + ".";
}

std::string sentenceOf(const Scene& scene) {
  if (scene.status != Status::Running) return endSentence(scene);
  const auto& lloyd = scene.run.lloyd();
  switch (scene.run.lastMove()) {
    case Move::None:
    case Move::Seeding:
      return "Placing centre " + formatCount(scene.run.centres().cols() + 1) + " of " +
             formatCount(scene.k()) + ": points far from the centres so far are the likeliest.";
    case Move::Seeded:
      return "The centres are placed, and no point belongs to any of them yet.";
    case Move::Assigning:
      return "Assignment: " + formatPercent(lloyd->assignedShare(), 2) +
             " of the points have looked for their nearest centre.";
    case Move::Assigned:
      return "Assignment: each point joins its nearest centre" +
             (lloyd->updates() == 0
                  ? "."
                  : ", which moves " + formatCount(lloyd->changed(), "point") + ".");
    case Move::Updated:
      break;
  }
  return "Update: each centre moves to the mean of its points.";
}

Matrix countsOf(const Scene& scene) {
  if (!scene.confusion) return {};
  Matrix counts(std::ssize(scene.cloud.classes().names), scene.k());
  for (Index j = 0; j < counts.cols(); ++j) {
    for (Index i = 0; i < counts.rows(); ++i) counts(i, j) = scene.confusion->count(i, j);
  }
  return counts;
}

std::vector<Metric> metricsOf(const Scene& scene) {
  const auto& lloyd = scene.run.lloyd();
  const auto count = [](auto whole) { return static_cast<double>(whole); };
  const Matrix counts = countsOf(scene);
  const bool unlabelled = scene.cloud.classes().names.empty();
  const auto sizes = scene.sizes();
  return {
      {"inertia", "Inertia J", scene.inertia(),
       "The sum of the squared distances from the points to their centres."},
      {.key = "best_inertia",
       .label = "Least J known",
       .value = bestInertia(scene),
       .help = "The least inertia that any start has reached for this k. A lower one may exist.",
       .quiet = scene.survey.isSampled()},
      {.key = "explained",
       .label = "Variance explained",
       .value = explainedShare(scene),
       .help = "1 − J/J₁, where J₁ is the inertia about the mean of all the points.",
       .percent = true},
      {"updates", "Updates", lloyd ? count(lloyd->updates()) : 0,
       "How often the centres have moved to their means."},
      {.key = "adjusted_rand",
       .label = "Agreement",
       .value = clustering::adjustedRandIndex(counts),
       .help = "The adjusted Rand index of clusters and labels: 1 for a match, about 0 by chance.",
       .quiet = unlabelled},
      {.key = "purity",
       .label = "Purity",
       .value = clustering::purity(counts),
       .help = "The share of labelled rows that carry the commonest label of their cluster.",
       .percent = true,
       .quiet = unlabelled},
      {.key = "empty_clusters",
       .label = "Empty clusters",
       .value = sizes.empty() ? NAN : count(std::ranges::count(sizes, 0)),
       .help = "The number of centres that have no points.",
       .quiet = true},
      {.key = "rows",
       .label = "Rows used",
       .value = count(scene.cloud.rows().size()),
       .help = "The number n of complete rows.",
       .quiet = !unlabelled},
      {.key = "starts",
       .label = "Starts",
       .value = scene.settings.numbers("centres").empty() ? count(scene.survey.starts()) : 1,
       .help = "The number of starts of which this run is the best.",
       .quiet = true},
  };
}

void noteEmptyClusters(const Scene& scene, Notices& notices) {
  const auto& lloyd = scene.run.lloyd();
  if (!lloyd) return;
  if (lloyd->relocations() > 0) {
    notices.push_back({"centre-relocated",
                       "A centre that had no points was put on the point farthest from its own "
                       "centre (" +
                           formatCount(lloyd->relocations(), "time") + ")."});
  }
  const auto empty = std::ranges::count(lloyd->sizes(), 0);
  if (empty == 0) return;
  const auto found = "Without any point: " + formatCount(empty) + " of the " +
                     formatCount(scene.k()) + " centres. ";
  if (lloyd->inertia() == 0) {
    notices.push_back(
        {"too-few-points", found + "The data has fewer than k different rows.", true});
  } else if (!scene.run.rules.relocateEmpty) {
    notices.push_back({"empty-cluster", found + "Such a centre has no mean to move to.", true});
  }
}

void noteSamples(const Scene& scene, Notices& notices) {
  const auto rows = scene.cloud.rows().size();
  Names uses;
  if (scene.view.drawn.size() < rows) {
    uses.push_back("the picture draws " + formatCount(scene.view.drawn.size()));
  }
  if (scene.survey.isSampled()) {
    uses.push_back("the elbow and the other starts use " + formatCount(scene.survey.sampleSize()));
  }
  if (uses.empty()) return;
  notices.push_back({"rows-sampled", "All " + formatCount(rows, "row") + " are clustered, but " +
                                         formatList(uses) + "."});
}

Notices noticesOf(const Scene& scene) {
  auto notices = scene.cloud.notices();
  noteSamples(scene, notices);
  noteEmptyClusters(scene, notices);
  if (isInLocalOptimum(scene)) {
    const double excess = 1 - bestInertia(scene) / scene.inertia();
    notices.push_back({"local-optimum",
                       "Another start reaches an inertia that is " + formatPercent(excess, 2) +
                           " lower, " + formatNumber(bestInertia(scene), 5) + ".",
                       excess > 0.01});
  }
  if (scene.status == Status::Finished) {
    notices.push_back({"not-converged",
                       "The centres are not yet their points' means. Allow more updates.", true});
  }
  return notices;
}

}  // namespace

Numbers elbowInertias(const Scene& scene) {
  Numbers inertias;
  for (const Index k : scene.survey.elbow()) {
    const bool own = k == scene.k() && !scene.survey.isSampled();
    inertias.push_back(own ? bestInertia(scene) : scene.survey.best(k)->inertia);
  }
  return inertias;
}

Report reportOf(const Scene& scene) {
  const bool given = !scene.settings.numbers("centres").empty();
  Report report{sentenceOf(scene),
                metricsOf(scene),
                noticesOf(scene),
                {{.key = "k", .max = std::min<double>(scene.cloud.rows().size(), 256)},
                 {.key = "columns", .chosen = namesOf(scene.cloud.columns())}}};
  if (scene.cloud.label()) {
    report.hints.push_back({.key = "label", .chosen = scene.cloud.label()->name});
  }
  if (given) {
    report.suggestions.push_back({"release",
                                  "Let the lab place the centres",
                                  "Forgets the centres that were given or dragged.",
                                  "init",
                                  {{"centres", Numbers{}}}});
  }
  if (isInLocalOptimum(scene)) {
    const auto centres = scene.cloud.inDataUnits(scene.survey.best(scene.k())->firstCentres);
    report.suggestions.push_back({"use-best",
                                  "Use the best start",
                                  "Starts from the centres that led to the least inertia.",
                                  "starts",
                                  {{"centres", centres}}});
  }
  return report;
}

}  // namespace converge::kmeans
