#include <algorithm>

#include "lab/wording.h"
#include "labs/foundations/calculus/graph_point.h"
#include "labs/foundations/calculus/topics.h"
#include "labs/shared/graphed_function.h"
#include "labs/shared/still_lab.h"
#include "numerics/calculus/shape.h"

namespace converge::calculus_lab {
namespace {

class ParabolaTopic : public StillLab<ParabolaTopic> {
 public:
  explicit ParabolaTopic(const Inputs& inputs)
      : graph_(inputs.settings), survey_(surveyOf(graph_)) {
    ParabolaTopic::update(inputs.settings);
  }

  double prepare() override {
    const double share = survey_.advance();
    if (share == 1) bounds_ = curvatureBounds(survey_);
    return share;
  }
  void update(const Settings& settings) override {
    a_ = {graph_, chosenPoint(graph_, settings), 2};
  }
  Values act(const Action& action) const override { return graph_.dragged(action); }

  Report report() const override {
    const auto [m, L] = bounds_;
    return {sentence(),
            {{"least_curvature", "Least f″, m", m, "Over the window."},
             {"greatest_curvature", "Greatest f″, L", L, "Over the window."},
             {"condition", "L/m", m > 0 ? L / m : NAN,
              "Where m is positive, it sets the pace of gradient descent."},
             a_.heightMetric(),
             {"derivative", "Slope f′(a)", a_.slope(), "The parabolas share it."},
             {"second_derivative", "f″(a)", a_.curvature(), "It lies from m to L."}},
            notices(),
            {a_.hint()}};
  }

  std::vector<Figure> figures() const override {
    Figure curvature = graph_.figure(2);
    curvature.description = "The second derivative, between its least and greatest values.";
    curvature.layers.push_back({"", Rule{bounds_.m, false, "m"}, kLower});
    curvature.layers.push_back({"", Rule{bounds_.L, false, "L"}, kUpper});
    return {boundFigure(), curvature, gapFigure()};
  }

 private:
  static constexpr Style kLower{.ink = Ink::Green, .theory = true};
  static constexpr Style kUpper{.ink = Ink::Red, .theory = true};

  std::string sentence() const {
    const auto [m, L] = bounds_;
    if (std::isnan(m)) return "No bounds on f″ can be given for this window.";
    return "In the window, f″ runs from m = " + formatNumber(m, 4) +
           " to L = " + formatNumber(L, 4) + ", so f is " +
           (m > 0    ? "strongly convex"
            : m == 0 ? "convex"
            : L <= 0 ? "concave"
                     : "neither convex nor concave") +
           " there.";
  }

  Notices notices() const {
    auto found = a_.notices(graph_, 1);
    if (survey_.gaveUp()) {
      found.push_back(graph_.tooIntricate());
    } else if (std::isnan(bounds_.m)) {
      found.push_back({"broken",
                       "f has a jump, a pole or a stretch without values in the window. Choose a "
                       "window in which its graph is unbroken.",
                       true});
    } else if (std::isinf(bounds_.m) || std::isinf(bounds_.L)) {
      found.push_back({"unbounded-curvature",
                       "f has a corner, or bends ever more sharply, so on one side no parabola "
                       "can follow it."});
    }
    return found;
  }

  // The bounds say nothing of a parabola that touches f outside the window.
  Line parabola(double curvature, bool onTangent) const {
    const auto window = graph_.window();
    const bool holds = a_.x >= window.low && a_.x <= window.high && std::isfinite(a_.tangent(a_.x));
    const Graphed height = [&](double x) {
      const double y = (onTangent ? a_.tangent(x) : 0) + curvature / 2 * (x - a_.x) * (x - a_.x);
      return holds && std::isfinite(y) ? y : NAN;
    };
    return graphOf(height, window);
  }

  Figure boundFigure() const {
    const Line lower = parabola(bounds_.m, true);
    const Line upper = parabola(bounds_.L, true);
    Figure figure = graph_.figure();
    figure.title = "Between two parabolas";
    figure.description =
        "Two parabolas touch the graph at a, with its least and its greatest second derivative. "
        "The graph never leaves the space between them.";
    figure.hint = "Drag a.";
    figure.layers.insert(figure.layers.begin(),
                         {"", Band{lower.x, lower.y, upper.y}, {.ink = Ink::Sky, .opacity = 0.15}});
    figure.layers.insert(figure.layers.end(), {{"tangent", parabola(0, true), {Ink::Orange, 1.5}},
                                               {"parabola of m", lower, kLower},
                                               {"parabola of L", upper, kUpper},
                                               a_.handle(graph_)});
    return figure;
  }

  Figure gapFigure() const {
    const Graphed gap = [&](double x) { return graph_.f().rough().value({&x, 1}) - a_.tangent(x); };
    return {.id = "gap",
            .title = "Height above the tangent",
            .description = "It lies between m/2 and L/2 times the squared distance from a.",
            .x = {graph_.variable()},
            .y = {"f − tangent"},
            .layers = {{"f − tangent", graphOf(gap, graph_.window())},
                       {"with m", parabola(bounds_.m, false), kLower},
                       {"with L", parabola(bounds_.L, false), kUpper}}};
  }

  FunctionGraph graph_;
  calculus::CurveSurvey survey_;
  calculus::CurvatureBounds bounds_;
  GraphPoint a_;
};

}  // namespace

std::unique_ptr<Lab> startParabolas(const Inputs& inputs) {
  return std::make_unique<ParabolaTopic>(inputs);
}

}  // namespace converge::calculus_lab
