#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "lab/wording.h"
#include "labs/linear-algebra/matrix/sketch.h"
#include "labs/shared/vector_marks.h"
#include "numerics/linear_algebra/turn_stretch_turn.h"

namespace converge::matrices {
namespace {

// Rows or columns of zeros make it a map of the plane or of space into itself.
Matrix paddedSquare(const Matrix& a) {
  const Index size = std::max<Index>({a.rows(), a.cols(), 2});
  Matrix square = Matrix::Zero(size, size);
  square.topLeftCorner(a.rows(), a.cols()) = a;
  return square;
}

// One frame holds every stage, so that nothing jumps as the slider moves.
Sketch stageSketch(Figure frame, const TurnStretchTurn& motions, double stage, double longest) {
  const Matrix map = motions.at(stage);
  const Index size = map.rows();
  const Vector origin = Vector::Zero(size);
  Sketch sketch(std::move(frame), "x", Vector::Constant(size, longest));
  if (size == 2) sketch.cell(0.7 * map, "", Ink::Violet);
  sketch.add("", imageOfSphere(origin, map),
             {.ink = Ink::Violet, .width = size == 2 ? 2.0F : 1, .opacity = size == 2 ? 1 : 0.6F});
  for (Index j = 0; j < size; ++j) {
    const auto index = subscript(j + 1);
    std::string label = stage == 0 ? "v" + index : stage == 1 ? "e" + index : "";
    if (stage == 2) label = "σ" + index;
    if (stage == 3) label = "Av" + index;
    sketch.arrow(map.lazyProduct(motions.right().col(j)), label,
                 {.ink = seriesInk(j + 2), .width = 2.5});
  }
  return sketch;
}

void drawMotions(const Problem& problem, const TurnStretchTurn& motions, double largest,
                 double stage, Scene& scene) {
  const double longest = std::max(largest, 1.0);
  auto moving = stageSketch(
      {.id = "motion",
       .title = stage == 0   ? "Before: the unit circle or sphere"
                : stage <= 1 ? "First turn: Vᵀ"
                : stage <= 2 ? "Stretch: Σ"
                             : "Second turn: U",
       .description = "The unit circle or sphere part of the way through A = UΣVᵀ, with the "
                      "singular vectors carried along. Its final image is dashed."},
      motions, stage, longest);
  const Matrix square = paddedSquare(problem.a());
  moving.add(
      "where A takes it", imageOfSphere(Vector::Zero(square.rows()), square),
      {.ink = Ink::Text, .width = 1, .opacity = square.rows() == 2 ? 1 : 0.35F, .theory = true});
  if (stage == 3 && problem.isSquare() && problem.rows() == 2) {
    for (Index j = 0; j < 2; ++j) moving.movable(columnOf(problem, j));
  }
  std::move(moving).addTo(scene);
  stageSketch({.id = "turned",
               .title = "After the first turn",
               .description = "Vᵀ has turned the singular vectors onto the axes."},
              motions, 1, longest)
      .addTo(scene);
  stageSketch({.id = "stretched",
               .title = "After the stretch",
               .description = "Σ has stretched each axis by its singular value."},
              motions, 2, longest)
      .addTo(scene);
}

void describeMotions(const Problem& problem, const TurnStretchTurn& motions,
                     const std::string& stretches, Scene& scene) {
  const double first = motions.firstTurn() / std::numbers::pi * 180;
  const double second = motions.secondTurn() / std::numbers::pi * 180;
  const std::string sense = " In the plane, anticlockwise is positive.";
  scene.measure("first_turn", "First turn (°)", first, "The angle of the rotation Vᵀ." + sense);
  scene.measure("second_turn", "Second turn (°)", second, "The angle of the rotation U." + sense);
  scene.report.sentence = "A turns by " + formatNumber(first) + "°, stretches by " + stretches +
                          (motions.mirrors() ? ", mirrors the last axis" : "") + ", and turns by " +
                          formatNumber(second) + "°.";
  if (motions.right().rows() != problem.rows() || !problem.isSquare()) {
    scene.note("padded", "For the pictures and the angles, A is made square with zeros.");
  }
}

// A pair of singular vectors may change sign together. The tables take the signs of the pictures.
void followMotions(const TurnStretchTurn& motions, Matrix& left, Matrix& right) {
  for (Index j = 0; j < right.cols(); ++j) {
    if (right.col(j).dot(motions.right().col(j).head(right.rows())) >= 0) continue;
    left.col(j) = withoutNoise(-left.col(j), 0);
    right.col(j) = withoutNoise(-right.col(j), 0);
  }
}

Figure valuesFigure(const Numbers& values) {
  return {.id = "singular-values",
          .title = "The singular values",
          .description = "The stretch along each singular vector. The rank counts those above 0.",
          .x = {.label = "index j", .integer = true},
          .y = {.label = "σ"},
          .layers = {{"", Bars{countTo(std::ssize(values)), values}}}};
}

}  // namespace

Scene svdScene(const Problem& problem, const Settings& settings) {
  auto scene = sceneAbout(problem);
  const auto svd = problem.map.svd();
  const Index rank = problem.map.rank();
  Numbers values = entriesOf(svd.values);
  values.resize(std::min(problem.rows(), problem.cols()));
  Names written;
  for (const double value : values) written.push_back(formatNumber(value, 4));
  for (int j = 1; j <= std::min<Index>(std::ssize(values), 3); ++j) {
    scene.measure("singular_value_" + std::to_string(j), "Stretch σ" + subscript(j), values[j - 1],
                  "A singular value: half an axis of the image of the unit circle or sphere.");
  }
  measureCondition(problem, svd.values, scene);
  for (Index j = 1; j < rank; ++j) {
    if (values[j] < values[j - 1] * (1 - 1e-12)) continue;
    scene.note("equal-singular-values",
               "Equal singular values leave their vectors open. Those shown are one choice.");
    break;
  }

  scene.tables.push_back({"singular_values",
                          "Singular values",
                          {{"name", "Singular value", subscripted("σ", std::ssize(values))},
                           {"value", "Value", values}}});
  NamedMatrix left{"left_vectors", "Left vectors U", svd.left, {}, subscripted("u", rank)};
  NamedMatrix right{"right_vectors", "Right vectors V", svd.right, problem.columnNames,
                    subscripted("v", rank)};
  if (problem.isDrawable()) {
    const TurnStretchTurn motions((LinearMap(paddedSquare(problem.a()))));
    describeMotions(problem, motions, formatList(written), scene);
    drawMotions(problem, motions, values[0], settings.number("stage"), scene);
    followMotions(motions, left.values, right.values);
    scene.list(left);
    scene.list(right);
  } else {
    scene.report.sentence =
        "A stretches perpendicular directions by " + formatList(written, 4) + ".";
    scene.figures.push_back(valuesFigure(values));
    scene.show(left, "The directions into which A stretches.");
    scene.show(right, "The directions that A stretches.");
  }
  scene.report.hints.push_back(
      {.key = "stage", .marks = {{1, "Vᵀ"}, {2, "Σ"}, {3, "U"}}, .idle = !problem.isDrawable()});
  return scene;
}

}  // namespace converge::matrices
