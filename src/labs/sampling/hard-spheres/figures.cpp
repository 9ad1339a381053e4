#include <algorithm>

#include "labs/sampling/hard-spheres/hard_spheres_lab.h"

namespace converge::hard_spheres {

Figure HardSpheresLab::configurationFigure() const {
  const double r = box_.radius;
  const double end = box_.length - r;
  const double turn = end - 2 * r;
  const Line allowed{{r, r, turn, r, NAN, 3 * r, end, end, 3 * r},
                     {3 * r, end, end, 3 * r, NAN, r, r, turn, r}};
  return {.id = "configurations",
          .title = "Configuration space",
          .description =
              "Each point is one arrangement of the two rods. A right sampler fills "
              "both triangles evenly.",
          .equalScales = true,
          .x = {.label = "first rod x₁", .range = Interval{0, box_.length}},
          .y = {.label = "second rod x₂", .range = Interval{0, box_.length}},
          .layers = {{"sampled", pairs_, {.opacity = 0.55}}, {"allowed", allowed, walks::kTheory}}};
}

Figure HardSpheresLab::particlesFigure() const {
  const double side = box_.length;
  const double rowHeight = 2.4 * box_.radius;
  const bool discs = box_.dimensions == 2;
  Circles near, far;
  Line rails;
  for (std::size_t row = 0; row < recent_.size(); ++row) {
    const double height = (static_cast<double>(row) + 0.5) * rowHeight;
    if (!discs) {
      rails.x.insert(rails.x.end(), {0, side, NAN});
      rails.y.insert(rails.y.end(), {height, height, NAN});
    }
    for (const auto& [x, y] : recent_[row]) {
      auto& circles = std::min(x, side - x) < 2 * box_.radius ? near : far;
      circles.x.push_back(x);
      circles.y.push_back(discs ? y : height);
      circles.radii.push_back(box_.radius);
    }
  }
  const double top = discs ? side : static_cast<double>(rowsShown()) * rowHeight;
  return {.id = "particles",
          .title = discs ? "The discs" : "The latest arrangements, one to a row",
          .description =
              "The latest of what the sampler has drawn. Particles less than a radius "
              "from the left or right wall are marked.",
          .projection = Projection::Bare,
          .equalScales = true,
          .x = {.label = "x", .range = Interval{-0.02 * side, 1.02 * side}},
          .y = {.label = "y", .range = Interval{-0.02 * side, top + 0.02 * side}},
          .layers = {{"", rails, {Ink::Muted, 1}},
                     {"", far, {.opacity = 0.85}},
                     {"at a side wall", near, {.ink = Ink::Orange, .opacity = 0.85}},
                     {"", Line{{0, side, side, 0, 0}, {0, 0, top, top, 0}}, {.ink = Ink::Text}}}};
}

Figure HardSpheresLab::densityFigure() const {
  const double r = box_.radius;
  const double flat = 1 / (box_.length - 2 * r);
  const bool exact = !std::isnan(exactWallShare_);
  Figure figure{
      .id = "density",
      .title = isPairOfRods() ? "Where the first rod is" : "Where the centres are",
      .description = "The density of a centre's x, with error bars from 32 independent runs.",
      .x = {.label = "x", .range = Interval{0, box_.length}},
      .y = {.label = "density ρ(x)"},
      .layers = {{"", walks::barsOf(density_), {.opacity = 0.3}},
                 {"sampled", walks::errorBarsOf(density_), {.width = 1}}}};
  figure.layers.push_back({exact ? "exact" : "if they could overlap",
                           exact ? exactDensity_ : Line{{r, box_.length - r}, {flat, flat}},
                           walks::kTheory});
  return figure;
}

Figure HardSpheresLab::mapFigure() const {
  const Interval side{0, box_.length};
  // The corners are visited far more than anywhere else, and would leave the rest blank.
  auto ranked = visits_;
  const auto high = ranked.begin() + std::ssize(ranked) * 98 / 100;
  std::nth_element(ranked.begin(), high, ranked.end());
  return {
      .id = "map",
      .title = "Where the centres have been",
      .description = "The visits of a centre to each place. Layers form along the walls.",
      .hint = "The stronger the ink, the more visits.",
      .equalScales = true,
      .x = {.label = "x", .range = side},
      .y = {.label = "y", .range = side},
      .layers = {{"", Image{kMapSide, kMapSide, visits_, side, side, {0, std::max(1.0F, *high)}}}}};
}

Figure HardSpheresLab::wallFigure() const {
  Figure figure{.id = "wall",
                .title = "The share at a wall",
                .description = "The estimate as the run goes on, within a band of one error.",
                .x = {.label = "steps counted", .range = Interval{1, 1.0 * length_}, .log = true},
                .y = {.label = "share"},
                .layers = trace_.layers("estimate")};
  if (!std::isnan(exactWallShare_)) {
    figure.layers.push_back({"exact", Rule{exactWallShare_}, walks::kTheory});
  }
  return figure;
}

std::vector<Figure> HardSpheresLab::figures() const {
  if (isPairOfRods()) {
    return {configurationFigure(), densityFigure(), particlesFigure(), wallFigure()};
  }
  if (box_.dimensions == 1) return {particlesFigure(), densityFigure(), wallFigure()};
  return {particlesFigure(), densityFigure(), mapFigure(), wallFigure()};
}

}  // namespace converge::hard_spheres
