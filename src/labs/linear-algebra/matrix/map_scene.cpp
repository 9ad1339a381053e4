#include <cmath>
#include <utility>

#include "lab/wording.h"
#include "labs/linear-algebra/matrix/sketch.h"
#include "labs/shared/matrix_input.h"
#include "labs/shared/vector_marks.h"

namespace converge::matrices {
namespace {

constexpr int kGridLines = 12;

Line imageOfGrid(const Matrix& map) {
  Matrix from(2, 2 * (2 * kGridLines + 1));
  Matrix to = from;
  for (Index j = 0; j < from.cols(); ++j) {
    const Index along = j % 2;
    const Index line = j / 2 - kGridLines;
    from(1 - along, j) = to(1 - along, j) = static_cast<double>(line);
    from(along, j) = -kGridLines;
    to(along, j) = kGridLines;
  }
  return segmentsBetween(map.lazyProduct(from), map.lazyProduct(to));
}

const char* nameOfCell(Index dimension) {
  return dimension == 1 ? "unit interval" : dimension == 2 ? "unit square" : "unit cube";
}

void drawAfter(const Problem& problem, const Vector& image, Scene& scene) {
  const Matrix& a = problem.a();
  Sketch after({.id = "after",
                .title = "After: y = Ax",
                .description = "Where A takes the unit square or cube, and the vector x. The "
                               "columns of A are where the unit vectors land."},
               "y", together({a.lazyProduct(cornersOfCube(a.cols())), image}));
  if (a.cols() == 2 && a.rows() < 3) {
    after.add("", imageOfGrid(a), {.ink = Ink::Sky, .width = 1, .opacity = 0.5});
  }
  after.cell(a, std::string("image of the ") + nameOfCell(a.cols()), Ink::Violet);
  after.arrow(image, "Ax", {.ink = Ink::Text, .width = 2.5});
  for (Index j = 0; j < a.cols(); ++j) after.movable(columnOf(problem, j));
  std::move(after).addTo(scene);
}

void drawBefore(const Vector& x, Scene& scene) {
  const Matrix identity = Matrix::Identity(x.size(), x.size());
  Sketch before({.id = "before",
                 .title = "Before",
                 .description = "The unit square or cube, the unit vectors and the vector x, "
                                "before A acts on them."},
                "x", together({1.2 * identity, x}));
  before.cell(identity, nameOfCell(x.size()), Ink::Violet);
  for (Index j = 0; j < x.size(); ++j) {
    before.arrow(identity.col(j), "e" + subscript(j + 1), {.ink = seriesInk(j), .width = 2.5});
  }
  before.movable({.key = x.size() < 3 ? "x" : "", .values = x, .label = "x"});
  std::move(before).addTo(scene);
}

std::string sentenceOnMap(const Problem& problem) {
  const Index rank = problem.map.rank();
  const auto image = shapeOfDimension(rank);
  if (!problem.isSquare()) {
    return "This " + formatShape(problem.rows(), problem.cols()) + " matrix takes " +
           shapeOfDimension(problem.cols()) + " onto " + image +
           ". Only a square matrix has a determinant or an inverse.";
  }
  if (!problem.isInvertible()) {
    return "A flattens " + shapeOfDimension(problem.cols()) + " into " + image +
           ", so its determinant is 0 and it has no inverse.";
  }
  const double determinant = problem.map.elimination().determinant();
  if (std::isnan(determinant)) return "A flattens nothing, so it has an inverse.";
  const std::string content = rank == 1 ? "length" : rank == 2 ? "area" : "volume";
  return "A multiplies every " + content + " by " + formatNumber(std::abs(determinant), 4) +
         (determinant < 0 ? " and mirrors it, so the determinant is negative" : "") +
         ". Its inverse undoes that.";
}

}  // namespace

Scene mapScene(const Problem& problem, const Settings& settings) {
  auto scene = sceneAbout(problem);
  scene.report.sentence = sentenceOnMap(problem);
  if (problem.isSquare()) measureDeterminant(problem, scene);
  measureCondition(problem, problem.map.svd().values, scene);

  const Vector x = vectorX(problem, settings, scene);
  const Vector image = problem.map.times(x);
  scene.measure("stretch", "Stretch |Ax|/|x|", lengthOf(image) / lengthOf(x),
                "How much longer A makes the vector x.");
  if (problem.isDrawable()) {
    drawAfter(problem, image, scene);
    drawBefore(x, scene);
  } else {
    scene.figures.push_back(
        NamedMatrix{"matrix", "The matrix A", problem.a(), {}, problem.columnNames}.figure(
            "A has too many rows or columns to draw what it does, so these are its entries."));
    scene.figures.push_back(entriesFigure(
        {.id = "image", .title = "The product Ax", .description = "The entries of the vector Ax."},
        image, {""}));
  }

  const Matrix inverse = problem.map.pseudoInverse();
  if (problem.isInvertible()) {
    scene.show({"inverse", "The inverse A⁻¹", inverse}, "The matrix that takes Ax back to x.");
  } else {
    scene.show({"pseudo_inverse", "No inverse: the pseudo-inverse A⁺", inverse},
               "The matrix that takes Ax back to the part of x that A does not lose.");
  }
  if (problem.typed && problem.isInvertible() && inverse.allFinite()) {
    scene.report.suggestions.push_back({"invert",
                                        "Invert",
                                        "Put A⁻¹ in place of A.",
                                        "matrix",
                                        {{"matrix", textOfMatrix(inverse)}}});
  }
  scene.list({"image", "The product Ax", image, {}, {"Ax"}});
  return scene;
}

}  // namespace converge::matrices
