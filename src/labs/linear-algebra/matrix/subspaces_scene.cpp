#include <utility>

#include "lab/wording.h"
#include "labs/linear-algebra/matrix/sketch.h"
#include "labs/shared/vector_marks.h"

namespace converge::matrices {
namespace {

// A subspace and its orthogonal complement.
struct Pair {
  NamedMatrix kept, lost;
};

NamedMatrix basisNamed(const char* key, const char* title, const char* letter, Matrix basis) {
  auto names = subscripted(letter, basis.cols());
  return {key, title, std::move(basis), {}, std::move(names)};
}

Figure basesFigure(const char* id, const char* title, const Pair& pair) {
  Names names = pair.kept.columnNames;
  names.insert(names.end(), pair.lost.columnNames.begin(), pair.lost.columnNames.end());
  return NamedMatrix{id, title, together({pair.kept.values, pair.lost.values}), {}, names}.figure(
      "The columns are orthonormal, and together a basis of the whole space.");
}

void drawInputs(const Pair& inputs, const Vector& x, const LinearMap::Split& parts, Scene& scene) {
  Sketch sketch({.id = "inputs",
                 .title = "Where x lives",
                 .description = "The row space and the null space are perpendicular. A acts only "
                                "on the part of x in the row space."},
                "x", together({1.3 * x, parts.inside, parts.outside}));
  sketch.flat("row space", inputs.kept.values, {.ink = Ink::Blue});
  sketch.flat("null space", inputs.lost.values, {.ink = Ink::Orange});
  sketch.add("", pathThrough(together({parts.inside, x, parts.outside})),
             {.ink = Ink::Muted, .width = 1});
  if (!parts.outside.isZero(0) && !parts.inside.isZero(0)) {
    sketch.arrow(parts.inside, "kept", {.ink = Ink::Blue, .width = 3});
    sketch.arrow(parts.outside, "lost", {.ink = Ink::Orange, .width = 3});
  }
  sketch.movable({.key = x.size() < 3 ? "x" : "", .values = x, .label = "x"});
  std::move(sketch).addTo(scene);
}

void drawOutputs(const Problem& problem, const Pair& outputs, const Vector& image, Scene& scene) {
  Sketch sketch({.id = "outputs",
                 .title = "Where Ax lives",
                 .description = "Every Ax lies in the column space. The left null space is "
                                "perpendicular to it."},
                "y", together({problem.a(), image}));
  sketch.flat("column space", outputs.kept.values, {.ink = Ink::Green});
  sketch.flat("left null space", outputs.lost.values, {.ink = Ink::Pink});
  sketch.arrow(image, "Ax", {.ink = Ink::Text, .width = 2.5});
  for (Index j = 0; j < problem.cols() && problem.cols() <= 6; ++j) {
    auto column = columnOf(problem, j);
    column.ink = Ink::Green;
    if (problem.rows() == 3) column.key.clear();
    sketch.movable(column);
  }
  std::move(sketch).addTo(scene);
}

Figure dimensionsFigure(const Problem& problem) {
  const auto rank = static_cast<double>(problem.map.rank());
  Figure figure{.id = "dimensions",
                .title = "The dimensions",
                .description =
                    "The row space and the column space have the same dimension, the "
                    "rank. Each null space has what is left.",
                .x = {.label = "dimension", .integer = true},
                .y = {.label = "subspace", .categories = {"row", "null", "column", "left null"}}};
  for (int i = 0; const double size : {rank, problem.cols() - rank, rank, problem.rows() - rank}) {
    figure.layers.push_back({"", Bars{{1.0 * i}, {size}, 0.7, true}, {.ink = seriesInk(i)}});
    ++i;
  }
  return figure;
}

}  // namespace

Scene subspacesScene(const Problem& problem, const Settings& settings) {
  auto scene = sceneAbout(problem);
  const auto& map = problem.map;
  const Pair inputs{basisNamed("row_space", "Basis of the row space", "r", map.rowSpace()),
                    basisNamed("null_space", "Basis of the null space", "n", map.nullSpace())};
  const Pair outputs{
      basisNamed("column_space", "Basis of the column space", "c", map.columnSpace()),
      basisNamed("left_null_space", "Basis of the left null space", "l", map.leftNullSpace())};
  const Index nullity = problem.cols() - map.rank();
  scene.measure("nullity", "Null space: n − r", nullity,
                "The dimension of the solutions of Ax = 0.");
  scene.measure("left_nullity", "Left null space: m − r", problem.rows() - map.rank(),
                "The dimension of the solutions of Aᵀy = 0.");
  scene.report.sentence = "The rank is " + formatCount(map.rank()) + ": the products Ax fill " +
                          shapeOfDimension(map.rank()) + ", and A sends " +
                          (nullity == 0 ? "only 0" : shapeOfDimension(nullity)) + " to 0.";

  const Vector x = vectorX(problem, settings, scene);
  const auto parts = checkedMap(problem.a().transpose()).split(x);
  if (problem.cols() <= 3) {
    drawInputs(inputs, x, parts, scene);
  } else {
    scene.figures.push_back(basesFigure("inputs", "Row space (r) and null space (n)", inputs));
  }
  if (problem.rows() <= 3) {
    drawOutputs(problem, outputs, map.times(x), scene);
  } else {
    scene.figures.push_back(
        basesFigure("outputs", "Column space (c) and left null space (l)", outputs));
  }
  scene.figures.push_back(dimensionsFigure(problem));
  for (const auto* basis : {&inputs.kept, &inputs.lost, &outputs.kept, &outputs.lost}) {
    scene.list(*basis);
  }
  scene.list({"parts",
              "The two parts of x",
              together({x, parts.inside, parts.outside}),
              problem.columnNames,
              {"x", "In the row space", "In the null space"}});
  return scene;
}

}  // namespace converge::matrices
