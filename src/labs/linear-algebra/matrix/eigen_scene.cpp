#include <algorithm>
#include <cmath>
#include <utility>

#include "lab/wording.h"
#include "labs/linear-algebra/matrix/sketch.h"
#include "labs/shared/matrix_input.h"
#include "labs/shared/vector_marks.h"
#include "numerics/linear_algebra/checked_modes.h"

namespace converge::matrices {
namespace {

using Modes = std::vector<Eigensystem::Mode>;

constexpr int kNeedles = 36;

double sineOfTurn(const Vector& x, const Vector& image) {
  return (x[0] * image[1] - x[1] * image[0]) / lengthOf(x) / lengthOf(image);
}

std::string formatComplex(std::complex<double> value) {
  if (value.imag() == 0 || std::isnan(value.imag())) return formatNumber(value.real(), 4);
  return formatNumber(value.real(), 4) + (value.imag() < 0 ? " − " : " + ") +
         formatNumber(std::abs(value.imag()), 4) + "i";
}

void drawDirections(const Problem& problem, const Modes& modes, const Vector& x, Scene& scene) {
  const Matrix& a = problem.a();
  const Index n = a.rows();
  const Vector image = problem.map.times(x);
  const Vector origin = Vector::Zero(n);
  Vector bounds(n);
  for (Index i = 0; i < n; ++i) bounds[i] = lengthOf(a.row(i).transpose());
  Sketch sketch({.id = "directions",
                 .title = "Directions that A does not turn",
                 .description = "Unit vectors and where A takes them. Along a dashed line, Ax is a "
                                "multiple of x."},
                "x", together({bounds, x, image}));
  if (n == 2) {
    Matrix circle(2, kNeedles);
    for (int i = 0; i < kNeedles; ++i) circle.col(i) = directionAt(360.0 * i / kNeedles);
    sketch.add("", segmentsBetween(circle, a.lazyProduct(circle)),
               {.ink = Ink::Violet, .width = 1, .opacity = 0.4});
    sketch.add("unit circle", imageOfSphere(origin, Matrix::Identity(2, 2)),
               {.ink = Ink::Muted, .width = 1.5});
  }
  if (n > 1) {
    sketch.add(n == 2 ? "its image" : "image of the unit sphere", imageOfSphere(origin, a),
               {.ink = Ink::Violet, .width = n == 2 ? 1.5F : 1, .opacity = n == 2 ? 1 : 0.4F});
  }
  for (int j = 0; const auto& mode : modes) {
    const Ink ink = seriesInk(j++);
    if (mode.vector.size() == 0) continue;
    sketch.flat("λ" + subscript(j) + " = " + formatComplex(mode.value), mode.vector,
                {.ink = ink, .width = 1.75, .theory = true});
  }
  sketch.arrow(image, "Ax", {.ink = Ink::Red, .width = 2.5});
  sketch.movable({.key = "x", .values = x, .label = "x"});
  std::move(sketch).addTo(scene);
}

Figure turnFigure(const Problem& problem, const Modes& modes, const Vector& x) {
  Figure figure{.id = "turn",
                .title = "How far each direction is turned",
                .description = "The sine of the angle from x to Ax. It is 0 at an eigenvector.",
                .x = {"direction of x (°)", Interval{-3, 183}},
                .y = {"sine of the turn", Interval{-1.1, 1.1}}};
  Line curve;
  for (int degrees = 0; degrees <= 180; ++degrees) {
    const Vector direction = directionAt(degrees);
    curve.x.push_back(degrees);
    curve.y.push_back(sineOfTurn(direction, problem.a().lazyProduct(direction)));
  }
  figure.layers.push_back({"", Rule{0}, {.ink = Ink::Muted, .width = 1}});
  for (int j = 0; const auto& mode : modes) {
    const Ink ink = seriesInk(j++);
    if (mode.vector.size() == 0) continue;
    figure.layers.push_back({"",
                             Rule{degreesOfLine(mode.vector), true, "v" + subscript(j)},
                             {.ink = ink, .width = 1.5, .theory = true}});
  }
  figure.layers.push_back({"", std::move(curve), {.ink = Ink::Violet}});
  const Vector unit = x / lengthOf(x);
  figure.layers.push_back({"your x",
                           Points{.x = {degreesOfLine(x)},
                                  .y = {sineOfTurn(unit, problem.a().lazyProduct(unit))},
                                  .radius = 5},
                           {.ink = Ink::Text}});
  return figure;
}

void showSpectrum(const Modes& modes, Scene& scene) {
  Points places{.radius = 5, .names = subscripted("λ", std::ssize(modes))};
  double largest = 0;
  for (const auto& mode : modes) {
    places.x.push_back(mode.value.real() + 0.0);
    places.y.push_back(mode.value.imag() + 0.0);
    largest = std::fmax(largest, std::abs(mode.value));
  }
  const double reach = roundReach(1.1 * largest);
  scene.tables.push_back({"eigenvalues",
                          "Eigenvalues",
                          {{"name", "Eigenvalue", places.names},
                           {"real", "Real part", places.x},
                           {"imaginary", "Imaginary part", places.y}}});
  scene.figures.push_back(
      {.id = "spectrum",
       .title = "The eigenvalues in the complex plane",
       .description = "Real eigenvalues lie on the horizontal line, and the others in pairs.",
       .equalScales = true,
       .x = {"real part", Interval{-reach, reach}},
       .y = {"imaginary part", Interval{-reach, reach}},
       .layers = {{"", Rule{0}, {.ink = Ink::Muted, .width = 1}},
                  {"", std::move(places), {.ink = Ink::Slate}}}});
}

NamedMatrix realEigenvectors(const Modes& modes) {
  NamedMatrix vectors{"eigenvectors", "Real eigenvectors", Matrix(modes.size(), 0)};
  for (int j = 0; const auto& mode : modes) {
    ++j;
    if (mode.vector.size() == 0) continue;
    vectors.values = together({vectors.values, mode.vector});
    vectors.columnNames.push_back("v" + subscript(j));
  }
  return vectors;
}

void explainModes(const Modes& modes, Scene& scene) {
  const auto any = [&](auto holds) { return std::ranges::any_of(modes, holds); };
  if (any([](const auto& mode) { return std::abs(mode.value.imag()) > 0; })) {
    scene.note("complex-eigenvalues",
               "A pair of complex eigenvalues belongs to a plane in which A turns every vector, "
               "so the pair has no real eigenvector.");
  }
  if (any([](const auto& mode) { return mode.defective; })) {
    scene.note("defective",
               "A repeated eigenvalue has fewer independent eigenvectors than copies, so A cannot "
               "be made diagonal.");
  }
  const auto repeats = [&](const Eigensystem::Mode& mode) {
    return mode.vector.size() > 0 && any([&](const auto& other) {
             return &other != &mode && other.vector.size() > 0 &&
                    std::abs(other.value - mode.value) <= 1e-12 * std::abs(mode.value);
           });
  };
  if (any(repeats)) {
    scene.note("repeated-eigenvalue",
               "Any combination of the eigenvectors of a repeated eigenvalue is an eigenvector "
               "too. Those listed are one choice.");
  }
  if (any([](const auto& mode) { return std::isnan(mode.value.real()); })) {
    scene.note("eigenvalues-withheld",
               "Some eigenvalues are left undefined: they are too small beside the others, or too "
               "sensitive to rounding, to be found to six digits.",
               true);
  }
  if (std::ssize(modes) > Eigensystem::kMostWithVectors) {
    scene.note("eigenvectors-skipped", "Eigenvectors are found for up to " +
                                           formatCount(Eigensystem::kMostWithVectors, "row") +
                                           ". Beyond that, only those of the eigenvalue 0 are.");
  }
}

// The angle between the lines of x and Ax, whichever way they point.
double degreesTurned(const Problem& problem, const Vector& x) {
  if (x.isZero(0)) return NAN;
  const Vector image = problem.map.times(x);
  if (image.isZero(0)) return 0;
  const auto parts = LinearMap(x / lengthOf(x)).split(image / lengthOf(image));
  return degreesOf(lengthOf(parts.outside), lengthOf(parts.inside));
}

}  // namespace

Scene eigenScene(const Problem& problem, const Settings& settings) {
  if (!problem.isSquare()) {
    refuseShape("Only a square matrix has eigenvalues", problem.rows(), problem.cols(),
                problem.notices, "Its singular values are under “Turn, stretch, turn”.");
  }
  auto scene = sceneAbout(problem);
  const auto modes = checkedModes(problem.map);
  const Vector x = vectorX(problem, settings, scene);
  const double turn = degreesTurned(problem, x);

  Names values;
  for (const auto& mode : modes) values.push_back(formatComplex(mode.value));
  scene.report.sentence = (values.size() == 1 ? "The eigenvalue is " : "The eigenvalues are ") +
                          formatList(values, 4) + ". " +
                          (std::isnan(turn) ? "The vector 0 is never an eigenvector."
                           : turn == 0 ? "A keeps x on its own line: it is an eigenvector."
                                       : "A turns x off its line by " + formatNumber(turn) + "°.");
  for (int j = 1; j <= std::min<Index>(problem.rows(), 3); ++j) {
    const auto value = modes[j - 1].value;
    if (value.imag() != 0) continue;
    scene.measure("eigenvalue_" + std::to_string(j), "Eigenvalue λ" + subscript(j), value.real(),
                  "The factor by which A stretches its eigenvector. The largest in size is first.");
  }
  const LinearMap diagonal(problem.a().diagonal().transpose());
  scene.measure("trace", "Trace", diagonal.times(Vector::Ones(problem.rows()))[0],
                "The sum of the diagonal, and of the eigenvalues.");
  measureDeterminant(problem, scene);
  scene.measure("turn", "Turn of x (°)", turn, "The angle between the lines of x and of Ax.");
  explainModes(modes, scene);

  if (problem.isDrawable()) drawDirections(problem, modes, x, scene);
  if (problem.rows() == 2) scene.figures.push_back(turnFigure(problem, modes, x));
  showSpectrum(modes, scene);
  const auto vectors = realEigenvectors(modes);
  if (problem.isDrawable()) {
    scene.list(vectors);
  } else {
    scene.show(vectors, "Each column is an eigenvector of length 1.");
  }
  if (!vectors.columnNames.empty()) {
    scene.report.suggestions.push_back({"align",
                                        "Put x on " + vectors.columnNames.front(),
                                        "Make x an eigenvector.",
                                        "x",
                                        {{"x", entriesOf(vectors.values.col(0))}}});
  }
  return scene;
}

}  // namespace converge::matrices
