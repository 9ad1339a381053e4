#include "lab/comparison.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace converge {
namespace {

// "PC1 (92.5 %)" and "PC1 (73 %)" name one quantity, but "x (m)" and "x (s)" do not.
std::string quantityOf(const Axis& axis) {
  return axis.label.ends_with("%)") ? axis.label.substr(0, axis.label.rfind('(')) : axis.label;
}

bool sameQuantity(const Axis& a, const Axis& b) {
  return quantityOf(a) == quantityOf(b) && a.categories.empty() == b.categories.empty();
}

bool comparable(const Figure& a, const Figure& b) {
  return a.id == b.id && a.projection == b.projection && a.projection != Projection::Bare &&
         sameQuantity(a.x, b.x) && sameQuantity(a.y, b.y) && sameQuantity(a.z, b.z);
}

void widen(Axis& axis, const Axis& other) {
  if (!axis.range || !other.range || !axis.categories.empty()) return;
  axis.range = {std::min(axis.range->low, other.range->low),
                std::max(axis.range->high, other.range->high)};
}

// Two runs may rank their categories differently; each value goes with its name, or is left out.
void matchCategories(Numbers& places, const Axis& from, const Axis& to) {
  if (from.categories.empty()) return;
  for (double& place : places) {
    const double index = std::round(place);
    const bool named = index >= 0 && index < static_cast<double>(from.categories.size());
    const auto found =
        named ? std::ranges::find(to.categories, from.categories[static_cast<std::size_t>(index)])
              : to.categories.end();
    place = found == to.categories.end()
                ? NAN
                : place - index + static_cast<double>(found - to.categories.begin());
  }
}

// The mark that stands for a pinned one, if any does.
struct Ghost {
  const Figure& from;
  const Figure& to;

  template <class Placed>
  Mark placed(Placed mark) const {
    matchCategories(mark.x, from.x, to.x);
    matchCategories(mark.y, from.y, to.y);
    return mark;
  }

  std::optional<Mark> operator()(const Line& mark) const { return placed(mark); }
  std::optional<Mark> operator()(const ErrorBars& mark) const {
    return placed(ErrorBars{mark.x, mark.y, mark.error, mark.errorX});
  }
  std::optional<Mark> operator()(const Ellipse& mark) const { return mark; }
  std::optional<Mark> operator()(const Rule& mark) const { return Rule{mark.value, mark.vertical}; }
  std::optional<Mark> operator()(const Points& mark) const {
    return placed(
        Points{.x = mark.x, .y = mark.y, .z = mark.z, .radius = mark.radius, .shape = mark.shape});
  }
  std::optional<Mark> operator()(Arrows mark) const {
    mark.labels.clear();
    return mark;
  }
  // Only the ends are drawn, so that the present bars show through.
  std::optional<Mark> operator()(Bars mark) const {
    matchCategories(mark.position, mark.horizontal ? from.y : from.x,
                    mark.horizontal ? to.y : to.x);
    Line ends;
    for (std::size_t i = 0; i < mark.position.size(); ++i) {
      const double half = mark.width / 2;
      ends.x.insert(ends.x.end(), {mark.position[i] - half, mark.position[i] + half});
      ends.y.insert(ends.y.end(), {mark.length[i], mark.length[i]});
      // The bars of a histogram touch, and make one outline.
      const bool touchesNext =
          i + 1 < mark.position.size() &&
          std::abs(mark.position[i + 1] - mark.position[i] - mark.width) < 0.1 * mark.width;
      if (touchesNext) continue;
      ends.x.push_back(NAN);
      ends.y.push_back(NAN);
    }
    if (mark.horizontal) std::swap(ends.x, ends.y);
    return ends;
  }
  std::optional<Mark> operator()(const auto& /*mark*/) const { return std::nullopt; }
};

bool isBlank(const Mark& mark) {
  const auto placeless = [](const auto& placed) {
    for (std::size_t i = 0; i < placed.x.size(); ++i) {
      if (!std::isnan(placed.x[i]) && !std::isnan(placed.y[i])) return false;
    }
    return true;
  };
  if (const auto* line = std::get_if<Line>(&mark)) return placeless(*line);
  if (const auto* points = std::get_if<Points>(&mark)) return placeless(*points);
  return false;
}

bool isBackdrop(const Layer& layer) {
  return std::holds_alternative<Field>(layer.mark) || std::holds_alternative<Image>(layer.mark) ||
         std::holds_alternative<Bars>(layer.mark) || std::holds_alternative<Span>(layer.mark);
}

void overlay(Figure& figure, const Figure& pinned, const std::string& name) {
  std::vector<Layer> ghosts;
  for (const auto& layer : pinned.layers) {
    auto mark = std::visit(Ghost{pinned, figure}, layer.mark);
    if (!mark || isBlank(*mark) || layer.style.onlyWhenSlow) continue;
    const bool wasBars = std::holds_alternative<Bars>(layer.mark);
    ghosts.push_back({.mark = std::move(*mark),
                      .style = {.ink = Ink::Muted,
                                .width = wasBars ? 2.0F : layer.style.width,
                                .opacity = wasBars ? 1 : 0.55F * layer.style.opacity,
                                .theory = layer.style.theory,
                                .ignoredByAxes = layer.style.ignoredByAxes}});
  }
  if (ghosts.empty()) return;
  const auto above = std::ranges::find_if(figure.layers.rbegin(), figure.layers.rend(), isBackdrop);
  figure.layers.insert(above.base(), ghosts.begin(), ghosts.end());
  figure.layers.push_back({name, Line{}, {.ink = Ink::Muted, .width = 3, .opacity = 0.6F}});
  widen(figure.x, pinned.x);
  widen(figure.y, pinned.y);
  widen(figure.z, pinned.z);
}

}  // namespace

void overlayPinned(std::vector<Figure>& figures, const std::vector<Figure>& pinned,
                   const std::string& name) {
  for (auto& figure : figures) {
    for (const auto& other : pinned) {
      if (comparable(figure, other)) overlay(figure, other, name);
    }
  }
}

}  // namespace converge
