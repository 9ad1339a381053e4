#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/learning/k-means/scene.h"

namespace converge::kmeans {
namespace {

constexpr std::size_t kMostWithSpokes = 600;
constexpr Index kMostNumbered = 30;
constexpr Place kGap = {NAN, NAN};

void addPlace(auto& mark, Place place) {
  mark.x.push_back(place.real());
  mark.y.push_back(place.imag());
}

double lengthOf(const Axis& axis) { return axis.range->high - axis.range->low; }

// Only with one or two columns: the shadows of cells in more dimensions overlap.
void addCells(const View& view, const std::vector<Place>& centres, Figure& figure) {
  const double left = view.x.range->low - 3 * lengthOf(view.x);
  const double right = view.x.range->high + 3 * lengthOf(view.x);
  const double bottom = view.y.range->low - 3 * lengthOf(view.y);
  const double top = view.y.range->high + 3 * lengthOf(view.y);
  Line borders;
  for (std::size_t j = 0; j < centres.size(); ++j) {
    const auto corners = clustering::voronoiCell(
        centres, j, {{left, bottom}, {right, bottom}, {right, top}, {left, top}});
    Polygons cell;
    for (const Place corner : corners) {
      addPlace(cell, corner);
      addPlace(borders, corner);
    }
    if (!corners.empty()) addPlace(borders, corners.front());
    addPlace(borders, kGap);
    figure.layers.push_back({"", std::move(cell), {.ink = seriesInk(j), .opacity = 0.09}});
  }
  figure.layers.push_back(
      {"", std::move(borders), {.ink = Ink::Muted, .width = 1, .opacity = 0.4}});
}

float pointRadius(std::size_t count) { return count <= 600 ? 3.4F : count <= 3000 ? 2.4F : 1.6F; }

// While k-means++ places the centres, a point is the larger the likelier it is to be next.
void addCandidates(const Scene& scene, Figure& figure) {
  constexpr int kSizes = 5;
  const auto& view = scene.view;
  const auto& distances = scene.run.seeding()->distances();
  const bool weighted = scene.run.centres().cols() > 0;
  double largest = 0;
  for (const auto i : view.drawn) largest = weighted ? std::max(largest, distances[i]) : 0;
  std::vector<Points> bySize(kSizes);
  for (std::size_t at = 0; at < view.drawn.size(); ++at) {
    const double size = largest > 0 ? std::sqrt(distances[view.drawn[at]] / largest) : 0.5;
    addPlace(bySize[std::min(static_cast<int>(size * kSizes), kSizes - 1)], view.places[at]);
  }
  for (int size = 0; size < kSizes; ++size) {
    bySize[size].radius = pointRadius(view.drawn.size()) * (0.4F + 0.3F * size);
    figure.layers.push_back({"", std::move(bySize[size]), {.ink = Ink::Muted, .opacity = 0.6}});
  }
}

void addMembers(const Scene& scene, const std::vector<Place>& centres, Figure& figure) {
  const auto& view = scene.view;
  // The last holds the points that are not assigned.
  std::vector<Points> members(centres.size() + 1, {.radius = pointRadius(view.drawn.size())});
  std::vector<Line> spokes(centres.size());
  for (std::size_t at = 0; at < view.drawn.size(); ++at) {
    const auto j =
        std::min<std::size_t>(scene.run.lloyd()->labels()[view.drawn[at]], centres.size());
    addPlace(members[j], view.places[at]);
    members[j].rows.push_back(scene.cloud.rows()[view.drawn[at]]);
    if (j == centres.size() || view.drawn.size() > kMostWithSpokes) continue;
    for (const Place place : {view.places[at], centres[j], kGap}) addPlace(spokes[j], place);
  }
  const bool updated = scene.run.lastMove() == KMeans::Move::Updated;
  for (std::size_t j = 0; j < spokes.size(); ++j) {
    figure.layers.push_back(
        {"",
         std::move(spokes[j]),
         {.ink = seriesInk(j), .width = 0.75, .opacity = 0.25, .glide = updated}});
  }
  for (std::size_t j = 0; j < members.size(); ++j) {
    const Ink ink = j < centres.size() ? seriesInk(j) : Ink::Muted;
    figure.layers.push_back({"", std::move(members[j]), {.ink = ink, .opacity = 0.75}});
  }
}

void addTrails(const Scene& scene, std::size_t count, Figure& figure) {
  Line trails;
  for (std::size_t j = 0; j < count; ++j) {
    for (const auto& entry : scene.history.entries()) addPlace(trails, entry.record.centres[j]);
    addPlace(trails, kGap);
  }
  figure.layers.push_back(
      {"", std::move(trails), {.ink = Ink::Text, .width = 1.5, .opacity = 0.7}});
}

// Far enough to clear the centre's disc on a phone.
Place labelOffset(const View& view) {
  const Place size(lengthOf(view.x), lengthOf(view.y));
  const double longer = std::max(size.real(), size.imag());
  return 0.055 * (view.equalScales ? Place(longer, longer) : size);
}

void addCentres(const Scene& scene, const std::vector<Place>& centres, Figure& figure) {
  const bool few = scene.k() <= kMostNumbered;
  const bool glide = scene.run.lastMove() == KMeans::Move::Updated;
  Points rims{.radius = few ? 10.0F : 6.0F, .dragAction = scene.run.lloyd() ? "centres" : ""};
  Text numbers;
  for (std::size_t j = 0; j < centres.size(); ++j) {
    addPlace(rims, centres[j]);
    rims.names.push_back("centre " + formatCount(j + 1));
    if (!few) continue;
    addPlace(numbers, centres[j] + labelOffset(scene.view));
    numbers.texts.push_back("m" + subscript(static_cast<int>(j) + 1));
  }
  figure.layers.push_back({"", rims, {.ink = Ink::Text, .glide = glide}});
  for (std::size_t j = 0; j < centres.size(); ++j) {
    Points core{.radius = 0.72F * rims.radius, .names = {rims.names[j]}};
    addPlace(core, centres[j]);
    figure.layers.push_back({"", std::move(core), {.ink = seriesInk(j), .glide = glide}});
  }
  figure.layers.push_back({"", std::move(numbers), {.ink = Ink::Text}});
}

}  // namespace

Figure clustersFigure(const Scene& scene) {
  const bool flat = scene.cloud.dimensions() <= 2;
  Figure figure{
      .id = "clusters",
      .title = flat ? "Points, centres and cells"
                    : "Principal plane of " + formatCount(scene.cloud.dimensions(), "dimension"),
      .description = std::string("Each point has the colour of its centre, and the dark "
                                 "lines show where the centres have been. ") +
                     (flat ? "A centre's cell is the region that is nearest to it."
                           : "Distances use every column, so clusters may overlap here."),
      .hint = "Drag a centre to put it elsewhere.",
      .equalScales = scene.view.equalScales,
      .x = scene.view.x,
      .y = scene.view.y};
  std::vector<Place> centres;
  for (const auto& centre : scene.run.centres().colwise()) {
    centres.push_back(scene.view.placeOf(centre));
  }
  if (flat) addCells(scene.view, centres, figure);
  if (scene.run.seeding()) {
    addCandidates(scene, figure);
  } else {
    addMembers(scene, centres, figure);
    addTrails(scene, centres.size(), figure);
  }
  addCentres(scene, centres, figure);
  return figure;
}

}  // namespace converge::kmeans
