#include <algorithm>
#include <cmath>

#include "labs/sampling/mcmc/typed_target.h"
#include "numerics/sampling/quadrature.h"

// Where the probability of a typed energy lies, and whether there is a finite amount of it.

namespace converge::mcmc {
namespace {

using optimization::Basin;
using optimization::Rest;
using sampling::Grid;
using sampling::LineIntegral;
using sampling::LineSearch;
using Analysis = TypedTarget::Analysis;
using Flaw = TypedTarget::Flaw;
using Mode = TypedTarget::Mode;

constexpr std::size_t kMostHints = 24;
// A mode with less of the probability is left out of the picture.
constexpr double kVisibleShare = 1e-5;

std::vector<Mode> modesOf(const TypedObjective& energy, double temperature) {
  std::vector<Mode> modes;
  for (const auto& rest : energy.rests()) {
    if (rest.kind != Rest::Kind::Minimum) continue;
    const Basin basin(energy, rest, temperature / 2);
    const double logMass = basin.logVolume() - rest.value / temperature;
    if (std::isfinite(logMass)) modes.push_back({basin, logMass});
  }
  if (modes.empty()) return {};
  std::ranges::stable_sort(modes, std::greater{}, &Mode::share);
  const double greatest = modes.front().share;
  double total = 0;
  for (auto& mode : modes) total += mode.share = std::exp(mode.share - greatest);
  for (auto& mode : modes) mode.share /= total;
  return modes;
}

// Without a true minimum, the probability lies along an edge or on a plateau, if anywhere.
Basin likeliestBasin(const TypedObjective& energy, const Analysis& analysis) {
  if (!analysis.modes.empty()) return analysis.modes.front().basin;
  const auto& rests = energy.rests();
  const auto settled = std::ranges::find_if(
      rests, [](const Rest& rest) { return rest.kind != Rest::Kind::Falling; });
  const Vector& start = energy.facts().start;
  const Rest rest = settled == rests.end() ? Rest{start, energy.value(start)} : *settled;
  Basin basin(energy, rest, analysis.temperature / 2);
  basin.widths = basin.widths.unaryExpr([](double w) { return w > 1e-20 && w < 1e20 ? w : 1.0; });
  return basin;
}

Grid windowRoundModes(const Basin& likeliest, const std::vector<Mode>& modes, Index axis) {
  Grid window{INFINITY, -INFINITY};
  const auto include = [&](const Basin& basin) {
    const double centre = basin.centre[axis];
    const double reach = std::max(4 * basin.reachAlong(axis), 1e-13 * std::abs(centre));
    window = {std::min(window.low, centre - reach), std::max(window.high, centre + reach)};
  };
  include(likeliest);
  for (const auto& mode : modes) {
    if (mode.share > kVisibleShare) include(mode.basin);
  }
  return window;
}

// Nearly all of the probability, but not the far reaches of a heavy tail.
Grid windowOf(const LineIntegral& integral, const std::vector<Mode>& modes, Index axis) {
  const double reach = 2 * (integral.quantile(0.9) - integral.quantile(0.1));
  double low = std::max(integral.quantile(5e-4), integral.quantile(0.1) - reach);
  double high = std::min(integral.quantile(1 - 5e-4), integral.quantile(0.9) + reach);
  for (const auto& [basin, share] : modes) {
    if (share <= kVisibleShare) continue;
    low = std::min(low, basin.centre[axis] - 2 * basin.reachAlong(axis));
    high = std::max(high, basin.centre[axis] + 2 * basin.reachAlong(axis));
  }
  const double margin = std::max(0.08 * (high - low), 1e-13 * std::abs(high) + 1e-100);
  return {low - margin, high + margin};
}

LineSearch searchAlong(const TypedObjective& energy, const Basin& likeliest, Index axis) {
  const double width = likeliest.reachAlong(axis);
  LineSearch search{{likeliest.centre[axis]}, width, std::max(1.0, width)};
  for (const auto& rest : energy.rests()) {
    if (rest.kind == Rest::Kind::Falling || search.hints.size() == kMostHints) continue;
    search.hints.push_back(rest.w[axis]);
    search.scale = std::max(search.scale, std::abs(rest.w[axis] - search.hints[0]) / 1000);
  }
  return search;
}

void noteFlaw(Analysis& analysis, Flaw flaw, std::size_t axis) {
  if (analysis.flaw != Flaw::None && analysis.flaw <= flaw) return;
  analysis.flaw = flaw;
  analysis.flawedAxis = axis;
}

// In two dimensions, each order of integration checks the other.
void integrate(const TypedObjective& energy, const Basin& likeliest, Analysis& analysis) {
  const std::size_t n = analysis.windows.size();
  const sampling::Energy function = [&](auto at) { return energy.function().value(at); };
  std::vector<LineSearch> searches(n);
  for (std::size_t axis = 0; axis < n; ++axis) {
    searches[axis] = searchAlong(energy, likeliest, axis);
  }
  std::vector<sampling::Cost> costs;
  std::vector<LineIntegral> integrals;
  for (std::size_t axis = 0; axis < n; ++axis) {
    costs.push_back(sampling::marginalCost(function, axis, analysis.temperature, searches));
    const auto& integral =
        integrals.emplace_back(integrateLine(costs[axis], searches[axis], n > 1));
    if (integral.finiteMoments == 0) return noteFlaw(analysis, Flaw::Improper, axis);
    if (!integral.resolved || std::abs(integral.logMass - integrals[0].logMass) > 1e-5) {
      noteFlaw(analysis, Flaw::Unresolved, axis);
    }
  }
  const bool resolved = analysis.flaw == Flaw::None;
  for (std::size_t axis = 0; axis < n && resolved; ++axis) {
    const auto& integral = integrals[axis];
    if (integral.finiteMoments < 3) noteFlaw(analysis, Flaw::HeavyTails, axis);
    const Grid window = analysis.windows[axis] = windowOf(integral, analysis.modes, axis);
    const auto density = [&](double x) {
      const double value = std::exp(-costs[axis](x) - integral.logMass);
      return std::isfinite(value) ? value : 0;
    };
    analysis.marginals[axis] = {integral.mean, integral.deviation, window,
                                tabulate(window, density)};
  }
}

// Beyond two dimensions: far out along each axis, even the lowest energy must be high enough for
// the density to fall faster than r^−(n + 2), which a finite variance needs.
void checkFarOut(const TypedObjective& energy, const Basin& likeliest, Analysis& analysis) {
  constexpr double kFar = 1e6;
  const Index n = energy.dimension();
  const double floor = energy.value(likeliest.centre);
  const auto lowestAt = [&](Index axis, double distance) {
    Vector far = likeliest.centre;
    far[axis] += distance * likeliest.reachAlong(axis);
    const double value = energy.value(far);
    if (std::isfinite(value)) return settleAcross(energy, far, axis).value;
    return std::isnan(value) ? INFINITY : value;
  };
  for (Index axis = 0; axis < n; ++axis) {
    for (const double side : {-kFar, kFar}) {
      const double farthest = lowestAt(axis, kFar * side);
      const double rise = std::min((farthest - floor) / 2, farthest - lowestAt(axis, side));
      const double power = rise / (analysis.temperature * std::log(kFar));
      if (power < n + 2.0) noteFlaw(analysis, power < 1 ? Flaw::Improper : Flaw::HeavyTails, axis);
    }
  }
  // A pole may hold any amount of probability.
  if (std::ranges::count(energy.rests(), Rest::Kind::Pole, &Rest::kind) > 0) {
    noteFlaw(analysis, Flaw::Unresolved, 0);
  }
}

}  // namespace

Analysis analyse(const TypedObjective& energy, double temperature) {
  Analysis analysis{.temperature = temperature, .modes = modesOf(energy, temperature)};
  const Basin likeliest = likeliestBasin(energy, analysis);
  for (Index axis = 0; axis < energy.dimension(); ++axis) {
    analysis.windows.push_back(windowRoundModes(likeliest, analysis.modes, axis));
    analysis.marginals.push_back({.grid = analysis.windows.back()});
  }
  (energy.dimension() <= 2 ? integrate : checkFarOut)(energy, likeliest, analysis);
  return analysis;
}

}  // namespace converge::mcmc
