#include <algorithm>
#include <cmath>

#include "lab/data_parameters.h"
#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/linear-algebra/covariance/matrices.h"
#include "labs/linear-algebra/covariance/presentation.h"
#include "labs/shared/matrix_input.h"
#include "labs/shared/vector_marks.h"

namespace converge::scatter {
namespace {

constexpr Index kMostScreened = 10'000;
constexpr std::size_t kMostRelationsWritten = 3;
constexpr int kMostTermsWritten = 6;

double correlationOf(const Analysis& analysis) {
  return analysis.correlation(analysis.source.x, analysis.source.y);
}

// "x + 2 y − z = 3"
std::string relationText(const Analysis& analysis, Index j) {
  std::string text;
  int terms = 0;
  for (Index i = 0; i < analysis.dimension(); ++i) {
    const double weight = analysis.flatDirections(i, j);
    if (weight == 0) continue;
    if (++terms > kMostTermsWritten) {
      text += " + …";
      break;
    }
    const auto size = formatNumber(std::abs(weight), 6);
    if (terms > 1) text += weight < 0 ? " − " : " + ";
    text += (size == "1" ? "" : size + " ") + analysis.source.columns[i]->name +
            (analysis.standardised ? "′" : "");
  }
  return text + " = " + formatNumber(flatLevels(analysis)[j], 6);
}

std::string relationsText(const Analysis& analysis) {
  Names relations(analysis.flatDirections.cols());
  for (std::size_t j = 0; j < std::min(relations.size(), kMostRelationsWritten); ++j) {
    relations[j] = relationText(analysis, static_cast<Index>(j));
  }
  return "Every point has " + formatList(relations, kMostRelationsWritten) +
         (analysis.standardised ? ", where ′ means standardised." : ".");
}

// Says so if one row alone decides the correlation.
void noteInfluence(const Analysis& analysis, Notices& notices) {
  const double rho = correlationOf(analysis);
  const Index count = analysis.count();
  if (std::isnan(rho) || count < 8 || count > kMostScreened) return;
  const double scale = std::sqrt(count / (count - 1.0) / analysis.divisor());
  double farthest = rho;
  Index culprit = 0;
  for (Index i = 0; i < count; ++i) {
    const double x = scale * analysis.offsets(0, i) / analysis.pair.deviations[0];
    const double y = scale * analysis.offsets(1, i) / analysis.pair.deviations[1];
    if (std::min(1 - x * x, 1 - y * y) < 1e-9) continue;
    const double without = (rho - x * y) / std::sqrt((1 - x * x) * (1 - y * y));
    if (std::abs(without - rho) <= std::abs(farthest - rho)) continue;
    farthest = without;
    culprit = i;
  }
  if (std::abs(farthest - rho) < 0.4) return;
  notices.push_back({"influential-row",
                     "Without " + describeRows({analysis.source.rows[culprit]}) +
                         ", the correlation would be " +
                         formatNumber(std::round(100 * farthest) / 100) + ".",
                     true});
}

Notices noticesOf(const Analysis& analysis, const std::string& view) {
  auto notices = analysis.source.notices;
  Names constant;
  for (Index j = 0; j < analysis.dimension(); ++j) {
    if (analysis.deviations[j] == 0) constant.push_back(quoted(analysis.source.columns[j]->name));
  }
  if (!constant.empty()) {
    notices.push_back({"constant-columns",
                       "Constant, and so without a correlation or a "
                       "standardised value: " +
                           formatList(constant, 4) + "."});
  }
  if (analysis.count() <= analysis.dimension()) {
    notices.push_back({"few-rows", formatCount(analysis.count(), "point") + " span at most " +
                                       formatCount(analysis.count() - 1, "dimension") +
                                       ", whatever they measure."});
  }
  if (analysis.flatDirections.cols() > 0) {
    notices.push_back(
        {"zero-variance",
         "Q has no inverse." + (view == "zero-variance" ? "" : " " + relationsText(analysis))});
  }
  const Vector& deviations = analysis.pair.deviations;
  const double ratio = deviations.maxCoeff() / deviations.minCoeff();
  if (std::isfinite(ratio) && ratio > 10 && view != "correlation") {
    notices.push_back({"unequal-scales", "One axis spreads " + formatNumber(ratio, 2) +
                                             " times as far as the other, and decides every "
                                             "distance. If their units differ, standardise."});
  }
  noteInfluence(analysis, notices);
  return notices;
}

void measurePair(const Analysis& analysis, const std::string& view, Report& report) {
  const auto& source = analysis.source;
  const auto& x = source.columns[source.x]->name;
  const auto& y = source.columns[source.y]->name;
  const auto by = " (by " + divisorText(analysis.dividesByN) + ")";
  const std::string squares = "The squared distances from the mean, summed and divided.";
  const Matrix& q = analysis.covariance;
  const bool wantsMean = view == "mean" || view == "ellipses";
  const bool wantsMatrix = view == "correlation" || view == "ellipses";
  report.metrics = {
      {"count", "Points n", static_cast<double>(analysis.count()), "The rows that are used."},
      {.key = "mean_x",
       .label = "Mean of " + x,
       .value = analysis.pair.mean[0],
       .help = "The average along the horizontal axis.",
       .quiet = !wantsMean},
      {.key = "mean_y",
       .label = "Mean of " + y,
       .value = analysis.pair.mean[1],
       .help = "The average along the vertical axis.",
       .quiet = !wantsMean},
      {.key = "variance_x",
       .label = "Variance of " + x + by,
       .value = q(source.x, source.x),
       .help = squares,
       .quiet = !wantsMatrix},
      {.key = "variance_y",
       .label = "Variance of " + y + by,
       .value = q(source.y, source.y),
       .help = squares,
       .quiet = !wantsMatrix},
      {.key = "covariance",
       .label = "Covariance" + by,
       .value = q(source.x, source.y),
       .help = "The products of the two distances from the mean, summed and divided.",
       .quiet = !wantsMatrix},
      {.key = "correlation",
       .label = "Correlation r",
       .value = correlationOf(analysis),
       .help = "The covariance over both deviations. It is undefined if a column is constant.",
       .quiet = !wantsMatrix}};
}

void measureLaw(const Analysis& analysis, const Settings& settings, Report& report) {
  const double rho = settings.number("rho");
  const double product = settings.number("sigma_x") * settings.number("sigma_y");
  report.metrics.push_back({.key = "exact_covariance",
                            .label = "Covariance of the law",
                            .value = analysis.standardised ? rho : rho * product,
                            .help = "What the covariance tends to.",
                            .quiet = true});
  report.metrics.push_back({"exact_correlation", "Correlation of the law ρ", rho,
                            "What the correlation tends to as the sample grows."});
}

// It is undefined where no direction has more variance than another.
double widestAngle(const Cloud& pair) {
  const bool isRound = pair.variances[1] >= pair.variances[0] * (1 - 1e-10);
  return isRound ? NAN : degreesOfLine(pair.axes.col(0));
}

void measureExtremes(const Analysis& analysis, Report& report) {
  const auto& pair = analysis.pair;
  report.metrics.push_back({"greatest_variance", "Greatest variance λ₊", pair.variances[0],
                            "Along any direction in the plane of the two axes."});
  report.metrics.push_back({"least_variance", "Least variance λ₋", pair.variances[1],
                            "It is found at a right angle to the greatest."});
  report.metrics.push_back({"widest_angle", "Direction of λ₊ (°)", widestAngle(pair),
                            "From the horizontal. It is undefined if the cloud is round."});
}

void reportEllipses(const Analysis& analysis, Report& report) {
  const auto& pair = analysis.pair;
  measureExtremes(analysis, report);
  const auto spread = [&](Index j) { return formatNumber(std::sqrt(pair.variances[j])); };
  report.sentence = std::isnan(widestAngle(pair))
                        ? "The points spread by " + spread(0) + " in every direction."
                        : "The points spread by " + spread(0) + " along " +
                              formatNumber(widestAngle(pair)) + "°, and by " + spread(1) +
                              " across that.";
}

void reportMean(const Analysis& analysis, const Settings& settings, Report& report) {
  const Vector trial = trialPoint(analysis, settings);
  const double least = analysis.leastMeanSquareDistance();
  const double extra = (trial - analysis.pair.mean).squaredNorm();
  const double measured = analysis.meanSquareDistance(trial);
  report.metrics.push_back(
      {"msd", "MSD from p", measured, "The mean of the squared distances from p to the points."});
  report.metrics.push_back({"predicted_msd", "MSD(m) + |p − m|²", least + extra,
                            "What Pythagoras says that it must be."});
  report.metrics.push_back({"least_msd", "MSD from the mean", least,
                            "The total variance of the two axes, dividing by n."});
  report.sentence =
      "From p, the mean square distance is " + formatNumber(measured, 4) +
      (extra == 0 ? ". This is the mean, and no point does better."
                  : ", which is " + formatNumber(extra) + " more than from the mean.");
  report.hints.push_back({"trial", entriesOf(trial)});
  report.suggestions.push_back({"to-mean",
                                "Put p on the mean",
                                "Move p to the point of best fit.",
                                "trial",
                                {{"trial", entriesOf(analysis.pair.mean)}}});
}

void reportCorrelation(const Analysis& analysis, Report& report) {
  const double rho = correlationOf(analysis);
  const auto value = "The correlation is " + formatNumber(rho, std::abs(rho) > 0.999 ? 10 : 3);
  if (std::isnan(rho)) {
    report.sentence = "One axis does not vary, so the correlation is undefined.";
  } else if (analysis.pair.variances[1] == 0) {
    report.sentence = value + ": the points lie on a line.";
  } else if (rho == 0) {
    report.sentence = value + ": the products of the two signs cancel.";
  } else {
    report.sentence =
        value + ": the " + (rho > 0 ? "positive" : "negative") + " products outweigh the others.";
  }
}

void reportDirection(const Analysis& analysis, const Settings& settings, Report& report) {
  const double angle = settings.number("angle");
  const Vector direction = directionAt(angle);
  const double variance = analysis.measuredVariance(direction);
  report.metrics.push_back({"variance_along",
                            "Variance along u (by " + divisorText(analysis.dividesByN) + ")",
                            variance, "Of the points' projections onto the line of u."});
  report.metrics.push_back({"predicted_variance_along", "u·Qu",
                            analysis.predictedVariance(direction),
                            "The same, from the covariance matrix alone."});
  measureExtremes(analysis, report);
  report.sentence = "Along " + formatNumber(angle, 4) + "°, the variance is " +
                    formatNumber(variance, 4) +
                    (variance == 0 ? ": every point has the same projection." : ".");
  const double widest = widestAngle(analysis.pair);
  if (std::isnan(widest)) return;
  const double narrowest = widest + (widest < 90 ? 90 : -90);
  report.hints.push_back({.key = "angle", .marks = {{widest, "λ₊"}, {narrowest, "λ₋"}}});
  report.suggestions.push_back({"widest",
                                "Turn to the greatest",
                                "Turn u to the first eigenvector.",
                                "angle",
                                {{"angle", widest}}});
  report.suggestions.push_back({"narrowest",
                                "Turn to the least",
                                "Turn u to the other eigenvector.",
                                "angle",
                                {{"angle", narrowest}}});
}

void reportFlatness(const Analysis& analysis, Report& report) {
  const Index flat = analysis.flatDirections.cols();
  const Index size = analysis.dimension();
  const Vector& variances = analysis.axes.variances;
  report.metrics.push_back({"columns", "Columns d", static_cast<double>(size), "Those measured."});
  report.metrics.push_back(
      {"dimension", "Dimension of the data", static_cast<double>(size - flat), "The rank of Q."});
  report.metrics.push_back({"zero_directions", "Directions of zero variance",
                            static_cast<double>(flat), "The dimension of the null space of Q."});
  report.metrics.push_back({"total_variance", "Total variance", analysis.covariance.trace(),
                            "The trace of Q, and the sum of its eigenvalues."});
  report.sentence = flat > 0 ? relationsText(analysis)
                             : "The points vary in every direction. The least variance is " +
                                   formatNumber(variances[variances.size() - 1]) + ".";
}

void offerChoices(const Analysis& analysis, const Settings& settings, Report& report) {
  const auto& source = analysis.source;
  report.hints.push_back({"x", source.columns[source.x]->name});
  report.hints.push_back({"y", source.columns[source.y]->name});
  report.hints.push_back({"columns", namesOf(source.columns)});
  if (!settings.isShown("points")) return;
  const Matrix points = matrixOf(settings.text("points"));
  if (points.rows() <= 2) return;
  auto excluded = settings.numbers(kExcludeKey);
  std::erase(excluded, static_cast<double>(points.rows()));
  report.suggestions.push_back(
      {"remove-point",
       "Remove the last point",
       "Take away the point that was added last.",
       kDatasetKey,
       {{"points", textOfMatrix(points.topRows(points.rows() - 1))}, {kExcludeKey, excluded}}});
}

}  // namespace

Vector trialPoint(const Analysis& analysis, const Settings& settings) {
  const auto& given = settings.numbers("trial");
  const auto& pair = analysis.pair;
  Vector trial(2);
  if (given.empty()) {
    trial << pair.mean[0] + pair.deviations[0], pair.mean[1] - 1.2 * pair.deviations[1];
  } else if (given.size() == 2) {
    trial << given[0], given[1];
  } else {
    throw InputError("The trial point needs two numbers, such as 1, 2.");
  }
  return trial;
}

Report reportOf(const Analysis& analysis, const Settings& settings) {
  const auto& view = settings.text("view");
  Report report{.notices = noticesOf(analysis, view)};
  measurePair(analysis, view, report);
  if (settings.isShown("rho")) measureLaw(analysis, settings, report);
  if (view == "ellipses") reportEllipses(analysis, report);
  if (view == "mean") reportMean(analysis, settings, report);
  if (view == "correlation") reportCorrelation(analysis, report);
  if (view == "direction") reportDirection(analysis, settings, report);
  if (view == "zero-variance") reportFlatness(analysis, report);
  offerChoices(analysis, settings, report);
  return report;
}

}  // namespace converge::scatter
