#include <algorithm>

#include "lab/wording.h"
#include "labs/foundations/calculus/function_graph.h"
#include "labs/foundations/calculus/ranges.h"
#include "labs/foundations/calculus/topics.h"
#include "labs/shared/still_lab.h"
#include "numerics/calculus/convex_dual.h"
#include "numerics/calculus/shape.h"
#include "numerics/classification/hull.h"

namespace converge::calculus_lab {
namespace {

using classification::Corner;

// The lower side of the hull of the graph: the dual of the dual.
std::vector<Corner> lowerHull(const calculus::CurveSurvey& survey) {
  std::vector<Corner> corners;
  for (const auto& sample : survey.samples()) {
    const bool apart =
        corners.empty() || sample.x - corners.back().first > 1e-6 * (survey.high() - survey.low());
    if (apart && std::abs(sample.d[0]) < 1e150) corners.emplace_back(sample.x, sample.d[0]);
  }
  auto hull = classification::convexHull(corners);
  if (!hull.empty()) hull.erase(std::ranges::max_element(hull) + 1, hull.end());
  return hull;
}

// The greatest px − f(x) among some points of the graph, and its x.
Corner bestAmong(const std::vector<Corner>& corners, double p) {
  Corner best{NAN, -INFINITY};
  for (const auto& [x, height] : corners) {
    if (p * x - height > best.second) best = {x, p * x - height};
  }
  return best;
}

class DualTopic : public StillLab<DualTopic> {
 public:
  explicit DualTopic(const Inputs& inputs)
      : graph_(inputs.settings),
        survey_(surveyOf(graph_)),
        given_(oneNumber(inputs.settings, "slope")) {}

  double prepare() override {
    const double share = survey_.advance();
    if (share < 1) return share;
    hull_ = lowerHull(survey_);
    findSlopes();
    sampleBeyond();
    solve();
    return 1;
  }
  void update(const Settings& settings) override {
    given_ = oneNumber(settings, "slope");
    solve();
  }

  Values act(const Action& action) const override {
    if (action.arguments.empty()) return {};
    double p = action.arguments[0];
    if (action.name == "touch") {
      const double x = std::clamp(p, graph_.window().low, graph_.window().high);
      graph_.f().rough().gradient({&x, 1}, {&p, 1});
    }
    if (!std::isfinite(p)) return {};
    return {{"slope", Numbers{landing(p, slopes_)}}};
  }

  Report report() const override {
    const bool known = isKnown();
    const bool unique = known && std::isfinite(dual_.value) && !dual_.tied;
    const auto& at = dual_.maximiser;
    const double curvature = unique && dual_.tangent ? at.d[2] : NAN;
    return {sentence(),
            {{"dual", "Dual g(p)", known ? dual_.value : NAN, "The greatest value of px − f(x)."},
             {"maximiser", "Maximiser x = g′(p)", unique ? at.x : NAN,
              "Where the line touches. It is undefined if that is at several places."},
             {"second_derivative", "f″(x)", curvature, "At the maximiser."},
             {"dual_second_derivative", "g″(p) = 1/f″(x)", 1 / curvature,
              "Where f bends little, its dual bends much."}},
            notices(),
            {{"slope", Numbers{p_}}}};
  }

  std::vector<Figure> figures() const override {
    return {lineFigure(), dualFigure(), slopeFigure()};
  }

 private:
  // Those of the hull, as far as it is in sight.
  void findSlopes() {
    Numbers slopes;
    for (std::size_t i = 1; i < hull_.size(); ++i) {
      const auto [x, y] = hull_[i];
      if (std::max(y, hull_[i - 1].second) > graph_.heights().high) continue;
      const double slope = (y - hull_[i - 1].second) / (x - hull_[i - 1].first);
      slopes.insert(slopes.end(),
                    1 + static_cast<std::size_t>(200 * (x - hull_[i - 1].first) / graph_.width()),
                    slope);
    }
    slopes_ = rangeFor(slopes);
  }

  void sampleBeyond() {
    for (int k = 0; k <= 120; ++k) {
      const double distance = graph_.width() * std::exp2(k / 3.0 - 12);
      for (const double x : {graph_.window().low - distance, graph_.window().high + distance}) {
        const double height = survey_.curve()(x, 0).d[0];
        if (!std::isnan(height)) beyond_.emplace_back(x, height);
      }
    }
  }

  void solve() {
    p_ = given_.value_or(landing(std::lerp(slopes_.low, slopes_.high, 0.7), slopes_));
    dual_ = survey_.gaveUp() ? calculus::DualPoint{} : convexDual(survey_, p_);
  }

  bool isBeaten(double p, double value, double tolerance) const {
    const auto [x, rival] = bestAmong(beyond_, p);
    return std::isinf(rival) ? rival > 0
                             : rival > value + tolerance * (std::abs(value) + std::abs(p * x));
  }

  bool liesBeyond() const {
    if (std::isinf(dual_.value)) return false;
    const auto& ends = survey_.landmarks();
    if (ends.empty()) return false;
    const double x = dual_.maximiser.x;
    const bool leaves = (x == ends.front().x && ends.front().left.limit[1] > p_) ||
                        (x == ends.back().x && ends.back().right.limit[1] < p_);
    return (leaves && !dual_.tangent) || isBeaten(p_, dual_.value, 1e-14);
  }
  bool isKnown() const { return !std::isnan(dual_.value) && !liesBeyond(); }

  bool isConvex() const {
    const auto bendsDown = [](const calculus::Sample& sample) { return sample.d[2] < 0; };
    return std::ranges::none_of(survey_.samples(), bendsDown) && !(curvatureBounds(survey_).m < 0);
  }

  std::string sentence() const {
    const std::string line = "line of slope " + formatNumber(p_, 5);
    if (!isKnown()) return "The window does not show the highest " + line + " below the graph.";
    if (std::isinf(dual_.value)) return "No " + line + " stays below the graph, so g(p) is ∞.";
    return "The highest " + line + " below the graph touches it at " +
           graph_.describe(dual_.maximiser.x) + (dual_.tied ? " and elsewhere" : "") +
           ", and crosses the vertical axis at −g(p) = " + formatNumber(-dual_.value, 5) + ".";
  }

  Notices notices() const {
    if (survey_.gaveUp()) return {graph_.tooIntricate()};
    Notices found;
    if (liesBeyond()) {
      found.push_back({"beyond-window",
                       "px − f(x) grows larger outside the window, so g(p) is not given. Widen the "
                       "window. If it grows without end, g(p) is infinite.",
                       true});
    }
    if (!isConvex()) {
      found.push_back({"not-convex",
                       "f is not convex. The dual of its dual is then not f, but the dashed hull "
                       "that bridges its hollows."});
    }
    return found;
  }

  Figure lineFigure() const {
    const auto [low, high] = graph_.window();
    const double g = dual_.value;
    Figure figure = graph_.figure();
    figure.title = "The highest line of slope p below the graph";
    figure.description = "It touches where f′ = p, and crosses the vertical axis at −g(p).";
    figure.hint = "Drag the place where it touches.";
    Line hull;
    for (const auto& [x, y] : hull_) {
      hull.x.push_back(x);
      hull.y.push_back(y);
    }
    const Ink ink = isKnown() ? Ink::Orange : Ink::Muted;
    figure.layers.insert(
        figure.layers.end(),
        {{"", Rule{0, true}, kAxisLine},
         {"dual of the dual", hull, {.ink = Ink::Text, .width = 1.5, .theory = true}},
         {"px − g(p)", Line{{low, high}, {p_ * low - g, p_ * high - g}}, {ink}},
         {"−g(p)", Points{{0}, {-g}, {}, 5, Shape::Diamond}, {ink}}});
    if (std::isfinite(g)) {
      figure.layers.push_back(
          graph_.handle(dual_.maximiser.x, dual_.maximiser.d[0], "touch", "x", Ink::Text));
    }
    return figure;
  }

  // The dual and its slope, or the part of them that holds only for f cut off at the window.
  std::pair<Line, Line> dualLines(bool cutOff) const {
    constexpr int kStretches = 240;
    Line dual;
    Line slope;
    for (int i = 0; i <= kStretches; ++i) {
      const double p = std::lerp(slopes_.low, slopes_.high, 1.0 * i / kStretches);
      const auto [x, value] = bestAmong(hull_, p);
      const bool shown = std::isfinite(dual_.value) && isBeaten(p, value, 1e-4) == cutOff;
      dual.x.push_back(p);
      dual.y.push_back(shown ? value : NAN);
      slope.y.push_back(shown ? x : NAN);
    }
    slope.x = dual.x;
    return {dual, slope};
  }

  Figure dualFigure() const {
    return {
        .id = "dual",
        .title = "The convex dual",
        .description = "For each slope p, the greatest value of px − f(x). It is always convex.",
        .hint = "Drag p.",
        .x = {"slope p", slopes_},
        .y = {"g(p)"},
        .layers = {{"g", dualLines(false).first, {Ink::Orange, 2.5}},
                   {"over the window only", dualLines(true).first, kAxisLine},
                   {"",
                    Handle{p_, dual_.value, "slope", "p"},
                    {.ink = Ink::Text, .ignoredByAxes = true}}}};
  }

  Figure slopeFigure() const {
    Line mirrored = std::get<Line>(graph_.figure(1).layers.back().mark);
    std::swap(mirrored.x, mirrored.y);
    return {.id = "slopes",
            .title = "Each slope undoes the other",
            .description = "The slope of the dual is the x at which f has the slope p.",
            .x = {"slope p", slopes_},
            .y = {graph_.variable()},
            .layers = {{"g′(p)", dualLines(false).second, {Ink::Orange, 2.5}},
                       {"f′, mirrored", mirrored, kTheory}}};
  }

  FunctionGraph graph_;
  calculus::CurveSurvey survey_;
  std::vector<Corner> hull_;
  // Points of the graph outside the window, ever further from it.
  std::vector<Corner> beyond_;
  Interval slopes_;
  std::optional<double> given_;
  double p_ = 0;
  calculus::DualPoint dual_;
};

}  // namespace

std::unique_ptr<Lab> startDual(const Inputs& inputs) { return std::make_unique<DualTopic>(inputs); }

}  // namespace converge::calculus_lab
