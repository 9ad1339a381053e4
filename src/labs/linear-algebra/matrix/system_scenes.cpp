#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/linear-algebra/matrix/sketch.h"
#include "labs/shared/vector_marks.h"

// The two views of a vector b beside the columns of A: its projection, and Ax = b.

namespace converge::matrices {
namespace {

constexpr Index kMostEquationsDrawn = 12;
constexpr Index kMostColumnsDrawn = 6;

struct Target {
  Vector b;
  LinearMap::Split parts;
  // What the point of the column space that is nearest to b is called.
  std::string nearest;

  Matrix all() const { return together({b, parts.inside, parts.outside}); }
  Names names() const { return {"b", nearest, "b − " + nearest}; }
};

Target targetOf(const Problem& problem, const Settings& settings, const char* nearest,
                Scene& scene) {
  const Vector b = vectorB(problem, settings, scene);
  return {b, problem.map.split(b), nearest};
}

void drawTarget(const Problem& problem, const Target& target, Scene& scene) {
  const auto& [b, parts, nearest] = target;
  Figure frame{.id = "columns",
               .title = "b and the column space",
               .description =
                   "The nearest point to b in the column space is where a "
                   "perpendicular from b meets it."};
  if (problem.rows() > 3) {
    scene.figures.push_back(entriesFigure(std::move(frame), target.all(), target.names()));
    return;
  }
  const bool canMove = problem.rows() < 3 || scene.figures.empty();
  Sketch sketch(std::move(frame), "y", together({problem.a(), b, parts.inside}));
  sketch.flat("column space", problem.map.columnSpace(), {.ink = Ink::Green});
  for (Index j = 0; j < problem.cols() && problem.cols() <= kMostColumnsDrawn; ++j) {
    auto column = columnOf(problem, j);
    column.ink = Ink::Green;
    if (!canMove) column.key.clear();
    sketch.movable(column);
  }
  if (!parts.outside.isZero(0)) {
    sketch.add("b − " + nearest, segmentsBetween(parts.inside, b), {.ink = Ink::Red, .width = 2.5});
    sketch.arrow(parts.inside, nearest, {.ink = Ink::Blue, .width = 3});
  }
  const bool isTyped = problem.loadedB.size() == 0;
  sketch.movable({.key = isTyped && canMove ? "b" : "", .values = b, .label = "b"});
  std::move(sketch).addTo(scene);
}

// Equation i holds on the line or plane through its foot, perpendicular to row i.
Matrix feetOfEquations(const Matrix& a, const Vector& b) {
  Matrix feet = Matrix::Zero(a.cols(), std::min(a.rows(), kMostEquationsDrawn));
  for (Index i = 0; i < feet.cols(); ++i) {
    const double length = lengthOf(a.row(i).transpose());
    if (length > 0) feet.col(i) = a.row(i).transpose() / length * (b[i] / length);
  }
  return feet;
}

void drawUnknowns(const Problem& problem, const Target& target, const Vector& x, Scene& scene) {
  const Matrix& a = problem.a();
  Figure frame{.id = "unknowns",
               .title = a.cols() == 2 ? "Each equation is a line" : "The unknowns",
               .description =
                   "x⁺ = A⁺b among the unknowns. Where other x do as well, they are "
                   "dashed, and x⁺ is the nearest of them to 0."};
  if (a.cols() > 3) {
    frame.description = "The entries of x⁺ = A⁺b.";
    scene.figures.push_back(entriesFigure(std::move(frame), x, {"x⁺"}));
    return;
  }
  const Matrix feet = feetOfEquations(a, target.b);
  Sketch sketch(std::move(frame), "x",
                a.cols() == 2 ? together({1.5 * x, feet}) : together({1.8 * x}));
  const Matrix free = problem.map.nullSpace();
  // The planes of many equations would hide everything else.
  const bool showsEquations = a.cols() == 2 || (a.cols() == 3 && a.rows() <= 3);
  for (Index i = 0; showsEquations && i < feet.cols(); ++i) {
    if (a.row(i).isZero(0)) continue;
    // A plane is drawn about its point nearest to x⁺, where the planes meet.
    const Matrix along = LinearMap(a.row(i)).nullSpace();
    const Vector middle = feet.col(i) + along.lazyProduct(along.transpose().lazyProduct(x));
    sketch.flat("equation " + formatCount(i + 1), (a.cols() == 3 ? 0.5 : 1) * along,
                {.ink = seriesInk(i)}, middle);
  }
  if (free.cols() > 0) {
    if (!showsEquations) sketch.flat("row space", problem.map.rowSpace(), {.ink = Ink::Blue});
    sketch.flat(target.parts.outside.isZero(0) ? "all solutions" : "all best fits", free,
                {.ink = Ink::Text, .width = 2.5, .theory = true}, x);
    sketch.arrow(x, "", {.ink = Ink::Red});
  }
  sketch.add("x⁺ = A⁺b", dotsAt(x, 6), {.ink = Ink::Red});
  std::move(sketch).addTo(scene);
}

void judgeSystem(const Problem& problem, const Target& target, const Vector& x, Scene& scene) {
  const Index free = problem.cols() - problem.map.rank();
  const auto solution = formatVector(x);
  if (!target.parts.outside.isZero(0)) {
    scene.report.sentence = "There is no solution. x⁺ = " + solution +
                            " comes nearest, and misses b by " +
                            formatNumber(lengthOf(target.parts.outside), 4) + ".";
    scene.note("no-solution",
               std::string("b lies outside the column space. x⁺ is the least-squares fit") +
                   (free > 0 ? ", and the shortest of the many that fit as well." : "."));
  } else if (free > 0) {
    scene.report.sentence = "There are many solutions: they fill " + shapeOfDimension(free) +
                            ". The shortest is x⁺ = " + solution + ".";
    scene.note("many-solutions",
               "Adding any vector of the null space to x⁺ gives another solution.");
  } else {
    scene.report.sentence = "There is exactly one solution, x = " + solution + ".";
  }
}

}  // namespace

Scene projectionScene(const Problem& problem, const Settings& settings) {
  auto scene = sceneAbout(problem);
  const auto target = targetOf(problem, settings, "Pb", scene);
  const double along = lengthOf(target.parts.inside);
  const double across = lengthOf(target.parts.outside);
  scene.measure("length", "Length |b|", lengthOf(target.b), "The length of b.");
  scene.measure("projected_length", "Projection |Pb|", along,
                "The length of the part of b in the column space.");
  scene.measure(
      "distance", "Distance |b − Pb|", across,
      "The distance from b to the column space. By Pythagoras, |b|² = |Pb|² + |b − Pb|².");
  scene.measure("angle", "Angle (°)", degreesOf(across, along), "Between b and the column space.");
  scene.report.sentence =
      "The columns span " + shapeOfDimension(problem.map.rank()) +
      (across == 0 ? ", and b lies in it, so Pb = b."
                   : ". Its nearest point to b is Pb = " + formatVector(target.parts.inside) + ".");

  drawTarget(problem, target, scene);
  scene.list({"parts", "The two parts of b", target.all(), {}, target.names()});
  scene.show({"projector", "The projection P = AA⁺", problem.map.projector()},
             "It is symmetric, applying it twice changes nothing, and its trace is the rank.");
  scene.list({"complement", "The complement I − P", problem.map.complementProjector()});
  return scene;
}

Scene solveScene(const Problem& problem, const Settings& settings) {
  auto scene = sceneAbout(problem);
  const auto target = targetOf(problem, settings, "Ax⁺", scene);
  const Vector x = problem.map.shortestSolution(target.b);
  if (!x.allFinite()) {
    throw InputError("The solution lies beyond the range of the computer's numbers. Rescale b.");
  }
  const double residual = lengthOf(target.parts.outside);
  scene.measure("augmented_rank", "Rank with b", problem.map.rank() + (residual > 0 ? 1 : 0),
                "The rank of A with b as a further column. If it is r, there is a solution.");
  scene.measure("nullity", "Free unknowns n − r", problem.cols() - problem.map.rank(),
                "The dimension of the null space.");
  scene.measure("residual", "Residual |Ax⁺ − b|", residual, "No x comes nearer to b than this.");
  scene.measure("solution_length", "Length |x⁺|", lengthOf(x),
                "No x that does as well is shorter.");
  const double condition = measureCondition(problem, problem.map.svd().values, scene);
  judgeSystem(problem, target, x, scene);
  if (condition > 50) {
    scene.note("ill-conditioned", "A relative error in b can come out " +
                                      formatNumber(condition, 2) + " times as large in x" +
                                      (residual > 0 ? ", or more." : "."));
  }

  drawUnknowns(problem, target, x, scene);
  drawTarget(problem, target, scene);
  scene.list({"solution", "The solution x⁺", x, problem.columnNames, {"x⁺"}});
  scene.list({"parts", "The fit to b", target.all(), {}, target.names()});
  scene.show(
      {"pseudo_inverse", problem.isInvertible() ? "A⁺, which is A⁻¹" : "The pseudo-inverse A⁺",
       problem.map.pseudoInverse(), problem.columnNames},
      "The matrix that takes b to x⁺.");
  scene.list(
      {"null_space", "Basis of the null space", problem.map.nullSpace(), problem.columnNames});
  return scene;
}

}  // namespace converge::matrices
