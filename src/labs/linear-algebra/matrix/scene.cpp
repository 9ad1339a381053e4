#include "labs/linear-algebra/matrix/scene.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/shared/vector_marks.h"

namespace converge::matrices {
namespace {

Vector repeated(std::array<double, 3> pattern, Index size) {
  Vector vector(size);
  for (Index i = 0; i < size; ++i) vector[i] = pattern[i % 3];
  return vector;
}

}  // namespace

Values Grip::changeFor(double x, double y) const {
  Matrix values = moved.values;
  values(0, moved.column) = snapped(x, reach);
  if (upwards < values.rows()) values(upwards, moved.column) = snapped(y, reach);
  if (moved.key == "matrix") return {{moved.key, textOfMatrix(values)}};
  return {{moved.key, entriesOf(values.col(0))}};
}

void Scene::measure(std::string key, std::string label, double value, std::string help) {
  // Adding 0 turns −0 into 0.
  report.metrics.push_back({std::move(key), std::move(label),
                            std::isfinite(value) ? value + 0.0 : NAN, std::move(help)});
}

void Scene::note(std::string code, std::string message, bool warning) {
  report.notices.push_back({std::move(code), std::move(message), warning});
}

void Scene::list(const NamedMatrix& matrix) {
  if (matrix.values.size() > 0) tables.push_back(matrix.table());
}

void Scene::show(const NamedMatrix& matrix, std::string description) {
  if (matrix.values.size() > 0) figures.push_back(matrix.figure(std::move(description)));
  list(matrix);
}

Scene sceneAbout(const Problem& problem) {
  Scene scene{.report = {.notices = problem.notices}};
  scene.measure("rank", "Rank r", problem.map.rank(),
                "The number of independent columns, which is also that of independent rows.");
  if (problem.typed) {
    scene.report.suggestions.push_back({"transpose",
                                        "Transpose",
                                        "Make the rows the columns.",
                                        "matrix",
                                        {{"matrix", textOfMatrix(problem.a().transpose())}}});
    if (!problem.isSquare()) scene.report.suggestions.back().changes["b"] = Numbers{};
  } else {
    scene.report.hints.push_back({"columns", problem.columnNames});
    if (!problem.loadedBName.empty()) {
      scene.report.hints.push_back({"b_column", problem.loadedBName});
    }
  }
  return scene;
}

// It only illustrates, so one that no longer fits the matrix does not stop the lab.
Vector vectorX(const Problem& problem, const Settings& settings, Scene& scene) {
  Vector x = typedVector(settings, "x");
  if (x.size() == problem.cols()) return x;
  const bool given = x.size() > 0;
  x = repeated({-1, 1, 0.5}, problem.cols());
  scene.report.hints.push_back({"x", entriesOf(x)});
  if (given) {
    scene.note("x-replaced",
               "x needs an entry for each column of A, " + formatCount(x.size()) + " in all, so " +
                   formatVector(x) + " is used in its place.",
               true);
  }
  return x;
}

Vector vectorB(const Problem& problem, const Settings& settings, Scene& scene) {
  if (problem.loadedB.size() > 0) {
    scene.report.hints.push_back({.key = "b", .chosen = entriesOf(problem.loadedB), .idle = true});
    return problem.loadedB;
  }
  Vector b = typedVector(settings, "b");
  if (b.size() == problem.rows()) return b;
  if (b.size() > 0) {
    throw InputError("A has " + formatCount(problem.rows(), "row") + ", but b has " +
                     formatCount(b.size(), "number") +
                     ". Give b a number for each row, or leave it empty.");
  }
  b = repeated({1, 2, 2}, problem.rows());
  scene.report.hints.push_back({"b", entriesOf(b)});
  scene.note("b-chosen", "No b was given, so the lab took " + formatVector(b) + ".");
  return b;
}

Movable columnOf(const Problem& problem, Index j) {
  // A column of a file stays where it is.
  return {problem.typed ? "matrix" : "", problem.a(), j, "a" + subscript(j + 1), seriesInk(j)};
}

void measureDeterminant(const Problem& problem, Scene& scene) {
  const auto& elimination = problem.map.elimination();
  scene.measure("determinant", "Determinant", elimination.determinant(),
                "The factor by which A scales areas or volumes. It is negative if A mirrors.");
  if (!std::isnan(elimination.determinant())) return;
  scene.measure("log10_determinant", "log₁₀ |det A|", elimination.log10OfDeterminant(),
                "The size of the determinant, as a power of ten.");
  scene.note("determinant-out-of-range",
             "The determinant is not 0, but lies beyond the range of the computer's numbers, so "
             "its logarithm is given.");
}

double measureCondition(const Problem& problem, const Vector& singularValues, Scene& scene) {
  const Index full = std::min(problem.rows(), problem.cols());
  const double condition =
      singularValues.size() == full ? singularValues[0] / singularValues[full - 1] : NAN;
  scene.measure("condition_number", "Condition number κ", condition,
                "The greatest stretch over the least. It is undefined where the least is 0.");
  return condition;
}

std::string shapeOfDimension(Index dimension) {
  constexpr std::array kShapes = {"a point", "a line", "a plane"};
  return dimension < 3 ? kShapes[dimension] : "a space of " + formatCount(dimension, "dimension");
}

double lengthOf(const Vector& vector) { return least_squares::length(widened(vector)); }

double degreesOf(double across, double along) {
  return across == 0 && along == 0 ? NAN : std::atan2(across, along) / std::numbers::pi * 180;
}

}  // namespace converge::matrices
