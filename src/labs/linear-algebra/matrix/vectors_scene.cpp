#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "lab/input_error.h"
#include "lab/wording.h"
#include "labs/linear-algebra/matrix/sketch.h"
#include "labs/shared/vector_marks.h"

namespace converge::matrices {
namespace {

constexpr int kArcSides = 32;

struct Angle {
  // Of v, along u and perpendicular to it.
  LinearMap::Split parts;
  double dot = 0;
  double degrees = NAN;
};

Angle angleBetween(const Vector& u, const Vector& v) {
  Angle angle{LinearMap(u).split(v), LinearMap(u.transpose()).times(v)[0]};
  if (u.isZero(0)) return angle;
  angle.degrees = degreesOf(lengthOf(angle.parts.outside), angle.dot / lengthOf(u));
  return angle;
}

Line arcOf(const Vector& u, const Angle& angle, double radius) {
  const double across = lengthOf(angle.parts.outside);
  if (across == 0 || std::isnan(angle.degrees)) return {};
  Matrix places(u.size(), kArcSides + 1);
  for (int i = 0; i <= kArcSides; ++i) {
    const double turn = angle.degrees / 180 * std::numbers::pi * i / kArcSides;
    places.col(i) =
        std::cos(turn) / lengthOf(u) * u + std::sin(turn) / across * angle.parts.outside;
  }
  return pathThrough(radius * places);
}

void drawPair(const Vector& u, const Vector& v, const Angle& angle, Scene& scene) {
  const Vector sum = u + v;
  Sketch sketch({.id = "vectors",
                 .title = "Two vectors",
                 .description = "The vectors u and v, their sum, the angle between them, and the "
                                "projection of v onto the line of u."},
                "x", together({u, v, 0.9 * sum}));
  if (!u.isZero(0))
    sketch.flat("", u / lengthOf(u), {.ink = Ink::Blue, .width = 1, .opacity = 0.5});
  sketch.add("", pathThrough(together({u, sum, v})), {.ink = Ink::Muted, .width = 1});
  sketch.arrow(sum, "u + v", {.ink = Ink::Muted, .width = 1.5});
  sketch.add("projection of v", segmentsBetween(Vector::Zero(u.size()), angle.parts.inside),
             {.ink = Ink::Green, .width = 9, .opacity = 0.45});
  sketch.add("", segmentsBetween(angle.parts.inside, v), {.ink = Ink::Green, .width = 1.5});
  sketch.add("angle θ", arcOf(u, angle, sketch.reach() / 7), {.ink = Ink::Text, .width = 1.5});
  sketch.movable({.key = "vector_u", .values = u, .label = "u", .ink = Ink::Blue});
  sketch.movable({.key = "vector_v", .values = v, .label = "v", .ink = Ink::Orange});
  std::move(sketch).addTo(scene);
}

Figure cosineFigure(const Angle& angle, double lengths) {
  Line cosine;
  for (int degrees = 0; degrees <= 180; degrees += 3) {
    cosine.x.push_back(degrees);
    cosine.y.push_back(lengths * std::cos(degrees * std::numbers::pi / 180));
  }
  return {.id = "cosine",
          .title = "The dot product and the angle",
          .description = "The sum of the products of the entries lies on the curve |u||v| cos θ.",
          .x = {"angle θ (°)", Interval{0, 180}},
          .y = {.label = "u·v"},
          .layers = {
              {"", Rule{0}, {.ink = Ink::Muted, .width = 1}},
              {"|u||v| cos θ", std::move(cosine), {.ink = Ink::Text, .width = 1.5, .theory = true}},
              {"u₁v₁ + u₂v₂ + …",
               Points{.x = {angle.degrees}, .y = {angle.dot}, .radius = 6},
               {.ink = Ink::Green}}}};
}

void compare(const Vector& u, const Vector& v, Scene& scene) {
  const auto angle = angleBetween(u, v);
  const double lengths = lengthOf(u) * lengthOf(v);
  scene.measure("dot", "Dot product u·v", angle.dot, "u₁v₁ + u₂v₂ + …, the trace of u ⊗ v.");
  scene.measure("angle", "Angle θ (°)", angle.degrees, "Between u and v, from 0° to 180°.");
  scene.measure("cosine", "cos θ", std::clamp(angle.dot / lengths, -1.0, 1.0), "u·v over |u||v|.");
  scene.measure("area", "Area |u||v| sin θ", lengthOf(u) * lengthOf(angle.parts.outside),
                "Of the parallelogram that u and v span.");
  const auto dot = formatNumber(angle.dot, 4);
  scene.report.sentence =
      std::isnan(angle.degrees) ? "The vector 0 has no direction, so there is no angle."
      : angle.dot == 0          ? "u·v = 0, so the vectors are perpendicular."
      : angle.parts.outside.isZero(0)
          ? "The vectors lie on one line, so u·v = " + dot + " is as large in size as it can be."
          : "u·v = " + dot + ", and the angle is " + formatNumber(angle.degrees, 4) + "°.";

  if (u.size() <= 3) {
    drawPair(u, v, angle, scene);
  } else {
    scene.figures.push_back(entriesFigure(
        {.id = "vectors", .title = "Two vectors", .description = "The entries of u and of v."},
        together({u, v}), {"u", "v"}));
  }
  scene.figures.push_back(cosineFigure(angle, lengths));
  scene.list({"vectors",
              "The vectors",
              together({u, v, u + v, angle.parts.inside, angle.parts.outside}),
              {},
              {"u", "v", "u + v", "v along u", "v across u"}});
}

}  // namespace

Scene vectorsScene(const Settings& settings) {
  const Vector u = typedVector(settings, "vector_u");
  const Vector v = typedVector(settings, "vector_v");
  if (u.size() == 0 || v.size() == 0) throw InputError("Give both u and v at least one entry.");
  Scene scene;
  if (u.size() == v.size()) {
    compare(u, v, scene);
  } else {
    scene.report.sentence = "u has " + formatCount(u.size(), "number") + " and v has " +
                            formatCount(v.size()) +
                            ", so they have a tensor product, but no dot product and no angle.";
  }
  scene.measure("length_u", "Length |u|", lengthOf(u), "The square root of u·u.");
  scene.measure("length_v", "Length |v|", lengthOf(v), "The square root of v·v.");
  const Matrix tensor = withoutNoise(u.lazyProduct(v.transpose()), 0);
  scene.show({"tensor_product", "The tensor product uvᵀ", tensor, subscripted("u", u.size()),
              subscripted("v", v.size())},
             "Each entry of u times each entry of v. All its columns are multiples of u.");
  if (std::max(u.size(), v.size()) <= kMostTyped) {
    scene.report.suggestions.push_back(
        {"use-tensor",
         "Use uvᵀ as the matrix",
         "See what the tensor product does as a map.",
         "vector_v",
         {{"view", "map"}, {"dataset", "typed"}, {"matrix", textOfMatrix(tensor)}}});
  }
  return scene;
}

}  // namespace converge::matrices
