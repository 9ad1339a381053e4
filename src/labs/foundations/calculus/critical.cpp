#include <algorithm>

#include "lab/wording.h"
#include "labs/foundations/calculus/graph_point.h"
#include "labs/foundations/calculus/topics.h"
#include "labs/shared/still_lab.h"
#include "numerics/calculus/shape.h"

namespace converge::calculus_lab {
namespace {

using Turn = calculus::CriticalPoint::Kind;

std::string kindOf(const calculus::CriticalPoint& point) {
  if (point.kind == Turn::Neither) return "neither";
  return std::string(point.kind == Turn::Minimum ? "minimum" : "maximum") +
         (point.corner ? " at a corner" : "");
}

class CriticalTopic : public StillLab<CriticalTopic> {
 public:
  explicit CriticalTopic(const Inputs& inputs)
      : graph_(inputs.settings), survey_(surveyOf(graph_)) {
    CriticalTopic::update(inputs.settings);
  }

  double prepare() override {
    const double share = survey_.advance();
    if (share == 1) {
      points_ = criticalPoints(survey_);
      inflections_ = inflectionPoints(survey_);
    }
    return share;
  }
  void update(const Settings& settings) override {
    a_ = {graph_, chosenPoint(graph_, settings), 2};
  }
  Values act(const Action& action) const override { return graph_.dragged(action); }

  Report report() const override {
    const auto known = [&](auto count) {
      return survey_.gaveUp() ? NAN : static_cast<double>(count);
    };
    const auto countOf = [&](Turn kind) {
      return known(std::ranges::count(points_, kind, &calculus::CriticalPoint::kind));
    };
    const bool hasLevel = !survey_.levelStretches().empty();
    const auto level = std::ranges::count(points_, false, &calculus::CriticalPoint::corner);
    auto notices = a_.notices(graph_, 2);
    if (survey_.gaveUp()) notices.push_back(graph_.tooIntricate());
    if (hasLevel) {
      notices.push_back({"level-stretch",
                         "f is constant along a stretch. Every point of that is critical, and "
                         "none of them is listed."});
    }
    return {sentence(),
            {{"critical_points", "Critical points", hasLevel ? NAN : known(level),
              "Places in the window where f′ = 0."},
             {"minima", "Local minima", countOf(Turn::Minimum), "f falls, then rises."},
             {"maxima", "Local maxima", countOf(Turn::Maximum), "f rises, then falls."},
             {"inflections", "Inflection points", known(inflections_.size()), "f″ changes sign."},
             a_.heightMetric(),
             {"derivative", "Slope f′(a)", a_.slope(), "Zero at a critical point."},
             {"second_derivative", "f″(a)", a_.curvature(),
              "Positive where f is convex, and negative where it is concave."}},
            std::move(notices),
            {a_.hint()}};
  }

  std::vector<Figure> figures() const override {
    const auto [low, high] = graph_.window();
    const Interval near{std::max(low, a_.x - graph_.width() / 6),
                        std::min(high, a_.x + graph_.width() / 6)};
    std::vector<Figure> all = {graph_.figure(0), graph_.figure(1), graph_.figure(2)};
    all[0].title = "Where the graph turns and bends";
    all[0].description = "Its minima, maxima and inflection points. It is convex where shaded.";
    all[0].hint = "Drag a. The graph is convex where it is shaded.";
    all[0].layers.push_back(
        {"tangent", Line{{near.low, near.high}, {a_.tangent(near.low), a_.tangent(near.high)}},
         kTheory});
    addMarks(all);
    all[0].layers.push_back(a_.handle(graph_));
    for (const int order : {1, 2})
      all[order].layers.push_back({"", Rule{a_.x, true, "a"}, kAxisLine});
    return all;
  }

  std::vector<ResultTable> tables(std::size_t) const override {
    Numbers x, values, curvatures, bendX, bendValues;
    Names kinds;
    for (const auto& point : points_) {
      x.push_back(point.x);
      values.push_back(point.value);
      curvatures.push_back(point.curvature);
      kinds.push_back(kindOf(point));
    }
    for (const auto& bend : inflections_) {
      bendX.push_back(bend.x);
      bendValues.push_back(bend.value);
    }
    return {{"critical_points",
             "Critical points and corners",
             {{"x", graph_.variable(), x},
              {"value", "f", values},
              {"second_derivative", "f″", curvatures},
              {"kind", "Kind", kinds}}},
            {"inflections",
             "Inflection points",
             {{"x", graph_.variable(), bendX}, {"value", "f", bendValues}}}};
  }

 private:
  std::string sentence() const {
    const double slope = a_.slope();
    const double bend = a_.curvature();
    const std::string at = "At " + graph_.describe(a_.x);
    if (std::isnan(slope)) return at + ", f has no slope.";
    const char* course = slope > 0 ? ", f rises" : slope < 0 ? ", f falls" : ", f is level";
    return at + course +
           (bend > 0    ? " and is convex."
            : bend < 0  ? " and is concave."
            : bend == 0 ? ", and f″ is zero."
                        : ".");
  }

  void addMarks(std::vector<Figure>& figures) const {
    const auto mark = [&](Turn kind, const char* name, Shape shape, Ink ink) {
      Points heights{.radius = 6, .shape = shape};
      Points zeros{.radius = 4.5, .shape = shape};
      for (const auto& point : points_) {
        if (point.kind != kind) continue;
        heights.x.push_back(point.x);
        heights.y.push_back(point.value);
        if (!point.corner) zeros.x.push_back(point.x);
      }
      zeros.y.resize(zeros.x.size());
      if (!heights.x.empty()) figures[0].layers.push_back({name, heights, {ink}});
      figures[1].layers.push_back({"", zeros, {ink}});
    };
    Points bends{.radius = 5, .shape = Shape::Ring};
    for (const auto& bend : inflections_) {
      bends.x.push_back(bend.x);
      bends.y.push_back(bend.value);
    }
    if (!bends.x.empty()) figures[0].layers.push_back({"inflection", bends, {Ink::Violet}});
    bends.y.assign(bends.x.size(), 0);
    figures[2].layers.push_back({"", bends, {Ink::Violet}});
    mark(Turn::Minimum, "minimum", Shape::Disc, Ink::Green);
    mark(Turn::Maximum, "maximum", Shape::Square, Ink::Red);
    mark(Turn::Neither, "level, but neither", Shape::Diamond, Ink::Orange);

    const auto& landmarks = survey_.landmarks();
    for (std::size_t i = 0; i + 1 < landmarks.size(); ++i) {
      const double from = landmarks[i].x;
      if (landmarks[i].right.sign[2] <= 0) continue;
      while (i + 2 < landmarks.size() && landmarks[i + 1].right.sign[2] > 0) ++i;
      figures[0].layers.insert(
          figures[0].layers.begin(),
          {"", Span{{from, landmarks[i + 1].x}}, {.ink = Ink::Sky, .opacity = 0.1}});
    }
  }

  FunctionGraph graph_;
  calculus::CurveSurvey survey_;
  std::vector<calculus::CriticalPoint> points_;
  std::vector<calculus::Landmark> inflections_;
  GraphPoint a_;
};

}  // namespace

std::unique_ptr<Lab> startCritical(const Inputs& inputs) {
  return std::make_unique<CriticalTopic>(inputs);
}

}  // namespace converge::calculus_lab
