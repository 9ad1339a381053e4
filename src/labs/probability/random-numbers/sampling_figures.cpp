#include <algorithm>
#include <cmath>

#include "labs/probability/random-numbers/sampling.h"
#include "labs/probability/random-numbers/uniformity_view.h"
#include "labs/shared/law_plots.h"

namespace converge::probability {
namespace {

Layer latestDot(Pair at) { return {"", Points{.x = {at.x}, .y = {at.y}, .radius = 5.5F}, kLatest}; }

}  // namespace

Figure Sampling::inverseFigure() const {
  constexpr std::size_t kPathsShown = 80;
  const auto x = extentOf(histogram_);
  Line paths;
  for (std::size_t i = 0; i < std::min(firstDraws_.size(), kPathsShown); ++i) {
    const auto [sample, u] = firstDraws_[i].point;
    paths.x.insert(paths.x.end(), {x.low, sample, sample, NAN});
    paths.y.insert(paths.y.end(), {u, u, 0, NAN});
  }
  const auto [sample, u] = latest_.point;
  return {
      .id = "inverse",
      .title = "From a uniform u to x",
      .description =
          "Each u goes across to the cumulative function and down to its sample. The first 80 "
          "paths stay.",
      .x = {.label = "x", .range = x, .integer = law_->isDiscrete()},
      .y = {.label = "u = F(x)", .range = Interval{0, 1.02}},
      .layers = {
          {"", paths, {.width = 1, .opacity = 0.4F}},
          {"F", cumulativeGraph(*law_, x), kTheory},
          {"latest",
           Arrows{.fromX = {x.low, sample}, .fromY = {u, u}, .x = {sample, sample}, .y = {u, 0}},
           kLatest},
          latestDot(latest_.point)}};
}

// The colours tell which part of the square goes where.
Points Sampling::boxMullerPoints(Pair Draw::* which) const {
  Points points{.radius = 1.8F, .groupNames = {"u < 1/3", "middle third", "u > 2/3"}};
  for (const auto& each : firstDraws_) {
    points.x.push_back((each.*which).x);
    points.y.push_back((each.*which).y);
    points.groups.push_back(static_cast<std::uint32_t>(3 * each.uniforms.x));
  }
  return points;
}

Figure Sampling::planeFigure() const {
  const auto [x, y] = latest_.point;
  const double radius = std::hypot(x, y);
  Figure figure{.id = "plane",
                .title = "Two normals",
                .description = "Each point lies at the radius √(−2 ln u) and the angle 2πv.",
                .equalScales = true,
                .x = {.label = "x", .range = Interval{-4, 4}},
                .y = {.label = "y", .range = Interval{-4, 4}},
                .layers = {{"", boxMullerPoints(&Draw::point), {.opacity = 0.7F}}}};
  if (taken_ == 0) return figure;
  figure.layers.push_back({"", Ellipse{0, 0, radius, radius}, {.ink = Ink::Text, .width = 1}});
  figure.layers.push_back(
      {"", Arrows{.fromX = {0}, .fromY = {0}, .x = {x}, .y = {y}}, {.ink = Ink::Text}});
  return figure;
}

Figure Sampling::squareFigure() const {
  auto latest = latestDot(latest_.uniforms);
  latest.style.ink = Ink::Text;
  return {
      .id = "square",
      .title = "Two uniform numbers",
      .description = "The same points before the transform: u sets the radius, and v the angle.",
      .x = {.label = "u", .range = Interval{0, 1}},
      .y = {.label = "v", .range = Interval{0, 1}},
      .layers = {{"", boxMullerPoints(&Draw::uniforms), {.opacity = 0.7F}}, latest}};
}

Figure Sampling::rejectionFigure() const {
  const auto [low, high] = extentOf(histogram_);
  const Interval x{low - (high - low) / 50, high + (high - low) / 50};
  Points accepted{.radius = 1.8F};
  auto rejected = accepted;
  for (const auto& each : firstDraws_) {
    auto& points = each.accepted ? accepted : rejected;
    points.x.push_back(each.point.x);
    points.y.push_back(each.point.y);
  }
  const auto envelope = graphOf([&](double at) { return rejection_->envelope(at); }, x, 601);
  const auto density = graphOf([&](double at) { return rejection_->density(at); }, x, 601);
  const double top = std::max(std::ranges::max(envelope.y), std::ranges::max(density.y));
  return {.id = "rejection",
          .title = "Trials under the envelope",
          .description =
              "Points fall evenly under the envelope. Those that are under the density too give a "
              "sample. The first 3,000 stay.",
          .x = {.label = "x", .range = x},
          .y = {.label = "density", .range = Interval{0, 1.08 * top}},
          .layers = {{"accepted", accepted},
                     {"rejected", rejected, {.ink = Ink::Muted, .opacity = 0.6F}},
                     {"envelope", envelope, {.ink = Ink::Green}},
                     {"density", density, kTheory},
                     latestDot(latest_.point)}};
}

std::vector<Figure> Sampling::figures() const {
  auto density = densityFigure(*law_, histogram_);
  fillIn(density, histogram_, moments_.count());
  const auto test = uniformityFigure(test_, "samples", "F(x), uniform if x follows the law");
  if (method_ == Method::BoxMuller) return {planeFigure(), squareFigure(), density, test};
  return {method_ == Method::Inverse ? inverseFigure() : rejectionFigure(), density, test};
}

}  // namespace converge::probability
