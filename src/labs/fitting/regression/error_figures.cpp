#include <algorithm>
#include <cmath>
#include <numbers>

#include "lab/wording.h"
#include "labs/fitting/regression/presentation.h"
#include "numerics/statistics/distributions.h"

namespace converge::regression {
namespace {

constexpr int kOutlinePlaces = 97;
constexpr std::size_t kMostTermsNamed = 10;

std::string termLabel(const Problem& problem, std::size_t term) {
  if (term < problem.firstSlope()) return "intercept";
  return problem.isLine() ? "slope" : "coefficient of " + problem.terms[term];
}

// The outline that holds the true pair of coefficients with this chance.
Line confidenceEllipse(const Fit& fit, double level) {
  // Its squared radius is χ² with 2 degrees of freedom, or 2F where the noise was estimated.
  const double known = -2 * std::log1p(-level);
  const double degrees = fit.degreesOfFreedom();
  const double radius =
      std::sqrt(fit.problem->weighted() ? known : degrees * std::expm1(known / degrees));
  const double lag = std::acos(fit.correlation(0, 1));
  Line outline;
  for (int i = 0; i < kOutlinePlaces; ++i) {
    const double angle = 2 * std::numbers::pi * i / (kOutlinePlaces - 1);
    outline.x.push_back(fit.coefficient(0) + radius * fit.error(0) * std::cos(angle));
    outline.y.push_back(fit.coefficient(1) + radius * fit.error(1) * std::cos(angle + lag));
  }
  return outline;
}

double chiSquaredDensity(double x, double degrees) {
  const double half = degrees / 2;
  return std::exp((half - 1) * std::log(x / 2) - x / 2 - std::lgamma(half)) / 2;
}

}  // namespace

Figure estimateFigure(const Intake& intake) {
  const auto& fit = intake.fit();
  const auto term = intake.followedTerm();
  const auto rows = intake.history().steps();
  Band band{rows};
  for (const auto& [count, estimate] : intake.history().entries()) {
    band.low.push_back(estimate.value - estimate.error);
    band.high.push_back(estimate.value + estimate.error);
  }
  const auto values = intake.history().series(&Intake::Estimate::value);
  Figure figure{.id = "estimate",
                .title = "The estimate as the rows come in",
                .description = "One coefficient and its error, from the fit to the first n rows.",
                .x = {.label = "rows n",
                      .range = Interval{0, 1.04 * static_cast<double>(fit.problem->rows.size())},
                      .integer = true},
                .y = {termLabel(*fit.problem, term)},
                .layers = {{"± error", band, {.opacity = 0.22}},
                           {"", Line{rows, values}},
                           {"", Points{{static_cast<double>(fit.rows)}, {fit.coefficient(term)}}}}};
  // The first estimates are so poor that they would flatten the rest.
  const double value = fit.coefficient(term);
  double reach = 3 * fit.error(term);
  for (const double earlier : values) reach = std::max(reach, 1.5 * std::abs(earlier - value));
  reach = std::min(reach, 12 * fit.error(term));
  Interval range{value - reach, value + reach};
  for (auto i = values.size() / 4; i < values.size(); ++i) {
    range = {std::min(range.low, values[i] - reach / 4),
             std::max(range.high, values[i] + reach / 4)};
  }
  if (reach > 1e-12 * std::abs(value)) figure.y.range = range;
  const double truth = fit.problem->trueCoefficient(term);
  if (!std::isnan(truth)) figure.layers.push_back({"truth", Rule{truth}, kTruthStyle});
  return figure;
}

Figure ellipseFigure(const Fit& fit, const Draws& draws) {
  const auto& problem = *fit.problem;
  Points drawn{.radius = 2};
  for (const auto& draw : draws) {
    drawn.x.push_back(draw.coefficients()[0]);
    drawn.y.push_back(draw.coefficients()[1]);
  }
  Figure figure{
      .id = "covariance",
      .title = "Covariance of the coefficients",
      .description =
          "Where the true pair may lie. A tilt means that an error in one goes with an error in "
          "the other, so the two cannot be used as if they were independent.",
      .x = {termLabel(problem, 0)},
      .y = {termLabel(problem, 1)},
      .layers = {{"68 %", confidenceEllipse(fit, 0.68)},
                 {"95 %", confidenceEllipse(fit, 0.95), {.ink = Ink::Sky}},
                 {draws.empty() ? "" : "draws", drawn, {.ink = Ink::Orange}},
                 {"", Points{{fit.coefficient(0)}, {fit.coefficient(1)}}}}};
  if (!std::isnan(problem.trueCoefficient(0))) {
    figure.layers.push_back({"truth",
                             Points{.x = {problem.trueCoefficient(0)},
                                    .y = {problem.trueCoefficient(1)},
                                    .radius = 4,
                                    .shape = Shape::Diamond},
                             {.ink = Ink::Text}});
  }
  return figure;
}

Figure correlationFigure(const Fit& fit) {
  const auto& terms = fit.problem->terms;
  const int side = static_cast<int>(terms.size());
  const bool named = terms.size() <= kMostTermsNamed;
  const Interval span{-0.5, side - 0.5};
  Image image{side, side, {}, span, span, {-1.4, 1.4}, Colormap::Diverging};
  Text figures;
  for (int i = 0; i < side; ++i) {
    for (int j = 0; j < side; ++j) {
      const double correlation = fit.correlation(i, j);
      image.values.push_back(static_cast<float>(correlation));
      if (side > 8) continue;
      figures.x.push_back(j);
      figures.y.push_back(i);
      figures.texts.push_back(
          std::isnan(correlation) ? "?" : formatNumber(std::round(100 * correlation) / 100));
    }
  }
  Names symbols, rows;
  for (int i = 0; i < side; ++i) {
    symbols.push_back("w" + subscript(i + 1 - static_cast<int>(fit.problem->firstSlope())));
    rows.push_back(named ? terms[i] + "  " + symbols.back() : symbols.back());
  }
  return {.id = "correlation",
          .title = std::ranges::all_of(image.values, [](float r) { return std::isnan(r); })
                       ? "Correlation of the coefficients: not determined"
                       : "Correlation of the coefficients",
          .description =
              "The covariance of each pair, over the product of their errors. Near ±1, the data "
              "knows a combination of the two far better than it knows either.",
          .x = {.range = span, .categories = symbols},
          .y = {.range = span, .categories = rows},
          .layers = {{"", image}, {"", figures, {.ink = Ink::Text}}}};
}

Figure chiSquaredFigure(const Fit& fit) {
  Figure figure{.id = "chi-squared",
                .title = "Are the error bars right?",
                .description =
                    "The χ² of this fit, beside the spread of χ² over repeated experiments with a "
                    "right model and right error bars. The shaded part holds 98 % of those.",
                .x = {"χ²"},
                .y = {"density"}};
  const double observed = fit.testedChiSquared();
  if (std::isnan(observed)) return figure;
  const double degrees = fit.degreesOfFreedom();
  const double spread = std::sqrt(2 * degrees);
  const Interval shown{std::max(0.0, degrees - 4 * spread), degrees + 5 * spread};
  Line density;
  for (int i = 1; i <= kOutlinePlaces; ++i) {
    density.x.push_back(shown.low + (shown.high - shown.low) * i / kOutlinePlaces);
    density.y.push_back(chiSquaredDensity(density.x.back(), degrees));
  }
  figure.x.range = {std::min(shown.low, 0.9 * observed), std::max(shown.high, 1.1 * observed)};
  figure.y.range = {0, 1.35 * std::ranges::max(density.y)};
  const Interval usual{chiSquaredQuantile(kSuspectTail, degrees),
                       chiSquaredQuantile(1 - kSuspectTail, degrees)};
  const Ink ink = fit.verdict() == Verdict::Consistent ? Ink::Blue : Ink::Red;
  figure.layers = {{"", Span{usual}, {.ink = Ink::Green}},
                   {"expected", density, kTruthStyle},
                   {"this fit", Rule{observed, true}, {.ink = ink, .width = 2.5}}};
  return figure;
}

Figure quantileFigure(const Fit& fit) {
  const auto& drawn = fit.problem->drawn;
  Points points{.radius = drawn.rows.size() > 100 ? 1.75F : 3};
  const auto count = fit.solution && fit.noise() > 0 ? fit.drawnCount() : 0;
  for (std::size_t i = 0; i < count; ++i) {
    points.x.push_back(normalQuantile((i + 0.5) / count));
    points.y.push_back(fit.residual(drawn, i) / (drawn.sigma[i] * fit.noise()));
  }
  std::ranges::sort(points.y);
  const double end = count > 40 ? -points.x.front() : 2.25;
  return {.id = "quantiles",
          .title = "Is the noise Gaussian?",
          .description =
              "The sorted residuals against those expected of Gaussian noise. Outliers leave the "
              "dashed line at its ends.",
          .x = {"Gaussian quantile"},
          .y = {fit.problem->weighted() ? "residual/σ" : "residual/s"},
          .layers = {{"Gaussian", Line{{-end, end}, {-end, end}}, kTruthStyle}, {"", points}}};
}

}  // namespace converge::regression
