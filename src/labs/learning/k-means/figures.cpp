#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/learning/k-means/scene.h"
#include "labs/shared/picture_sheet.h"

namespace converge::kmeans {
namespace {

constexpr Index kMostPictured = 32;

std::string surveyedInertia(const Scene& scene) {
  return scene.survey.isSampled() ? "J of " + formatCount(scene.survey.sampleSize(), "row")
                                  : "inertia J";
}

Figure inertiaFigure(const Scene& scene) {
  Line path;
  Points assignments{.radius = 3.5}, updates{.radius = 3.5, .shape = Shape::Diamond};
  for (const auto& [half, record] : scene.history.entries()) {
    auto& points = record.afterUpdate ? updates : assignments;
    path.x.push_back(points.x.emplace_back(static_cast<double>(half) / 2));
    path.y.push_back(points.y.emplace_back(record.inertia));
  }
  Figure figure{
      .id = "inertia",
      .title = "Neither step can raise the inertia",
      .description =
          "The inertia after each assignment and each update. The dashed line is the "
          "least that the other starts reached.",
      .x = {.label = "updates",
            .range = Interval{-0.2, std::max(path.x.empty() ? 0 : path.x.back(), 4.0) + 0.3},
            .integer = true},
      .y = {.label = "inertia J"},
      .layers = {{"", path, {.ink = Ink::Slate, .width = 1.5}},
                 {"assignment", assignments, {.ink = Ink::Blue}},
                 {"update", updates, {.ink = Ink::Orange}}}};
  if (!scene.survey.isSampled()) {
    figure.layers.push_back({"least known",
                             Rule{scene.survey.best(scene.k())->inertia},
                             {.ink = Ink::Text, .width = 1.25, .theory = true}});
  }
  return figure;
}

Figure elbowFigure(const Scene& scene) {
  const Numbers ks(scene.survey.elbow().begin(), scene.survey.elbow().end());
  const Numbers inertias = elbowInertias(scene);
  Figure figure{
      .id = "elbow",
      .title = "The elbow: how many clusters?",
      .description =
          "The least inertia found for each k. More centres always help, but they help much "
          "less once every real cluster has one.",
      .x = {.label = "clusters k", .integer = true},
      .y = {.label = surveyedInertia(scene),
            .range = Interval{0, inertias[0] > 0 ? 1.08 * inertias[0] : 1}},
      .layers = {{"", Line{ks, inertias}, {.ink = Ink::Slate, .width = 1.5}},
                 {"best found", Points{.x = ks, .y = inertias}, {.ink = Ink::Slate}}}};
  if (!scene.survey.isSampled()) {
    figure.layers.push_back({"this run",
                             Points{.x = {static_cast<double>(scene.k())},
                                    .y = {scene.inertia()},
                                    .radius = 6.5,
                                    .shape = Shape::Ring},
                             {.ink = Ink::Orange, .glide = true}});
  }
  return figure;
}

Figure startsFigure(const Scene& scene) {
  Figure figure{.id = "starts",
                .title = "Where other starts end",
                .description =
                    "The final inertia of runs from many starts of each kind, in order from best "
                    "to worst. Each level above the lowest is a local optimum.",
                .x = {.label = "starts, from best to worst", .integer = true},
                .y = {.label = surveyedInertia(scene)}};
  for (const auto start : {Start::Random, Start::PlusPlus}) {
    const bool random = start == Start::Random;
    Points ends{.y = scene.survey.outcomes(start),
                .radius = random ? 5.0F : 2.8F,
                .shape = random ? Shape::Ring : Shape::Disc};
    std::ranges::sort(ends.y);
    while (ends.x.size() < ends.y.size()) ends.x.push_back(ends.x.size() + 1.0);
    figure.layers.push_back({random ? "random rows" : "k-means++",
                             std::move(ends),
                             {.ink = random ? Ink::Red : Ink::Green}});
  }
  if (scene.status == Status::Converged && !scene.survey.isSampled()) {
    figure.layers.push_back({"this run", Rule{scene.inertia()}, {.ink = Ink::Orange, .width = 1}});
  }
  return figure;
}

Figure centrePictures(const Scene& scene, ImageShape shape) {
  Interval greys{INFINITY, -INFINITY};
  for (Index j = 0; j < scene.cloud.dimensions(); ++j) {
    greys = {std::min(greys.low, scene.cloud.momentsOf(j).min),
             std::max(greys.high, scene.cloud.momentsOf(j).max)};
  }
  PictureSheet sheet(shape, std::min(scene.k(), kMostPictured));
  const auto& centres = scene.run.centres();
  for (Index j = 0; j < std::min(centres.cols(), kMostPictured); ++j) {
    sheet.add(scene.cloud.inDataUnits(centres.col(j)), greys, Colormap::Ink,
              "m" + subscript(j + 1));
  }
  return sheet.figure(
      "centres",
      scene.k() > kMostPictured ? "The first centres as pictures" : "The centres as pictures",
      "Each starts as one row of the data, and becomes the mean of its cluster.");
}

}  // namespace

std::vector<Figure> figuresOf(const Scene& scene) {
  std::vector<Figure> figures;
  figures.push_back(clustersFigure(scene));
  if (const auto shape = pictureShape(scene.cloud.table(), scene.cloud.columns())) {
    figures.push_back(centrePictures(scene, *shape));
  }
  figures.push_back(inertiaFigure(scene));
  figures.push_back(elbowFigure(scene));
  figures.push_back(startsFigure(scene));
  if (scene.confusion) {
    figures.push_back(scene.confusion->figure("The labels, which k-means never sees", "cluster"));
  }
  return figures;
}

}  // namespace converge::kmeans
