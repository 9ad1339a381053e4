#include "labs/linear-algebra/pca/report.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "lab/wording.h"
#include "labs/linear-algebra/pca/pca_lab.h"
#include "labs/shared/matrix_display.h"

namespace converge::pca {
namespace {

double explainedShare(const Search& search) {
  const auto& values = search.analysis().spectrum().values;
  return values.head(search.kept()).sum() / values.sum();
}

// Standardising with n in place of n − 1 gives the same correlations, and so the same variances.
double dividedByN(const Analysis& analysis, double variance) {
  const double n = analysis.data().rows();
  return analysis.standardised() ? variance : variance * ((n - 1) / n);
}

// "λ₃/λ₂ = 0.32": the ratio of the neighbours that hold the run back.
std::string limitingRatio(const Search& search) {
  const auto& spectrum = search.analysis().spectrum();
  const Index j = search.slowest();
  const double rate = search.rate(j);
  const auto tie = spectrum.tieOf(j);
  const bool fromAbove =
      tie.first > 0 && spectrum.values[j] / spectrum.values[tie.first - 1] == rate;
  const int lower = fromAbove ? tie.first + 1 : tie.end + 1;
  return "λ" + subscript(lower) + "/λ" + subscript(lower - 1) + " = " + formatRate(rate);
}

std::string convergedSentence(const Search& search) {
  const auto kept = search.kept();
  if (kept == 0) return "Every column is constant, so there is no variance and no component.";
  const double share = explainedShare(search);
  const std::string amount = kept == search.analysis().spectrum().rank() ? "all"
                             : share > 0.9995                            ? "over 99.9 %"
                                                                         : formatPercent(share);
  return "Converged after " + formatCount(search.steps(), "step") + ": the first " +
         (kept == 1 ? "component holds " : formatCount(kept) + " components hold ") + amount +
         " of the variance.";
}

std::string sentenceOf(const Search& search) {
  if (search.status() == Status::Converged) return convergedSentence(search);
  const bool plain = search.method() == EigenMethod::Subspace;
  const std::string pace =
      plain ? "each step multiplies the error by about " + limitingRatio(search)
            : "with a shift beside each eigenvalue, each step divides the error by about 100";
  if (search.status() == Status::Running)
    return "From a random start, the axes are turning into place: " + pace + ".";
  const double degrees = std::atan(search.error()) * 180 / std::numbers::pi;
  return "Stopped after " + formatCount(search.steps(), "step") + " with an axis still " +
         formatNumber(degrees, 2) + "° off: " + pace + ".";
}

std::vector<Metric> metricsOf(const Search& search) {
  const auto& analysis = search.analysis();
  const auto& data = analysis.data();
  const auto count = [](auto whole) { return static_cast<double>(whole); };
  return {
      {.key = "explained",
       .label = "Variance kept",
       .value = explainedShare(search),
       .help = "The share of all variance that the first k exact components hold.",
       .percent = true},
      {"first_variance", "Top variance λ₁", analysis.variance(0),
       "The variance along the first component, dividing by n − 1."},
      {"error", "Error", search.error(),
       "The tangent of the largest angle between a present axis and its exact component."},
      {"rate", "Predicted rate", search.count() > 0 ? search.rate(search.slowest()) : NAN,
       "The factor by which each step shrinks the error in the long run."},
      {"rank", "Rank", count(analysis.spectrum().rank()),
       "The number of independent directions in which the data varies."},
      {"rows", "Rows used", count(data.rows()), "The number n of complete rows."},
      {.key = "columns",
       .label = "Columns used",
       .value = count(analysis.columns().size()),
       .help = "The number d of columns, constant ones included.",
       .quiet = true},
      {.key = "total_variance",
       .label = "Total variance",
       .value = analysis.spectrum().values.sum() * data.unit() * data.unit(),
       .help = "The sum of the columns' variances, which is also the sum of the components'.",
       .quiet = true},
  };
}

void noteTies(const Search& search, Notices& notices) {
  Names tied;
  for (Index j = 0; j < search.kept();) {
    const auto tie = search.analysis().spectrum().tieOf(j);
    if (tie.size() > 1) {
      tied.push_back(componentName(j) + (tie.size() == 2 ? " and " : " to ") +
                     componentName(tie.end - 1));
    }
    j = tie.end;
  }
  if (tied.empty()) return;
  notices.push_back({"tied-components",
                     "Equal variances: " + formatList(tied, 3) +
                         ". Any perpendicular axes in the space that they span are equally right, "
                         "so their loadings depend on the seed.",
                     true});
}

Notices noticesOf(const Search& search, const Settings& settings) {
  auto notices = search.analysis().notices();
  const auto kept = search.kept();
  if (kept > 0 && settings.integer("components") > kept) {
    notices.push_back({"fewer-components", "The rank is " + formatCount(kept) +
                                               ", so there can be no more than " +
                                               formatCount(kept, "component") + "."});
  }
  noteTies(search, notices);
  if (search.status() == Status::Finished) {
    notices.push_back({"not-converged",
                       "The variances are exact, but the loadings and scores are not. Allow more "
                       "steps, or use inverse iteration.",
                       true});
  }
  return notices;
}

std::vector<ControlHint> hintsOf(const Analysis& analysis) {
  std::vector<ControlHint> hints{
      {.key = "components", .max = std::max<double>(analysis.spectrum().rank(), 1)},
      {.key = "columns", .chosen = namesOf(analysis.columns())},
      {.key = "view", .idle = analysis.spectrum().rank() < 3}};
  if (analysis.label()) hints.push_back({.key = "label", .chosen = analysis.label()->name});
  return hints;
}

ResultTable spectrumTable(const Analysis& analysis) {
  const auto count = std::min<std::size_t>(analysis.data().rows(), analysis.columns().size());
  Numbers variances, ratios, cumulative, byN;
  for (Index j = 0; j < static_cast<Index>(count); ++j) {
    variances.push_back(analysis.variance(j));
    byN.push_back(dividedByN(analysis, variances.back()));
    ratios.push_back(analysis.share(j));
    const bool whole = j + 1 >= analysis.spectrum().rank() && analysis.spectrum().rank() > 0;
    cumulative.push_back(whole ? 1 : ratios.back() + (j > 0 ? cumulative.back() : 0));
  }
  return {"spectrum",
          "Spectrum",
          {{"component", "Component", countTo(count)},
           {"variance", "Variance (÷ n − 1)", variances},
           {"ratio", "Share", ratios},
           {"cumulative", "Cumulative share", cumulative},
           {"variance_n", "Variance (÷ n throughout)", byN}}};
}

ResultColumn componentColumn(Index j, const Vector& values) {
  return {"pc" + std::to_string(j + 1), componentName(j), entriesOf(values)};
}

ResultTable loadingsTable(const Analysis& analysis, const Matrix& axes) {
  ResultTable table{
      "loadings", "Loadings (unit vectors)", {{"column", "Column", namesOf(analysis.columns())}}};
  for (Index j = 0; j < axes.cols(); ++j) {
    table.columns.push_back(componentColumn(j, analysis.overAllColumns(axes.col(j))));
  }
  return table;
}

ResultTable scoresTable(const CentredData& data, const Matrix& axes, std::size_t maxRows) {
  const auto rows = data.tableRows().first(std::min(maxRows, data.tableRows().size()));
  Numbers rowNumbers;
  for (const auto row : rows) rowNumbers.push_back(row + 1.0);
  ResultTable table{"scores", "Scores", {{"row", "Row", rowNumbers}}};
  if (std::ssize(rows) < data.rows()) table.totalRows = data.rows();
  const Matrix scores = data.times(rows, axes * data.unit());
  for (Index j = 0; j < scores.cols(); ++j) {
    table.columns.push_back(componentColumn(j, scores.col(j)));
  }
  return table;
}

}  // namespace

std::string formatRate(double rate) {
  return formatNumber(rate, std::clamp(2 - static_cast<int>(std::log10(1 - rate)), 2, 12));
}

Report reportOf(const Search& search, const Settings& settings) {
  Report report{sentenceOf(search), metricsOf(search), noticesOf(search, settings),
                hintsOf(search.analysis())};
  if (search.status() == Status::Finished && search.method() == EigenMethod::Subspace) {
    report.suggestions.push_back(
        {"use-inverse",
         "Use inverse iteration",
         "Its rate does not depend on the gap.",
         "method",
         {{"method", "inverse"}, {"max_steps", std::min(search.steps() + 100.0, kMostSteps)}}});
  }
  return report;
}

std::vector<ResultTable> tablesOf(const Search& search, std::size_t maxRows) {
  const auto& analysis = search.analysis();
  const Matrix axes = search.axes(search.kept());
  std::vector<ResultTable> tables;
  tables.push_back(spectrumTable(analysis));
  tables.push_back(loadingsTable(analysis, axes));
  tables.push_back(scoresTable(analysis.data(), axes, maxRows));
  return tables;
}

}  // namespace converge::pca
