#include <algorithm>

#include "lab/wording.h"
#include "labs/foundations/calculus/contour_map.h"
#include "labs/foundations/calculus/ranges.h"
#include "labs/foundations/calculus/topics.h"
#include "labs/shared/still_lab.h"
#include "numerics/calculus/sublevel_set.h"

namespace converge::calculus_lab {
namespace {

class SeparationTopic : public StillLab<SeparationTopic> {
 public:
  explicit SeparationTopic(const Inputs& inputs) : map_(inputs.settings) {
    SeparationTopic::update(inputs.settings);
  }

  void update(const Settings& settings) override {
    const auto& levels = map_.field().levels;
    const double level =
        oneNumber(settings, "level").value_or(landing(levels[3], {levels[0], levels.back()}));
    const calculus::SublevelSet set(map_.rough(), level);
    if (level != level_) {
      level_ = level;
      boundary_ = set.boundaryIn(map_.region(), 160);
    }
    a_ = map_.chosenPoint(settings);
    inside_ = set.holds(a_);
    foot_ = normal_ = Place::Constant(NAN);
    if (boundary_.empty()) return;
    foot_ = set.nearestOnBoundary(a_, boundary_);
    for (const int axis : {0, 1}) {
      foot_[axis] = calculus::shortestDecimal(foot_[axis], 4e-15 * map_.region().size()[axis]);
    }
    // Within a hair of the boundary, the offset is mostly rounding.
    const bool touches = (a_ - foot_).norm() < 1e-9 * map_.region().size().norm();
    inside_ |= a_ == foot_;
    normal_ = touches ? map_.rough().gradient(foot_) : Place((inside_ ? -1 : 1) * (a_ - foot_));
    normal_ /= normal_.stableNorm();
  }
  Values act(const Action& action) const override { return map_.dragged(action); }

  Report report() const override {
    const char* foot = "The nearest point of the boundary of E.";
    const char* normal = "A unit vector at right angles to the line, pointing out of E.";
    return {sentence(),
            {{"distance", "Distance from a to b", (a_ - foot_).norm(), "To the boundary of E."},
             {"nearest_x", map_.variable(0) + " of b", foot_.x(), foot},
             {"nearest_y", map_.variable(1) + " of b", foot_.y(), foot},
             {"normal_x", map_.variable(0) + " of the normal n", normal_.x(), normal},
             {"normal_y", map_.variable(1) + " of the normal n", normal_.y(), normal},
             {"offset", "n · b", normal_.dot(foot_), "The line is n · x = n · b."},
             {"overshoot", "Reach of E past the line", overshoot(),
              "The greatest n · (x − b) over a grid of points of E in the region. It is zero if "
              "the line supports E."}},
            notices(),
            {{"point", Numbers{a_.x(), a_.y()}}, {"level", Numbers{level_}}}};
  }

  std::vector<Figure> figures() const override { return {mapFigure(), sideFigure()}; }

 private:
  // The boundary, and the points of E on the rim of the region.
  std::vector<Place> outline() const {
    constexpr int kStretches = 100;
    const calculus::SublevelSet set(map_.rough(), level_);
    auto places = boundary_;
    for (int i = 0; i <= kStretches; ++i) {
      for (const int end : {0, kStretches}) {
        for (const Place& at :
             {map_.region().at(i, end, kStretches), map_.region().at(end, i, kStretches)}) {
          if (set.holds(at)) places.push_back(at);
        }
      }
    }
    return places;
  }

  double overshoot() const {
    if (normal_.hasNaN()) return NAN;
    double most = 0;
    for (const Place& at : outline()) most = std::max(most, normal_.dot(at - foot_));
    return most > 1e-6 * map_.region().size().norm() ? most : 0;
  }

  std::string sentence() const {
    if (boundary_.empty())
      return "The region holds no boundary of the set, and so no line is drawn.";
    const std::string line = "The line through b = " + describe(foot_);
    if (normal_.hasNaN())
      return "The point lies on the boundary, where f has no slope to give a line.";
    if (overshoot() > 0) return line + " cuts through the set.";
    return line + (inside_ ? " supports the set: all of it lies on one side, a included."
                           : " separates a from the set, which it supports.");
  }

  Notices notices() const {
    if (boundary_.empty()) {
      const auto& levels = map_.field().levels;
      return {{"no-boundary",
               "Most values of f in the region lie from " + formatNumber(levels.front()) + " to " +
                   formatNumber(levels.back()) + ". Choose a level between them.",
               true}};
    }
    if (!(overshoot() > 0)) return {};
    return {{"not-convex",
             "Part of the set lies beyond the line, so the set is not convex. Only a convex set "
             "has a supporting line at every point of its boundary.",
             true}};
  }

  // Row by row, with the ends of each run of samples moved to where f crosses the level.
  Polygons shading() const {
    const Field& field = map_.field();
    Polygons strips;
    for (int row = 0; row < field.height; ++row) {
      const auto above = [&](int column) {
        return field.values[row * field.width + column] - level_;
      };
      const auto edge = [&](int in, int out) -> double {
        if (out < 0 || out == field.width || std::isnan(above(out))) return in;
        return std::lerp(in, out, above(in) / (above(in) - above(out)));
      };
      for (int column = 0; column < field.width; ++column) {
        if (!(above(column) <= 0)) continue;
        const double from = edge(column, column - 1);
        while (column + 1 < field.width && above(column + 1) <= 0) ++column;
        const Place low = map_.region().at(from, row - 0.5, field.width - 1);
        const Place high = map_.region().at(edge(column, column + 1), row + 0.5, field.width - 1);
        strips.x.insert(strips.x.end(), {low.x(), high.x(), high.x(), low.x(), NAN});
        strips.y.insert(strips.y.end(), {low.y(), low.y(), high.y(), high.y(), NAN});
      }
    }
    return strips;
  }

  Figure mapFigure() const {
    Figure figure = map_.figure();
    figure.title = "A set, a point and a line";
    figure.description =
        "E holds the points where f is at most the level. The line passes through b, the point of "
        "its boundary that is nearest to a, at right angles to the way there.";
    figure.hint = "Drag a, outside the set or inside it.";
    figure.layers[0].style.opacity = 0.3F;
    const double reach = map_.region().size().minCoeff() / 8;
    figure.layers.insert(figure.layers.end(),
                         {{"", shading(), {.ink = Ink::Blue, .opacity = 0.25}},
                          {"boundary of E", map_.levelSet(level_), {Ink::Blue, 2.5}},
                          {"", Line{{a_.x(), foot_.x()}, {a_.y(), foot_.y()}}, kAxisLine},
                          {"line",
                           map_.lineThrough(foot_, normal_),
                           {overshoot() > 0 ? Ink::Red : Ink::Orange, 2.5}},
                          {"", arrowFrom(foot_, reach * normal_, "n"), {Ink::Orange}},
                          {"b", Points{{foot_.x()}, {foot_.y()}, {}, 5}, {Ink::Green}},
                          {"", Handle{a_.x(), a_.y(), "point", "a"}, {Ink::Text}}});
    return figure;
  }

  Figure sideFigure() const {
    const Place along(normal_.y(), -normal_.x());
    Points seen{.radius = 1.5};
    for (const Place& at : boundary_) {
      seen.x.push_back(along.dot(at - foot_));
      seen.y.push_back(normal_.dot(at - foot_));
    }
    return {.id = "sides",
            .title = "Seen from the line",
            .description =
                "How far each point of the boundary lies beyond the line. For a convex "
                "set, none does.",
            .equalScales = map_.hasEqualScales(),
            .x = {"distance along the line"},
            .y = {"n · (x − b)"},
            .layers = {{"boundary", seen},
                       {"", Rule{0, false, "limit for a convex set"}, kTheory},
                       {"a", Points{{0}, {normal_.dot(a_ - foot_)}, {}, 5}, {Ink::Text}}}};
  }

  ContourMap map_;
  double level_ = NAN;
  std::vector<Place> boundary_;
  Place a_ = Place::Zero();
  bool inside_ = false;
  Place foot_ = Place::Zero();
  Place normal_ = Place::Zero();
};

}  // namespace

std::unique_ptr<Lab> startSeparation(const Inputs& inputs) {
  return std::make_unique<SeparationTopic>(inputs);
}

}  // namespace converge::calculus_lab
