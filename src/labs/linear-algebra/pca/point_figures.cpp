#include <algorithm>
#include <cmath>

#include "lab/wording.h"
#include "labs/linear-algebra/pca/figures.h"
#include "labs/linear-algebra/pca/first_look.h"
#include "labs/linear-algebra/pca/report.h"
#include "labs/shared/matrix_display.h"
#include "labs/shared/vector_marks.h"

namespace converge::pca {
namespace {

constexpr Index kMostBiplotArrows = 8;
constexpr std::size_t kMostSidePoints = 2000;

// Coordinate 0, 1 or 2 of a mark or a figure.
auto& coordinate(auto& owner, Index index) {
  return index == 0 ? owner.x : index == 1 ? owner.y : owner.z;
}

Interval padded(Interval range, double share) {
  const double margin = share * (range.high - range.low);
  return {range.low - margin, range.high + margin};
}

// From one place to the columns of `tips`.
Arrows arrowsTo(const Matrix& tips, const Vector& from, Names labels) {
  Arrows arrows{.labels = std::move(labels)};
  for (Index i = 0; i < tips.rows(); ++i) {
    coordinate(arrows, i) = entriesOf(tips.row(i).transpose());
    (i == 0 ? arrows.fromX : i == 1 ? arrows.fromY : arrows.fromZ).assign(tips.cols(), from[i]);
  }
  return arrows;
}

// "mass (g)" is "mass": directions and z-scores have no unit.
std::string withoutUnit(const std::string& name) {
  return name.ends_with(')') ? name.substr(0, name.rfind(" (")) : name;
}

// The columns' own directions, as seen from the present axes.
Layer biplotArrows(const Scene& scene, Index dimensions) {
  const auto& extent = scene.analysis.extents().front();
  const double length = 0.42 * (extent.high - extent.low);
  const Matrix tips = length * scene.pose.axes.leftCols(dimensions).transpose();
  Names labels;
  for (Index j = 0; j < tips.cols(); ++j) {
    // The names of arrows that point at the reader would pile up at the origin.
    const bool visible = tips.col(j).norm() > 0.15 * length;
    const auto& name = scene.analysis.varyingColumn(j).name;
    labels.push_back(visible ? withoutUnit(name) : "");
  }
  return {"",
          arrowsTo(tips, Vector::Zero(dimensions), std::move(labels)),
          {.ink = Ink::Text, .width = 1.25, .opacity = 0.75, .glide = true}};
}

// With one component, the points are spread out in a strip for each class.
void layOutStrips(const Classes& classes, Points& points, Axis& y) {
  constexpr double kGoldenRatio = 0.6180339887498949;
  for (std::size_t i = 0; i < points.x.size(); ++i) {
    const double strip = points.groups.empty() ? 0 : points.groups[i];
    points.y.push_back(strip + 0.5 * (std::fmod(kGoldenRatio * i, 1.0) - 0.5));
  }
  y.categories = classes.names.empty() ? Names{"all rows"} : classes.names;
}

// For each of the first components in turn, the column not yet taken that weighs most in it.
std::vector<Index> weightiestColumns(const Matrix& exactAxes, Index count) {
  Matrix weights = exactAxes.cwiseAbs();
  std::vector<Index> columns(count);
  for (Index i = 0; i < count; ++i) {
    weights.col(std::min(i, weights.cols() - 1)).maxCoeff(&columns[i]);
    weights.row(columns[i]).setConstant(-1);
  }
  return columns;
}

void addTurningAxes(const Scene& scene, const std::vector<Index>& columns, const Vector& centre,
                    double length, Figure& figure) {
  const auto& exact = scene.analysis.exactAxes();
  for (Index j = 0; j < scene.pose.axes.cols(); ++j) {
    Line target;
    Matrix tip = centre;
    for (Index i = 0; i < centre.size(); ++i) {
      const double reach = length * exact(columns[i], j);
      coordinate(target, i) = {centre[i] - reach, centre[i] + reach};
      tip(i, 0) += length * scene.pose.axes(columns[i], j);
    }
    if (scene.analysis.spectrum().tieOf(j).size() == 1) {
      figure.layers.push_back(
          {"", target, {.ink = componentInk(j), .width = 1.25, .theory = true}});
    }
    figure.layers.push_back({"",
                             arrowsTo(tip, centre, {componentName(j)}),
                             {.ink = componentInk(j), .width = 3, .glide = true}});
  }
}

// After a first look the picture gets worse before it gets better, which needs saying.
std::string scoresTitle(const Search& search) {
  const bool startingAgain = FirstLook::isWorthTaking(search.analysis()) &&
                             search.status() == Status::Running && search.error() > 0.1;
  return startingAgain ? "Starting again from random axes, with all the rows"
                       : "The data, seen along the present axes";
}

}  // namespace

Layer rowLayer(const Rows& rows, const Classes& classes, std::size_t count, float scale) {
  const float radius = count <= 600 ? 3.8F : count <= 3000 ? 2.6F : count <= 20'000 ? 1.8F : 1.1F;
  Points points{.radius = radius * scale, .rows = {rows.begin(), rows.begin() + count}};
  if (!classes.names.empty()) {
    points.groups.assign(classes.ofRow.begin(), classes.ofRow.begin() + count);
    points.groupNames = classes.names;
  }
  return {"", std::move(points), {.opacity = count <= 3000 ? 0.8F : 0.55F}};
}

Figure scoresFigure(const Scene& scene) {
  const auto& analysis = scene.analysis;
  const Index dimensions =
      std::min<Index>(scene.pose.scores.cols(), scene.settings.text("view") == "space" ? 3 : 2);
  Figure figure{.id = "scores",
                .title = scoresTitle(scene.search),
                .description =
                    "Each point is a row, placed by its scores. The points settle as "
                    "the axes turn towards the directions of greatest variance.",
                .hint = dimensions == 3 ? kTurningHint : "",
                .projection = dimensions == 3 ? Projection::Space : Projection::Plane,
                .equalScales = dimensions > 1};
  const bool atTheSide = analysis.data().cols() == 2 && !analysis.image();
  auto layer = rowLayer(scene.analysis.drawnRows(), scene.analysis.classes(),
                        analysis.drawnRows().size(), atTheSide ? 0.6F : 1);
  layer.style.glide = true;
  auto& points = std::get<Points>(layer.mark);
  const bool biplot = dimensions > 1 && analysis.data().cols() <= kMostBiplotArrows;
  const auto& longest = analysis.extents().front();
  for (Index j = 0; j < dimensions; ++j) {
    coordinate(points, j) = entriesOf(scene.pose.scores.col(j));
    // A thin direction is given some room, for the arrows and for the points on their way.
    const double room = (biplot ? 0.4 : 0.2) * (longest.high - longest.low);
    const auto& [low, high] = analysis.extents()[j];
    coordinate(figure, j) = {
        .label = componentName(j) + " (" +
                 formatPercent(analysis.share(j), analysis.share(j) > 0.999 ? 5 : 3) + ")",
        .range = padded({std::min(low, -room), std::max(high, room)}, 0.07)};
  }
  if (dimensions == 1) layOutStrips(scene.analysis.classes(), points, figure.y);
  figure.layers.push_back(std::move(layer));
  if (biplot) figure.layers.push_back(biplotArrows(scene, dimensions));
  if (analysis.image() && dimensions < 3) {
    const Vector place = draggedScores(scene);
    figure.layers.push_back(
        {"",
         Handle{place[0], dimensions == 2 ? place[1] : 0, "point", "new sample"},
         {.ink = Ink::Text}});
    figure.hint = "Drag the ring to generate a new sample.";
  }
  return figure;
}

Figure axesFigure(const Scene& scene) {
  const auto& analysis = scene.analysis;
  const auto& data = analysis.data();
  const Index dimensions = std::min<Index>(data.cols(), 3);
  const auto columns =
      dimensions == 2 ? std::vector<Index>{0, 1} : weightiestColumns(analysis.exactAxes(), 3);
  Figure figure{.id = "axes",
                .title = "The axes turning in the data",
                .description =
                    "The rows in their own columns, three at most. The arrows are the "
                    "present axes, and the dashed lines the exact components.",
                .projection = dimensions == 3 ? Projection::Space : Projection::Plane,
                .equalScales = true};
  const auto count = dimensions == 2 ? analysis.drawnRows().size()
                                     : std::min(analysis.drawnRows().size(), kMostSidePoints);
  auto layer = rowLayer(scene.analysis.drawnRows(), scene.analysis.classes(), count,
                        dimensions == 2 ? 0.9F : 0.6F);
  layer.style.opacity *= 0.7F;
  auto& points = std::get<Points>(layer.mark);
  const double length = 1.8 * std::sqrt(analysis.variance(0));
  Vector centre(dimensions);
  for (Index i = 0; i < dimensions; ++i) {
    const auto& column = analysis.varyingColumn(columns[i]);
    centre[i] = analysis.standardised() ? 0 : data.variables()[columns[i]].moments.mean;
    const Vector values = analysis.drawn().col(columns[i]).head(count).array() * data.unit();
    coordinate(points, i) = entriesOf(values.array() + centre[i]);
    const double reach = (dimensions == 2 ? 1.1 : 0.7) * length;
    coordinate(figure, i) = {
        .label = analysis.standardised() ? withoutUnit(column.name) + " (z)" : column.title(),
        .range = padded({centre[i] + std::min(values.minCoeff(), -reach),
                         centre[i] + std::max(values.maxCoeff(), reach)},
                        0.04)};
  }
  figure.layers.push_back(std::move(layer));
  addTurningAxes(scene, columns, centre, length, figure);
  return figure;
}

Figure mapFigure(const Scene& scene) {
  const auto& source = scene.analysis.source();
  auto layer = rowLayer(scene.analysis.drawnRows(), scene.analysis.classes(),
                        scene.analysis.drawnRows().size(), 0.65F);
  auto& points = std::get<Points>(layer.mark);
  for (const auto row : points.rows) {
    points.x.push_back(100 * source.east[row]);
    points.y.push_back(100 * source.north[row]);
  }
  return {.id = "map",
          .title = "The true map, which PCA never sees",
          .description = "Where each simulated person lives.",
          .equalScales = true,
          .x = {.label = "east (km)"},
          .y = {.label = "north (km)"},
          .layers = {std::move(layer)}};
}

}  // namespace converge::pca
