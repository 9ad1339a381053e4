#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/imaging/low-rank/scene.h"

namespace converge::lowrank {
namespace {

double relativeError(const Scene& scene) {
  return std::sqrt(scene.errors.back() / scene.errors[0]);
}

double numbersStored(const Scene& scene) {
  return scene.k() * (scene.subject().rows() + scene.subject().cols() + 1.0);
}

double storedShare(const Scene& scene) {
  return numbersStored(scene) / static_cast<double>(scene.subject().tall->size());
}

// The number, from 1, of the first row that adds no dimension; NaN if all do.
double firstDefect(const Scene& scene) {
  const auto& rises = scene.analysis.rises();
  Index row = 0;
  while (row < std::ssize(rises) && rises[row] == row) ++row;
  return row < scene.subject().rows() ? scene.subject().rowNumbers[row] : NAN;
}

std::string sentenceOf(const Scene& scene) {
  const auto& analysis = scene.analysis;
  if (analysis.rank() == 0)
    return "Every entry is 0, so the rank is 0 and there is nothing to add.";
  if (scene.k() == 0) return "Nothing is added yet, so the error is all of A.";
  const auto lead = "With " + formatCount(scene.k(), "triple");
  if (analysis.isNoisy()) {
    const double ratio = analysis.cleanError(scene.k()) / analysis.cleanError(analysis.rank());
    return lead + ", the squared distance to the clean original is " + formatPercent(ratio) +
           " of the noisy matrix's. It is least with " + formatCount(analysis.bestRank()) + ".";
  }
  const auto cost = ", from " + formatPercent(storedShare(scene)) + " as many numbers.";
  if (scene.k() == analysis.rank())
    return lead + " A is rebuilt exactly, since that is its rank" +
           (storedShare(scene) < 1 ? cost : ".");
  return lead + " the error is " + formatPercent(relativeError(scene)) + " of A" + cost;
}

std::vector<Metric> metricsOf(const Scene& scene) {
  const auto& analysis = scene.analysis;
  const bool noisy = analysis.isNoisy();
  const bool stairsKnown = analysis.hasClearStaircase() && analysis.rank() > 0;
  const auto count = [](Index whole) { return static_cast<double>(whole); };
  const auto quiet = [](const char* key, const char* label, double value, const char* help) {
    return Metric{.key = key, .label = label, .value = value, .help = help, .quiet = true};
  };
  return {
      {"triples", "Triples", count(scene.k()), "The number of singular triples added so far."},
      {"squared_error", "Squared error", scene.errors.back(),
       "The sum of the squared entries of A minus the approximation."},
      {"predicted_squared_error", "Discarded Σσ²", analysis.discarded(scene.k()),
       "The sum of the squares of the singular values that are left out."},
      {.key = "relative_error",
       .label = "Relative error",
       .value = relativeError(scene),
       .help = "The Frobenius norm of the error, as a share of that of A.",
       .percent = true},
      {.key = "storage_saved",
       .label = "Storage saved",
       .value = 1 - storedShare(scene),
       .help = "1 − k(m + n + 1)/mn. Below 0, the triples take more room than A itself.",
       .percent = true},
      {"rank", "Rank of A", count(analysis.rank()), "The number of singular values above 0."},
      {.key = "clean_error",
       .label = "Squared error from clean",
       .value = noisy ? analysis.cleanError(scene.k()) : scene.errors.back(),
       .help = "The squared distance from the approximation to A without the added noise.",
       .quiet = !noisy},
      quiet("best_rank", "Best rank", count(noisy ? analysis.bestRank() : analysis.rank()),
            "The k that comes nearest to A without the added noise."),
      quiet("threshold", "Noise threshold", analysis.threshold(),
            "Gavish and Donoho's cut for singular values under the added noise."),
      quiet("spectral_error", "Spectral error", analysis.singularValue(scene.k()),
            "The largest singular value of the error, which is the first that is left out."),
      quiet("numbers_stored", "Numbers stored", numbersStored(scene), "k(m + n + 1)."),
      quiet("first_defect", "First defect", stairsKnown ? firstDefect(scene) : NAN,
            "The first row that is a combination of the rows before it."),
      quiet("last_rise", "Last rise",
            stairsKnown ? scene.subject().rowNumbers[analysis.rises().back()] : NAN,
            "The row at which the dimension staircase reaches the rank."),
  };
}

void noteStaircase(const Scene& scene, Notices& notices) {
  const auto& rises = scene.analysis.rises();
  if (scene.subject().isPicture || scene.analysis.isNoisy()) return;
  if (!scene.analysis.hasClearStaircase()) {
    notices.push_back({"nearly-dependent",
                       "Some rows are combinations of earlier ones to ten digits, but not exactly. "
                       "The staircase counts them as dependent, so it may rise late or end below "
                       "the rank."});
  } else if (!rises.empty() && rises.back() >= std::ssize(rises)) {
    notices.push_back(
        {"staircase", "Row " + formatCount(firstDefect(scene)) +
                          " is the first that adds no dimension, and the rows reach all " +
                          formatCount(rises.size()) + " only at row " +
                          formatCount(scene.subject().rowNumbers[rises.back()]) + "."});
  }
}

Notices noticesOf(const Scene& scene) {
  auto notices = scene.subject().notices;
  const Index rank = scene.analysis.rank();
  if (rank < scene.subject().tall->cols()) {
    notices.push_back({"rank-deficient", "The rank is " + formatCount(rank) + ", not " +
                                             formatCount(scene.subject().tall->cols()) +
                                             ": the other singular values are 0, to within "
                                             "rounding."});
  }
  noteStaircase(scene, notices);
  if (storedShare(scene) >= 1) {
    notices.push_back({"no-saving", "These triples hold " +
                                        formatCount(numbersStored(scene), "number") +
                                        ", and A itself only " +
                                        formatCount(scene.subject().tall->size()) + "."});
  }
  return notices;
}

}  // namespace

Report reportOf(const Scene& scene) {
  const auto& analysis = scene.analysis;
  const auto& subject = scene.subject();
  const double evenK = subject.tall->size() / (subject.rows() + subject.cols() + 1.0);
  Report report{sentenceOf(scene), metricsOf(scene), noticesOf(scene)};
  report.hints.push_back({.key = "k",
                          .max = static_cast<double>(subject.tall->cols()),
                          .marks = {{evenK, "no saving"}}});
  if (!subject.isPicture && !subject.columnNames.empty()) {
    report.hints.push_back({.key = "columns", .chosen = subject.columnNames});
  }
  const int advised = analysis.isNoisy() ? std::max<int>(analysis.ranksAboveThreshold(), 1) : 0;
  if (advised > 0 && advised != scene.settings.integer("k")) {
    report.suggestions.push_back({"cut-noise",
                                  "Cut at the noise threshold",
                                  "Keeps the singular values that stand clear of the noise.",
                                  "k",
                                  {{"k", advised}}});
  }
  return report;
}

}  // namespace converge::lowrank
