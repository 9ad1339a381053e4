#include <algorithm>
#include <numbers>
#include <utility>

#include "lab/wording.h"
#include "labs/fitting/curve-fit/figures.h"
#include "numerics/sampling/marginal.h"
#include "numerics/statistics/histogram.h"

namespace converge::curve_fit {
namespace {

constexpr Style kParabolaStyle{.ink = Ink::Text, .width = 1.4F, .theory = true};

Axis axisOf(const Fit& fit, Index parameter) {
  return {.label = shownName(fit.scene().names()[parameter])};
}

// Scaled by the scatter, where there are no error bars.
fitting::Uncertainty uncertaintyAt(const fitting::LocalModel& model, std::size_t points,
                                   bool knownNoise) {
  auto uncertainty = model.uncertainty();
  const double degrees = std::max<double>(1, static_cast<Index>(points) - uncertainty.rank());
  if (!knownNoise) uncertainty.factor *= std::sqrt(model.point().cost / degrees);
  return uncertainty;
}

bool isMappedExactly(const Scene& scene) {
  return scene.sample.observations().errorsOfX.empty() || scene.sample.rows() <= 40;
}

// A slice through the lowest known point, wide enough for the start too.
Field sliceOf(const Fit& fit, const Indexes& pair) {
  const auto& scene = fit.scene();
  Vector at = std::isfinite(fit.lowest().cost) ? fit.lowest().at : fit.start();
  const fitting::LocalModel model(scene.sample, at, pair);
  const auto windowOf = [&](Index k) {
    const auto [low, high] = std::minmax(at[k], fit.start()[k]);
    const double error =
        model.isValid() ? uncertaintyAt(model, scene.sample.rows(), false).error(k) : 0;
    const double least = scene.model->isPhase(k) ? 1.5 : std::min(15 * error, std::abs(at[k]));
    const double margin = std::max(0.45 * (high - low), least);
    return margin > 1e-12 * std::abs(at[k])
               ? Interval{low - margin, high + margin}
               : Interval{low - 1 - std::abs(low), high + 1 + std::abs(high)};
  };
  const auto mapped = isMappedExactly(scene) ? scene.sample : scene.sample.withErrorsInYAlone(at);
  const int side = mapped.effort() > 400 ? 21 : mapped.effort() > 150 ? 25 : 45;
  Field field{.width = side, .height = side, .x = windowOf(pair[0]), .y = windowOf(pair[1])};
  const double floor = mapped.cost(at);
  for (int i = 0; i < side * side; ++i) {
    const auto [row, column] = std::div(i, side);
    at[pair[0]] = std::lerp(field.x.low, field.x.high, column / (side - 1.0));
    at[pair[1]] = std::lerp(field.y.low, field.y.high, row / (side - 1.0));
    field.values.push_back(std::log10(std::clamp(mapped.cost(at), 1e-300, 1e300)));
  }
  // The contours are evenly spaced in the logarithm, up to a height that most of the map is below.
  auto sorted = field.values;
  std::ranges::sort(sorted);
  const double top = std::min(sorted[sorted.size() * 7 / 8], sorted.front() + 5);
  const double bottom =
      std::max(std::min(sorted.front(), std::log10(std::abs(floor))), sorted.front() - 1);
  for (int level = 1; level <= 10 && bottom < top; ++level) {
    field.levels.push_back(std::lerp(bottom, top, level / 10.0));
  }
  for (double& value : field.values) value = std::min(value, top + 1);
  return field;
}

Line ellipsesOf(const fitting::Uncertainty& uncertainty, const Vector& at, const Indexes& pair) {
  const double correlation = std::clamp(uncertainty.correlation(pair[0], pair[1]), -1.0, 1.0);
  const double lag = std::acos(correlation);
  Line ellipses;
  for (const double rise : kRises) {
    for (int i = 0; i <= 65; ++i) {
      const double angle = i < 65 ? std::numbers::pi * i / 32 : NAN;
      const double radius = std::sqrt(rise);
      ellipses.x.push_back(at[pair[0]] + radius * uncertainty.error(pair[0]) * std::cos(angle));
      ellipses.y.push_back(at[pair[1]] +
                           radius * uncertainty.error(pair[1]) * std::cos(angle + lag));
    }
  }
  return ellipses;
}

Points pointAt(const Vector& at, const Indexes& pair, Shape shape) {
  return {.x = {at[pair[0]]}, .y = {at[pair[1]]}, .radius = 5, .shape = shape};
}

Numbers drawsOf(const Fit& fit, Index parameter, std::size_t stride) {
  Numbers draws;
  for (const auto& chain : fit.sampler()->draws(parameter).kept()) {
    for (std::size_t i = 0; i < chain.size(); i += stride) draws.push_back(chain[i]);
  }
  return draws;
}

}  // namespace

Figure Landscape::figure(const Fit& fit, const Indexes& pair) {
  if (fieldPair_ != pair) field_ = std::make_shared<const Field>(sliceOf(fit, pair));
  fieldPair_ = pair;
  Figure figure{.id = "landscape",
                .title = "The path of the fit",
                .description = "Contours of " + fit.scene().theCost() +
                               " in two parameters, with the others held at their best values, "
                               "and the steps taken across them." +
                               (isMappedExactly(fit.scene())
                                    ? ""
                                    : " For this picture, errors in x count as errors in y."),
                .hint = "Click to start from there.",
                .x = axisOf(fit, pair[0]),
                .y = axisOf(fit, pair[1]),
                .tapAction = kStartAction};
  figure.x.range = field_->x;
  figure.y.range = field_->y;
  const auto along = [&](Index k) {
    return fit.history().series([&](const Fit::Record& record) { return record.at[k]; });
  };
  const Line path{along(pair[0]), along(pair[1])};
  figure.layers = {
      {"", *field_, {.ink = Ink::Slate}},
      {"", path, {.ink = Ink::Orange}},
      {"", Points{.x = path.x, .y = path.y, .radius = 2.2F}, {.ink = Ink::Orange}},
      {"start", pointAt(fit.start(), pair, Shape::Ring), {.ink = Ink::Text}},
      {"now", pointAt(fit.at(), pair, Shape::Disc), {.ink = Ink::Orange, .glide = true}}};
  return figure;
}

Figure contourFigure(const Fit& fit, const Indexes& pair) {
  const auto& scene = fit.scene();
  Figure figure{.id = "contours",
                .title = "What the data allows: 68 % and 95 %",
                .description =
                    "The regions in which the misfit rises by less than 2.3 and 6.2 with the other "
                    "parameters fitted again, beside the ellipses of the quadratic "
                    "approximation.",
                .x = axisOf(fit, pair[0]),
                .y = axisOf(fit, pair[1])};
  if (fit.stage() == Fit::Stage::Diverged) return figure;
  auto& layers = figure.layers;
  const auto* outcome = fit.outcome();
  if (outcome != nullptr && outcome->contouredPair == pair) {
    for (const auto& [x, low, high] : outcome->contours) {
      layers.push_back({layers.empty() ? scene.costName() + " contours" : "",
                        Band{x, low, high},
                        {.opacity = 0.28F}});
    }
  }
  if (fit.sampler() != nullptr) {
    layers.push_back(
        {"MCMC",
         Points{.x = drawsOf(fit, pair[0], 5), .y = drawsOf(fit, pair[1], 5), .radius = 1.4F},
         {.ink = Ink::Orange, .opacity = 0.55F, .ignoredByAxes = true}});
  }
  const auto uncertainty =
      outcome != nullptr
          ? outcome->uncertainty
          : uncertaintyAt(fit.minimiser().model(), scene.problem.rows(), scene.data.knownNoise());
  const auto isLoose = [&](Index k) { return std::ranges::count(uncertainty.undetermined, k) > 0; };
  if (std::ranges::any_of(pair, isLoose)) {
    figure.title = "What the data allows: not determined";
  } else {
    layers.push_back({"quadratic", ellipsesOf(uncertainty, fit.at(), pair), kParabolaStyle});
  }
  layers.push_back({"", pointAt(fit.at(), pair, Shape::Disc)});
  if (scene.truth.size() > 0) {
    layers.push_back({"truth",
                      pointAt(scene.truth, pair, Shape::Cross),
                      {.ink = Ink::Text, .ignoredByAxes = true}});
  }
  return figure;
}

Figure marginalFigure(const Fit& fit, Index parameter) {
  Figure figure{.id = "posterior-" + std::to_string(parameter + 1),
                .title = "The posterior of " + axisOf(fit, parameter).label,
                .description =
                    "A histogram of the MCMC draws, beside the Gaussian that the best "
                    "value and its error stand for.",
                .x = axisOf(fit, parameter),
                .y = {.label = "density"}};
  if (fit.sampler() == nullptr) {
    figure.hint = "The chains start once the fit has converged.";
    return figure;
  }
  const double best = fit.at()[parameter];
  const double error = fit.outcome()->uncertainty.error(parameter);
  const sampling::Grid grid{best - 5 * error, best + 5 * error, 101};
  Histogram histogram(grid.low, grid.high, 50);
  for (const double draw : drawsOf(fit, parameter, 1)) histogram.add(draw);
  Bars bars{.width = histogram.width()};
  for (std::size_t bin = 0; bin < histogram.bins(); ++bin) {
    bars.position.push_back(histogram.centre(bin));
    bars.length.push_back(histogram.density(bin));
  }
  const Line bell{
      sampling::tabulate(grid, [](double x) { return x; }),
      sampling::tabulate(grid, [&](double x) { return sampling::normalDensity(x, best, error); })};
  figure.layers = {{"MCMC", std::move(bars), {.ink = Ink::Orange, .opacity = 0.6F}},
                   {"quadratic", bell, kParabolaStyle}};
  return figure;
}

}  // namespace converge::curve_fit
