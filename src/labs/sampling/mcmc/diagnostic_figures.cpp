#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "lab/wording.h"
#include "labs/sampling/mcmc/presentation.h"

namespace converge::mcmc {
namespace {

constexpr Style kTheory{.ink = Ink::Text, .width = 1.5F, .theory = true};

Interval windowOf(const Experiment& experiment, std::size_t which) {
  const auto& model = experiment.model();
  return model.quantities[which].scale(model.target->window(which, experiment.temperature()));
}

}  // namespace

Figure histogramFigure(const Experiment& experiment, std::size_t which) {
  const auto& scale = experiment.model().quantities[which].scale;
  const auto& histogram = experiment.record().estimators[which].histogram();
  const auto& exact = experiment.theory().marginals[which];
  Bars bars{.width = histogram.width() * scale.unit};
  for (std::size_t bin = 0; bin < histogram.bins(); ++bin) {
    bars.position.push_back(scale(histogram.centre(bin)));
    bars.length.push_back(histogram.density(bin) / scale.unit);
  }
  Line curve;
  for (std::size_t i = 0; i < exact.density.size(); ++i) {
    curve.x.push_back(scale(exact.grid[i]));
    curve.y.push_back(exact.density[i] / scale.unit);
  }
  Axis density{.label = "density"};
  if (!curve.y.empty()) density.range = Interval{0, 1.35 * std::ranges::max(curve.y)};
  return {.id = "histogram-" + std::to_string(which + 1),
          .title = "Distribution of " + scale.name,
          .description =
              "The histogram of all draws after the burn-in, under the exact marginal where there "
              "is one.",
          .x = {.label = scale.name, .range = windowOf(experiment, which)},
          .y = density,
          .layers = {{"draws", std::move(bars), {.ink = Ink::Sky, .opacity = 0.8F}},
                     {exact.density.empty() ? "" : "exact", std::move(curve), kTheory}}};
}

Figure traceFigure(const Experiment& experiment, std::size_t which) {
  const auto& record = experiment.record();
  const auto& quantity = experiment.model().quantities[which];
  const auto origin = static_cast<double>(record.origin);
  const double end = origin + static_cast<double>(std::max<std::int64_t>(record.steps, 20));
  const Span burnIn{{origin, std::min(end, origin + static_cast<double>(experiment.burnIn()))},
                    experiment.settings().flag("annealing") ? "annealing" : "burn-in"};
  Figure figure{
      .id = "trace",
      .title = "Traces of " + quantity.scale.name,
      .description =
          "Each chain against the step. Chains that mix well overlap in one "
          "even band. A long run is drawn with steps left out.",
      .x = {.label = "step", .range = Interval{origin, end}, .integer = true},
      .y = {.label = quantity.scale.name, .range = quantity.scale(experiment.theory().view[which])},
      .layers = {{"", burnIn, {.ink = Ink::Muted}}}};
  // More points than this only blacken the picture.
  constexpr std::size_t kMostPoints = 300;
  const auto every =
      record.path.front().stride() * std::bit_ceil(record.pathLength() / kMostPoints + 1);
  for (std::size_t chain = 0; chain < experiment.chains().size(); ++chain) {
    Line trace;
    record.visitPath(chain, [&](const sampling::Position& at, std::int64_t step) {
      if (step % every != 0) return;
      trace.x.push_back(origin + static_cast<double>(step));
      trace.y.push_back(quantity.scale(quantity.of(at)));
    });
    figure.layers.push_back(
        {"", std::move(trace), {.ink = seriesInk(chain), .width = 1, .opacity = 0.75F}});
  }
  return figure;
}

Figure autocorrelationFigure(const Experiment& experiment, std::size_t which) {
  Bars bars{.length = experiment.record().estimators[which].autocorrelation(), .width = 1};
  bars.position.resize(bars.length.size());
  std::iota(bars.position.begin(), bars.position.end(), 0);
  const bool alternates = std::ranges::any_of(bars.length, [](double rho) { return rho < -0.2; });
  constexpr double kMost = sampling::Estimator::kMostAutocorrelated;
  const auto extent =
      experiment.record().draws() > kMost ? ", in the first " + formatCount(kMost, "draw") : "";
  return {.id = "autocorrelation",
          .title = "Autocorrelation of " + experiment.model().quantities[which].scale.name + extent,
          .description =
              "How much a draw resembles the one so many steps before it. The sooner "
              "this dies away, the more each draw is worth.",
          .x = {.label = "lag (steps)", .range = Interval{-1, 101}, .integer = true},
          .y = {.label = "ρ", .range = Interval{alternates ? -1 : -0.2, 1.05}},
          .layers = {{"", std::move(bars), {.ink = Ink::Sky, .opacity = 0.8F}},
                     {"", Rule{.value = 0}, {.ink = Ink::Muted, .width = 1}}}};
}

Figure errorBarFigure(const Experiment& experiment, std::size_t which,
                      const sampling::Estimate& estimate) {
  const auto& scale = experiment.model().quantities[which].scale;
  Axis places{.label = "chain"};
  ErrorBars naive, honest;
  const auto add = [&](std::string name, const sampling::Estimate& from) {
    const auto addBar = [&](ErrorBars& bars, double shift, double error) {
      bars.x.push_back(static_cast<double>(places.categories.size()) + shift);
      bars.y.push_back(scale(from.mean));
      bars.error.push_back(2 * scale.unit * error);
    };
    addBar(naive, -0.14, from.naiveError);
    addBar(honest, 0.14, from.mcse);
    places.categories.push_back(std::move(name));
  };
  for (std::size_t chain = 0; chain < experiment.chains().size(); ++chain) {
    add(std::to_string(chain + 1), experiment.record().estimators[which].estimateOfChain(chain));
  }
  add("all", estimate);
  const Rule exact{.value = scale(experiment.theory().marginals[which].mean)};
  return {.id = "error-bars",
          .title = "Naive and honest error bars",
          .description =
              "The mean of each chain and of all, ± 2 errors. Nineteen in twenty such "
              "bars should reach the exact mean. The naive ones ignore the correlation.",
          .x = places,
          .y = {.label = "mean of " + scale.name + " ± 2 errors"},
          .layers = {{"naive", std::move(naive), {.ink = Ink::Red}},
                     {"honest", std::move(honest), {.ink = Ink::Violet}},
                     {"exact", exact, kTheory}}};
}

Figure convergenceFigure(const Experiment& experiment, std::size_t which,
                         const sampling::Estimate& estimate) {
  const auto& scale = experiment.model().quantities[which].scale;
  const auto& exact = experiment.theory().marginals[which];
  Line miss;
  for (const auto& [draws, mean] : experiment.record().estimators[which].milestones()) {
    miss.x.push_back(draws);
    miss.y.push_back(scale.unit * std::abs(mean - exact.mean));
  }
  const auto chains = static_cast<double>(experiment.chains().size());
  const double most =
      std::max({experiment.record().draws(), 10 * chains,
                chains * (experiment.settings().number("length") - experiment.burnIn())});
  const double spread = scale.unit * exact.deviation;
  const auto law = [&](double tau) {
    return Line{.x = {chains, most},
                .y = {spread * std::sqrt(tau / chains), spread * std::sqrt(tau / most)}};
  };
  return {.id = "convergence",
          .title = "Error of the mean of " + scale.name,
          .description =
              "The distance of the running mean from the exact one. It falls as 1/√N, "
              "but √τ times above what independent draws would give.",
          .x = {.label = "draws N", .range = Interval{chains, most}, .log = true},
          .y = {.label = "|mean − exact|",
                .range = Interval{0.1 * spread / std::sqrt(most), 20 * spread},
                .log = true},
          .layers = {{"error", std::move(miss), {.ink = Ink::Blue}},
                     {"σ√(τ/N)",
                      law(estimate.autocorrelationTime()),
                      {.ink = Ink::Violet, .width = 1.5F, .theory = true}},
                     {"σ/√N", law(1), {.ink = Ink::Red, .width = 1.5F, .theory = true}}}};
}

}  // namespace converge::mcmc
