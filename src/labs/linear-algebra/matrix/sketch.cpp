#include "labs/linear-algebra/matrix/sketch.h"

#include <array>
#include <cmath>
#include <utility>

#include "labs/shared/vector_marks.h"

namespace converge::matrices {
namespace {

constexpr float kArrowWidth = 3;

// The three strokes of the letter, each as left, bottom, right and top.
constexpr std::array<std::array<double, 4>, 3> kStrokes = {
    {{0.28, 0.15, 0.42, 0.85}, {0.42, 0.71, 0.76, 0.85}, {0.42, 0.44, 0.66, 0.57}}};

// Five corners, so that it is closed, and then a break.
Matrix rectangle(std::array<double, 4> edges) {
  const auto [left, bottom, right, top] = edges;
  Matrix corners(2, 6);
  corners << left, right, right, left, left, NAN, bottom, bottom, top, top, bottom, NAN;
  return corners;
}

Polygons filled(const Matrix& corners) {
  auto outline = pathThrough(corners);
  return {std::move(outline.x), std::move(outline.y)};
}

Line edgesOfCell(const Matrix& map) {
  const Matrix corners = map.lazyProduct(cornersOfCube(map.cols()));
  std::vector<Matrix> from;
  std::vector<Matrix> to;
  for (Index corner = 0; corner < corners.cols(); ++corner) {
    for (Index bit = 1; bit < corners.cols(); bit *= 2) {
      if ((corner & bit) != 0) continue;
      from.emplace_back(corners.col(corner));
      to.emplace_back(corners.col(corner + bit));
    }
  }
  return segmentsBetween(together(from), together(to));
}

}  // namespace

Sketch::Sketch(Figure frame, const std::string& letter, const Matrix& fitted)
    : figure_(std::move(frame)),
      dimension_(fitted.rows()),
      reach_(roundReach((dimension_ == 3 ? 1.0 : 1.15) * fitted.cwiseAbs().maxCoeff())) {
  const Interval range{-reach_, reach_};
  figure_.projection = dimension_ == 3 ? Projection::Space : Projection::Plane;
  figure_.equalScales = true;
  figure_.x = {letter + "₁", range};
  figure_.y = {dimension_ > 1 ? letter + "₂" : "no second dimension", range};
  figure_.z = {letter + "₃", range};
  const Matrix ends = (dimension_ == 3 ? 1 : 4) * reach_ * Matrix::Identity(dimension_, dimension_);
  add("", segmentsBetween(-ends, ends), {.ink = Ink::Muted, .width = 1, .opacity = 0.6});
}

void Sketch::add(std::string name, Mark mark, Style style) {
  figure_.layers.push_back({std::move(name), std::move(mark), style});
}

void Sketch::arrow(const Vector& tip, std::string label, Style style) {
  add("", arrowBetween(Vector::Zero(dimension_), tip, std::move(label)), style);
}

void Sketch::movable(const Movable& vector) {
  const bool hasHandle = !vector.key.empty() && dimension_ < 3;
  arrow(vector.tip(), hasHandle ? "" : vector.label, {.ink = vector.ink, .width = kArrowWidth});
  if (!vector.key.empty()) movables_.push_back(vector);
}

void Sketch::flat(std::string name, const Matrix& basis, Style style, Vector through) {
  if (through.size() == 0) through.setZero(dimension_);
  // A plane figure is wider than its frame and cuts lines off, whereas a box does not.
  const Matrix arms = (dimension_ == 3 ? 1 : 8) * reach_ * basis;
  if (basis.cols() == 0) {
    return add(std::move(name), dotsAt(through, 5), {.ink = style.ink});
  }
  if (basis.cols() == 1) {
    return add(std::move(name), segmentsBetween(through - arms, through + arms), style);
  }
  if (dimension_ == 2) {
    return add(std::move(name), filled(8 * reach_ * rectangle({-1, -1, 1, 1})),
               {.ink = style.ink, .opacity = 0.08});
  }
  style.width = 1;
  style.opacity = basis.cols() == 2 ? 0.5 : 0.25;
  add(std::move(name),
      basis.cols() == 2 ? imageOfDisc(through, arms) : imageOfSphere(through, arms), style);
}

void Sketch::cell(const Matrix& map, std::string name, Ink ink) {
  const bool isFlat = dimension_ < 3 && map.cols() == 2;
  if (isFlat) {
    add(name, filled(map.lazyProduct(rectangle({0, 0, 1, 1}))), {.ink = ink, .opacity = 0.16});
  }
  add(std::move(name), edgesOfCell(map), {.ink = ink, .width = 1.5});
  if (map.cols() < 2) return;
  const Matrix letter = map.leftCols(2).lazyProduct(
      together({rectangle(kStrokes[0]), rectangle(kStrokes[1]), rectangle(kStrokes[2])}));
  if (dimension_ < 3) {
    add("", filled(letter), {.ink = ink, .opacity = 0.6});
  } else {
    add("", pathThrough(letter), {.ink = ink, .width = 1.25});
  }
}

void Sketch::addHandles(Figure& figure, Index upwards, Scene& scene) const {
  for (const auto& vector : movables_) {
    const auto action =
        (vector.key == "matrix" ? "a" + std::to_string(vector.column + 1) : vector.key) +
        (upwards == 2 ? "-front" : "");
    const Vector tip = vector.tip();
    const double height = upwards < dimension_ ? tip[upwards] : 0;
    figure.layers.push_back(
        {"", Handle{tip[0], height, action, vector.label}, {.ink = vector.ink}});
    scene.grips.push_back({action, vector, upwards, reach_});
  }
}

Figure Sketch::flatView(Index upwards) const {
  const Interval range{-1.2 * reach_, 1.2 * reach_};
  Figure view{.id = upwards == 1 ? "above" : "front",
              .title = upwards == 1 ? "From above: drag the rings" : "From the front",
              .description =
                  "The same vectors with one coordinate left out, so that they can be "
                  "dragged.",
              .equalScales = true,
              .x = {figure_.x.label, range},
              .y = {(upwards == 1 ? figure_.y : figure_.z).label, range}};
  for (const auto& vector : movables_) {
    Vector seen(2);
    seen << vector.tip()[0], vector.tip()[upwards];
    view.layers.push_back({"", arrowBetween(Vector::Zero(2), seen, ""), {.ink = vector.ink}});
  }
  return view;
}

void Sketch::addTo(Scene& scene) && {
  std::vector<Figure> views;
  if (dimension_ < 3) {
    addHandles(figure_, 1, scene);
  } else if (!movables_.empty()) {
    for (const Index upwards : {1, 2}) {
      addHandles(views.emplace_back(flatView(upwards)), upwards, scene);
    }
  }
  if (scene.figures.empty() && dimension_ == 3) {
    figure_.hint = kTurningHint;
  } else if (scene.figures.empty() && !movables_.empty()) {
    figure_.hint = movables_.size() == 1 ? "Drag the ring." : "Drag the rings.";
  }
  scene.figures.push_back(std::move(figure_));
  for (auto& view : views) scene.figures.push_back(std::move(view));
}

Matrix together(const std::vector<Matrix>& parts) {
  Matrix whole(parts.front().rows(), 0);
  for (const auto& part : parts) {
    whole.conservativeResize(Eigen::NoChange, whole.cols() + part.cols());
    whole.rightCols(part.cols()) = part;
  }
  return whole;
}

Matrix cornersOfCube(Index dimension) {
  Matrix corners(dimension, 1 << dimension);
  for (Index j = 0; j < corners.cols(); ++j) {
    for (Index i = 0; i < dimension; ++i) corners(i, j) = (j >> i) & 1;
  }
  return corners;
}

Figure entriesFigure(Figure frame, const Matrix& vectors, const Names& names) {
  frame.x = {.label = "entry", .integer = true};
  frame.y = {.label = "value"};
  const double width = 0.8 / static_cast<double>(vectors.cols());
  for (Index j = 0; j < vectors.cols(); ++j) {
    Bars bars{.length = entriesOf(vectors.col(j)), .width = 0.92 * width};
    for (Index i = 0; i < vectors.rows(); ++i) bars.position.push_back(i + 0.6 + (j + 0.5) * width);
    frame.layers.push_back({names[j], std::move(bars), {.ink = seriesInk(j)}});
  }
  return frame;
}

}  // namespace converge::matrices
