#include "labs/sampling/mcmc/typed_target.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace converge::mcmc {
namespace {

// A window is about eight deviations wide, and a random walk's best step shrinks as 1/√n.
double unitFor(const sampling::Grid& window, std::size_t dimension) {
  const double width = (window.high - window.low) / 8;
  if (dimension <= 2 && width >= 0.3 && width <= 4) return 1;
  const double unit = width * std::min(1.0, 1.5 / std::sqrt(dimension));
  const double decade = std::pow(10, std::floor(std::log10(unit)));
  return std::round(unit / decade) * decade;
}

sampling::Grid inUnits(const sampling::Grid& grid, double unit) {
  return {grid.low / unit, grid.high / unit, grid.count};
}

}  // namespace

TypedTarget::TypedTarget(std::string_view text) : objective_(text), point_(objective_.dimension()) {
  for (const auto& window : analysis(1).windows) units_.push_back(unitFor(window, point_.size()));
}

std::span<const double> TypedTarget::unscaled(std::span<const double> at) const {
  for (std::size_t i = 0; i < at.size(); ++i) point_[i] = at[i] * units_[i];
  return point_;
}

Vector TypedTarget::inFormulaUnits(std::span<const double> at) const {
  return Eigen::Map<const Vector>(unscaled(at).data(), std::ssize(at));
}

double TypedTarget::energy(std::span<const double> at) const {
  const double value = objective_.function().value(unscaled(at));
  return std::isfinite(value) ? value : INFINITY;
}

void TypedTarget::gradient(std::span<const double> at, std::span<double> slope) const {
  objective_.function().gradient(unscaled(at), slope);
  for (std::size_t i = 0; i < slope.size(); ++i) slope[i] *= units_[i];
}

sampling::Marginal TypedTarget::marginal(std::size_t axis, double temperature) const {
  const double unit = units_[axis];
  auto [mean, deviation, grid, density] = analysis(temperature).marginals[axis];
  for (double& value : density) value *= unit;
  return {mean / unit, deviation / unit, inUnits(grid, unit), density};
}

sampling::Grid TypedTarget::window(std::size_t axis, double temperature) const {
  return inUnits(analysis(temperature).windows[axis], units_[axis]);
}

const TypedTarget::Analysis& TypedTarget::analysis(double temperature) const {
  const auto known = std::ranges::find(recent_, temperature, &Analysis::temperature);
  if (known != recent_.end()) return *known;
  // The first, at T = 1, is wanted again and again.
  if (recent_.size() == 3) recent_.erase(recent_.begin() + 1);
  return recent_.emplace_back(analyse(objective_, temperature));
}

sampling::Position TypedTarget::usableStart(sampling::Position start, std::size_t chain,
                                            double temperature) const {
  const auto& modes = analysis(temperature).modes;
  const auto likely =
      std::ranges::count_if(modes, [](const Mode& mode) { return mode.share > 1e-4; });
  const Vector& anchor = likely > 0 ? modes[chain % likely].basin.centre : objective_.facts().start;
  const double ceiling = objective_.value(anchor) + (8 + 2.0 * dimension()) * temperature;
  for (int halvings = 0; halvings < 400 && !(energy(start) <= ceiling); ++halvings) {
    for (std::size_t i = 0; i < start.size(); ++i) {
      start[i] = std::midpoint(start[i], anchor[static_cast<Index>(i)] / units_[i]);
    }
  }
  return start;
}

}  // namespace converge::mcmc
