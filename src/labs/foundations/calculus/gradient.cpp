#include <algorithm>
#include <numbers>

#include "lab/wording.h"
#include "labs/foundations/calculus/contour_map.h"
#include "labs/foundations/calculus/ranges.h"
#include "labs/foundations/calculus/topics.h"
#include "labs/shared/graphed_function.h"
#include "labs/shared/still_lab.h"
#include "numerics/calculus/hessian.h"

namespace converge::calculus_lab {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

// Exact at right angles, and symmetric about the diagonals.
Place unitVector(double degrees) {
  const auto sine = [](double angle) {
    return std::sin(kRadiansPerDegree * (90 - std::abs(std::remainder(angle - 90, 360))));
  };
  return {sine(90 - degrees), sine(degrees)};
}

double degreesOf(const Place& vector) {
  return std::fmod(std::atan2(vector.y(), vector.x()) / kRadiansPerDegree + 360, 360);
}

const char* kindOf(const calculus::PrincipalCurvatures& bends) {
  if (bends.least > 0) return "minimum";
  if (bends.greatest < 0) return "maximum";
  return bends.least < 0 && bends.greatest > 0 ? "saddle" : nullptr;
}

struct Stationary {
  Place at;
  double value;
  calculus::PrincipalCurvatures bends;
};

class GradientTopic : public StillLab<GradientTopic> {
 public:
  explicit GradientTopic(const Inputs& inputs) : map_(inputs.settings) {
    GradientTopic::update(inputs.settings);
  }

  double prepare() override {
    for (const Place& at : criticalPoints(map_.rough(), map_.region())) {
      const LocalShape shape = map_.shapeAt(at);
      const calculus::PrincipalCurvatures bends(shape.hessian);
      if (kindOf(bends) != nullptr) critical_.push_back({at, shape.value, bends});
    }
    return 1;
  }
  void update(const Settings& settings) override {
    a_ = map_.chosenPoint(settings);
    angle_ = settings.number("angle");
    shape_ = map_.shapeAt(a_);
    slice_ = map_.along(a_, unitVector(angle_));
    if (std::isnan(shape_.value)) slice_ = {};
  }

  Values act(const Action& action) const override {
    if (action.name == "point" || action.arguments.size() < 2) return map_.dragged(action);
    const Place to(action.arguments[0], action.arguments[1]);
    const double angle = action.name == "turn" ? degreesOf(to - a_) : to.x();
    return {{"angle", std::clamp(std::round(angle), 0.0, 360.0)}};
  }

  Report report() const override {
    const Place& g = shape_.gradient;
    const Eigen::Matrix2d& h = shape_.hessian;
    const calculus::PrincipalCurvatures bends(h);
    const auto& x = map_.variable(0);
    const auto& y = map_.variable(1);
    const char* partial = "A partial derivative: the slope along one axis.";
    const char* entry = "An entry of the Hessian.";
    return {
        sentence(),
        {{"value", "f(a)", shape_.value, "The level of the contour through a."},
         {"gradient_x", "∂f/∂" + x, g.x(), partial},
         {"gradient_y", "∂f/∂" + y, g.y(), partial},
         {"gradient_norm", "Steepest slope", std::hypot(g.x(), g.y()), "The gradient's length."},
         {"directional_derivative", "Slope along v", slice_.derivative(1),
          "The directional derivative, found along the line itself."},
         {"predicted_directional_derivative", "Gradient · v", g.dot(unitVector(angle_)),
          "The same, by the chain rule."},
         {"directional_curvature", "Curvature along v", slice_.derivative(2),
          "The second derivative along the line: v · Hv."},
         {"hessian_xx", "∂²f/∂" + x + "²", h(0, 0), entry},
         {"hessian_xy", "∂²f/∂" + x + "∂" + y, h(0, 1), entry},
         {"hessian_yy", "∂²f/∂" + y + "²", h(1, 1), entry},
         {"least_curvature", "Least eigenvalue", bends.least, "Of the Hessian."},
         {"greatest_curvature", "Greatest eigenvalue", bends.greatest, "Of the Hessian."}},
        notices(),
        {{"point", Numbers{a_.x(), a_.y()}}},
        suggestions()};
  }

  std::vector<Figure> figures() const override {
    return {mapFigure(), sliceFigure(), turnFigure(), surfaceFigure()};
  }

  std::vector<ResultTable> tables(std::size_t) const override {
    std::array<Numbers, 5> columns;
    Names kinds;
    for (const auto& [at, value, bends] : critical_) {
      const std::array row = {at.x(), at.y(), value, bends.least, bends.greatest};
      for (std::size_t i = 0; i < row.size(); ++i) columns[i].push_back(row[i]);
      kinds.emplace_back(kindOf(bends));
    }
    return {{"critical_points",
             "Critical points that a search found, with invertible Hessians",
             {{"x", map_.variable(0), columns[0]},
              {"y", map_.variable(1), columns[1]},
              {"value", "f", columns[2]},
              {"least_curvature", "Least eigenvalue", columns[3]},
              {"greatest_curvature", "Greatest eigenvalue", columns[4]},
              {"kind", "Kind", kinds}}}};
  }

 private:
  double reach() const { return map_.region().size().minCoeff() / 5; }
  bool isCritical() const {
    return shape_.gradient.isZero(0) ||
           std::ranges::any_of(critical_, [&](const Stationary& known) { return known.at == a_; });
  }

  std::string sentence() const {
    const std::string at = "At " + describe(a_);
    if (std::isnan(shape_.value)) return at + ", f has no value.";
    if (shape_.gradient.hasNaN()) return at + ", f has no gradient.";
    if (isCritical()) {
      const char* kind = kindOf(calculus::PrincipalCurvatures(shape_.hessian));
      return at + " the gradient vanishes, and the Hessian " +
             (kind != nullptr ? "shows a " + std::string(kind) + "."
                              : "cannot tell what kind of point this is.");
    }
    return at + " the gradient is " + describe(shape_.gradient) + ", and the slope along v is " +
           formatNumber(slice_.derivative(1), 4) + ".";
  }

  Notices notices() const {
    if (std::isnan(shape_.value))
      return {{"no-value", "The formula has no value here. Move the point.", true}};
    if (!shape_.hessian.hasNaN()) return {};
    return {{"not-smooth",
             std::string("The rules of calculus give f no ") +
                 (shape_.gradient.hasNaN() ? "gradient" : "Hessian") +
                 " here, as happens on a crease or at a tip.",
             true}};
  }

  std::vector<Suggestion> suggestions() const {
    std::vector<Suggestion> offers;
    if (isCritical()) return offers;
    if (!shape_.gradient.hasNaN()) {
      offers.push_back({"steepest",
                        "Turn v uphill",
                        "Points v along the gradient.",
                        "angle",
                        {{"angle", degreesOf(shape_.gradient)}}});
    }
    if (!critical_.empty()) {
      const auto distance = [&](const Stationary& known) { return (known.at - a_).norm(); };
      const Place to = std::ranges::min(critical_, {}, distance).at;
      offers.push_back({"critical",
                        "Go to a critical point",
                        "Moves a to the nearest one.",
                        "point",
                        {{"point", Numbers{to.x(), to.y()}}}});
    }
    return offers;
  }

  // Each axis is as long as its eigenvalue is large, beside the other.
  void addHessianAxes(Figure& figure) const {
    const calculus::PrincipalCurvatures bends(shape_.hessian);
    const double largest = std::max(-bends.least, bends.greatest);
    Line up;
    Line down;
    for (const bool first : {true, false}) {
      const double bend = first ? bends.greatest : bends.least;
      if (!(std::abs(bend) > 0)) continue;
      const Place axis = first ? bends.direction : Place(-bends.direction.y(), bends.direction.x());
      const Place half = axis * 0.6 * reach() * bend / largest;
      Line& line = bend > 0 ? up : down;
      line.x.insert(line.x.end(), {a_.x() - half.x(), a_.x() + half.x(), NAN});
      line.y.insert(line.y.end(), {a_.y() - half.y(), a_.y() + half.y(), NAN});
    }
    if (!up.x.empty()) figure.layers.push_back({"bends up", up, {Ink::Violet, 3}});
    if (!down.x.empty()) figure.layers.push_back({"bends down", down, {Ink::Pink, 3}});
  }

  Figure mapFigure() const {
    Figure figure = map_.figure();
    figure.title = "Level sets and the gradient";
    figure.description =
        "The gradient crosses the level set at right angles, uphill. The Hessian's eigenvectors "
        "show where f bends most and least.";
    figure.hint = "Drag a, or turn v. Deeper shades are lower.";
    figure.layers.push_back({"level set", map_.levelSet(shape_.value), {Ink::Blue, 2.5}});
    Points found{.radius = 5, .shape = Shape::Cross};
    for (const auto& known : critical_) {
      found.x.push_back(known.at.x());
      found.y.push_back(known.at.y());
      found.names.emplace_back(kindOf(known.bends));
    }
    if (!found.x.empty()) figure.layers.push_back({"critical point", found, {Ink::Text}});
    addHessianAxes(figure);
    if (!isCritical()) {
      // A typical slope gets an arrow about as long as v, and none gets one twice as long.
      const auto& levels = map_.field().levels;
      const double typical = (levels.back() - levels.front()) / map_.region().size().minCoeff();
      const Place arrow = shape_.gradient / (shape_.gradient.stableNorm() + typical) * 2 * reach();
      figure.layers.push_back({"tangent",
                               map_.lineThrough(a_, shape_.gradient),
                               {.ink = Ink::Text, .width = 1, .theory = true}});
      figure.layers.push_back({"", arrowFrom(a_, arrow, "gradient"), {Ink::Red, 2.5}});
    }
    const Place v = reach() * unitVector(angle_);
    figure.layers.push_back({"", arrowFrom(a_, 0.9 * v, ""), {Ink::Orange, 2.5}});
    figure.layers.push_back(
        {"", Handle{a_.x() + v.x(), a_.y() + v.y(), "turn", "v"}, {Ink::Orange}});
    figure.layers.push_back({"", Handle{a_.x(), a_.y(), "point", "a"}, {Ink::Text}});
    return figure;
  }

  Figure sliceFigure() const {
    const auto f = map_.rough();
    const Place v = unitVector(angle_);
    const Interval span{-1.5 * reach(), 1.5 * reach()};
    const Graphed tangent = [&](double t) { return shape_.value + slice_.derivative(1) * t; };
    const Graphed parabola = [&](double t) {
      return tangent(t) + slice_.derivative(2) * t * t / 2;
    };
    const Line slice = graphOf([&](double t) { return f.value(a_ + t * v); }, span);
    return {
        .id = "slice",
        .title = "Walking along v",
        .description =
            "f along the line through a. Its slope there is the directional "
            "derivative, and its curvature is v · Hv.",
        .x = {"distance t"},
        .y = {"f(a + tv)", rangeFor(slice.y)},
        .layers = {{"f", slice, {Ink::Orange, 2.5}},
                   {"tangent", graphOf(tangent, span, 2), kTheory},
                   {"parabola", graphOf(parabola, span), {.ink = Ink::Violet, .theory = true}}}};
  }

  Figure turnFigure() const {
    const Graphed slope = [&](double angle) { return shape_.gradient.dot(unitVector(angle)); };
    const Graphed bend = [&](double angle) {
      return unitVector(angle).dot(shape_.hessian * unitVector(angle));
    };
    const bool level = isCritical();
    return {
        .id = "turn",
        .title = level ? "Curvature in each direction" : "Slope in each direction",
        .description =
            "The slope is greatest along the gradient, and zero along the level "
            "set. Where it is zero all round, the curvature is shown instead.",
        .x = {"angle of v (degrees)", Interval{-10, 370}},
        .y = {level ? "v · Hv" : "slope"},
        .layers = {
            {"", Rule{0}, kAxisLine},
            {level ? "v · Hv" : "gradient · v", graphOf(level ? bend : slope, {0, 360}), kTheory},
            {"", Handle{angle_, slice_.derivative(level ? 2 : 1), "angle", "v"}, {Ink::Orange}}}};
  }

  Figure surfaceFigure() const {
    const Field& field = map_.field();
    Line plane;
    for (const double angle : {45, 135, 225, 315, 45}) {
      const Place offset = reach() * unitVector(angle);
      plane.x.push_back(a_.x() + offset.x());
      plane.y.push_back(a_.y() + offset.y());
      plane.z.push_back(shape_.value + shape_.gradient.dot(offset));
    }
    return {.id = "surface",
            .title = "The graph and its tangent plane",
            .description =
                "The surface of f over the region, with a piece of the plane that touches it at a.",
            .hint = "Drag to turn it.",
            .projection = Projection::Space,
            .x = {map_.variable(0), field.x},
            .y = {map_.variable(1), field.y},
            .z = {"f", Interval{field.levels.front(), field.levels.back()}},
            .layers = {{"", field},
                       {"tangent plane", plane, kTheory},
                       {"a", Points{{a_.x()}, {a_.y()}, {shape_.value}, 5}, {Ink::Orange}}}};
  }

  ContourMap map_;
  std::vector<Stationary> critical_;
  Place a_ = Place::Zero();
  double angle_ = 0;
  LocalShape shape_;
  Expansion slice_;
};

}  // namespace

std::unique_ptr<Lab> startGradient(const Inputs& inputs) {
  return std::make_unique<GradientTopic>(inputs);
}

}  // namespace converge::calculus_lab
