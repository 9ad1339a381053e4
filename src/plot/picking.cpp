#include "plot/picking.h"

#include <algorithm>

#include "lab/wording.h"
#include "plot/colormap.h"
#include "plot/paint_network.h"
#include "plot/ticks.h"

namespace converge {
namespace {

// What can be worked wins over whatever is drawn on top of it, in this order.
constexpr double kHandleLead = 3000;
constexpr double kNodeLead = 2000;
constexpr double kDraggableLead = 1000;

double distanceToSegment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const double share = std::clamp((point - from).dot(along) / along.dot(along), 0.0, 1.0);
  return (from + along * share - point).length();
}

class Picker {
 public:
  Picker(const Plot& plot, Vec2 pointer, double reach)
      : frame_(plot.frame()), viewport_(plot.viewport()), pointer_(pointer), reach_(reach) {}

  void look(const Layer& layer) {
    name_ = layer.name;
    std::visit(*this, layer.mark);
  }
  void lookAtPaper() {
    const Vec2 values = viewport_.valuesAt(pointer_);
    describe(std::nullopt, {values.x, values.y});
  }
  std::optional<Pick> result() { return std::move(best_); }

  void operator()(const Points& mark) {
    const auto earlier = best_;
    const auto i = nearest(mark.x, mark.y, mark.z, mark.radius, drags(mark));
    if (!i) return;
    // A ring drawn round a point of the data does not hide its row.
    if (earlier && earlier->at == best_->at) best_->row = earlier->row;
    if (*i < mark.groups.size() && mark.groups[*i] < mark.groupNames.size()) {
      best_->heading = mark.groupNames[mark.groups[*i]];
    }
    if (*i < mark.names.size()) best_->heading = mark.names[*i];
    if (isPicture()) best_->lines.clear();
    noteRowAndGrab(mark, *i);
  }
  void operator()(const Line& mark) {
    // A pen's stroke, or a rule in a diagram, has no values to give.
    const bool decorates = !frame_.strokeAction.empty() || (isPicture() && name_.empty());
    if (!decorates) nearest(mark.x, mark.y, mark.z, 0);
  }
  void operator()(const Arrows& mark) {
    const auto i = nearest(mark.x, mark.y, mark.z, 0);
    if (i && *i < mark.labels.size()) best_->heading = mark.labels[*i];
  }
  void operator()(const ErrorBars& mark) {
    const auto i = nearest(mark.x, mark.y, {}, 3, drags(mark));
    if (!i) return;
    if (*i < mark.errorX.size()) best_->lines[0] += " ± " + formatNumber(mark.errorX[*i], 2);
    if (*i < mark.error.size()) best_->lines[1] += " ± " + formatNumber(mark.error[*i], 2);
    noteRowAndGrab(mark, *i);
  }
  void operator()(const Circles& mark) {
    if (viewport_.isSpace() || isPicture()) return;
    const Vec2 values = viewport_.valuesAt(pointer_);
    for (std::size_t i = 0; i < mark.radii.size(); ++i) {
      const double share = (Vec2{mark.x[i], mark.y[i]} - values).length() / mark.radii[i];
      if (!(share <= 1) || !offer(reach_ + share)) continue;
      describe(viewport_.at(mark.x[i], mark.y[i]), {mark.x[i], mark.y[i]});
      best_->lines.push_back("Radius: " + formatNumber(mark.radii[i]));
    }
  }
  void operator()(const Polygons& mark) {
    if (name_.empty()) return;
    // Inside a convex polygon, the pointer is on the same side of every edge.
    for (std::size_t first = 0, end = 0; first < mark.x.size(); first = ++end) {
      while (end < mark.x.size() && !std::isnan(mark.x[end]) && !std::isnan(mark.y[end])) ++end;
      bool left = false;
      bool right = false;
      for (auto i = first; i < end; ++i) {
        const auto next = i + 1 < end ? i + 1 : first;
        const Vec2 from = viewport_.at(mark.x[i], mark.y[i]);
        const Vec2 edge = viewport_.at(mark.x[next], mark.y[next]) - from;
        const double side = edge.turned().dot(pointer_ - from);
        left = left || side < 0;
        right = right || side > 0;
      }
      if (left != right && offer(1.5 * reach_)) best_ = Pick{.heading = name_};
    }
  }
  void operator()(const Links& mark) {
    for (std::size_t i = 0; i < mark.weights.size(); ++i) {
      const double distance = distanceToSegment(
          pointer_, viewport_.at(mark.fromX[i], mark.fromY[i]), viewport_.at(mark.x[i], mark.y[i]));
      if (!(distance < reach_ / 3) || !offer(reach_ + distance)) continue;
      best_ =
          Pick{.heading = name_, .lines = {"Relative weight: " + formatNumber(mark.weights[i], 2)}};
    }
  }
  void operator()(const Bars& mark) {
    if (viewport_.isSpace()) return;
    const Vec2 values = viewport_.valuesAt(pointer_);
    for (std::size_t i = 0; i < mark.position.size(); ++i) {
      const double position = mark.position[i];
      if (std::abs((mark.horizontal ? values.y : values.x) - position) > mark.width / 2) continue;
      const Vec2 end =
          mark.horizontal ? Vec2{mark.length[i], position} : Vec2{position, mark.length[i]};
      const Vec2 at = viewport_.at(end.x, end.y);
      // Anything close by comes first; among bars, the nearest end.
      if (offer(reach_ + (at - pointer_).length() * 1e-6)) describe(at, {end.x, end.y});
    }
  }
  void operator()(const Network& mark) {
    for (std::uint32_t node = 0; node < mark.x.size(); ++node) {
      const Vec2 at = viewport_.at(mark.x[node], mark.y[node]);
      const double radius = nodeRadius(viewport_, mark, node);
      const double distance = (at - pointer_).length();
      const double within = radius + reach_ / 3;
      if (distance > within || !offer(distance / within - kNodeLead)) continue;
      best_ = Pick{.at = at, .radius = radius};
      if (node < mark.names.size()) best_->heading = mark.names[node];
      if (node < mark.details.size()) best_->lines = {mark.details[node]};
      if (!mark.editable) continue;
      best_->node = node;
      if (!viewport_.isSpace()) best_->grab = {network_action::kMoveNode, node};
    }
  }
  void operator()(const Handle& mark) {
    const Vec2 at = viewport_.at(mark.x, mark.y);
    const double distance = (at - pointer_).length();
    if (viewport_.isSpace() || !(distance < reach_ + 6) || !offer(distance - kHandleLead)) return;
    describe(at, {mark.x, mark.y});
    best_->heading = mark.label;
    if (isPicture()) best_->lines.clear();
    best_->radius = 10;
    best_->grab = {mark.action};
  }
  void operator()(const Field& mark) {
    if (const auto share = sharesOf(mark.x, mark.y)) {
      lookAtPaper();
      best_->lines.push_back(line(2, interpolate(mark, *share)));
    }
  }
  void operator()(const Image& mark) {
    if (mark.pixels() == 0 || !sharesOf(mark.x, mark.y)) return;
    // The first row is at the top, whichever way the axis runs.
    const Rect area = viewport_.areaOf(mark.x, mark.y);
    const auto cell = [](double share, int count) {
      return std::clamp(static_cast<int>(share * count), 0, count - 1);
    };
    const int column = cell((pointer_.x - area.x) / area.width, mark.width);
    const int row = cell((pointer_.y - area.y) / area.height, mark.height);
    best_ = Pick{.heading = name_};
    if (!isPicture()) lookAtPaper();
    if (namesSeries(mark.colormap)) return;
    best_->lines.push_back(formatNumber(mark.values[row * mark.width + column]));
  }
  void operator()(const auto& /*mark*/) {}

 private:
  // Its coordinates only lay it out.
  bool isPicture() const { return frame_.projection == Projection::Bare; }
  bool drags(const auto& mark) const { return !mark.dragAction.empty() && !viewport_.isSpace(); }

  void noteRowAndGrab(const auto& mark, std::uint32_t i) {
    if (drags(mark)) best_->grab = {mark.dragAction, i};
    if (i >= mark.rows.size()) return;
    best_->row = mark.rows[i];
    best_->lines.push_back("Row " + formatCount(mark.rows[i] + 1));
  }

  static double interpolate(const Field& field, Vec2 share) {
    const Vec2 place = {share.x * (field.width - 1), share.y * (field.height - 1)};
    const int column = static_cast<int>(place.x);
    const int row = static_cast<int>(place.y);
    const auto inRow = [&](int y) {
      const double* left = &field.values[y * field.width + column];
      return std::lerp(left[0], left[1], place.x - column);
    };
    return std::lerp(inRow(row), inRow(row + 1), place.y - row);
  }

  // Where the pointer is inside a backdrop, from 0 up to 1, if nothing better has been found.
  std::optional<Vec2> sharesOf(Interval x, Interval y) {
    if (viewport_.isSpace()) return std::nullopt;
    const Vec2 values = viewport_.valuesAt(pointer_);
    const Vec2 share = {(values.x - x.low) / (x.high - x.low),
                        (values.y - y.low) / (y.high - y.low)};
    const bool inside = share.x >= 0 && share.x < 1 && share.y >= 0 && share.y < 1;
    return inside && offer(2 * reach_) ? std::optional(share) : std::nullopt;
  }

  bool offer(double distance) {
    if (!(distance <= distance_)) return false;
    distance_ = distance;
    return true;
  }

  std::optional<std::size_t> nearest(const Numbers& x, const Numbers& y, const Numbers& z,
                                     double radius, bool draggable = false) {
    std::optional<std::size_t> found;
    double least = (reach_ + radius) * (reach_ + radius);
    for (std::size_t i = 0; i < x.size(); ++i) {
      const Vec2 offset = viewport_.at(x, y, z, i) - pointer_;
      if (!(offset.dot(offset) <= least)) continue;
      least = offset.dot(offset);
      found = i;
    }
    if (!found || !offer(std::sqrt(least) - radius - (draggable ? kDraggableLead : 0))) {
      return std::nullopt;
    }
    Numbers values = {x[*found], y[*found]};
    if (viewport_.isSpace() && !z.empty()) values.push_back(z[*found]);
    describe(viewport_.at(x, y, z, *found), values);
    best_->radius = std::max(radius, 3.0);
    return found;
  }

  std::string line(int axis, double value) const {
    const auto& declared = *std::array{&frame_.x, &frame_.y, &frame_.z}[axis];
    const auto text = axis == 2 && !viewport_.isSpace()
                          ? "≈ " + formatNumber(value)
                          : describeValue(declared, viewport_.scale(axis).range, value);
    return declared.label.empty() ? text : declared.label + ": " + text;
  }

  void describe(std::optional<Vec2> at, const Numbers& values) {
    best_ = Pick{.at = at, .heading = name_};
    for (std::size_t axis = 0; axis < values.size(); ++axis) {
      best_->lines.push_back(line(static_cast<int>(axis), values[axis]));
    }
  }

  const Figure& frame_;
  const Viewport& viewport_;
  Vec2 pointer_;
  double reach_;
  std::string name_;
  double distance_ = INFINITY;
  std::optional<Pick> best_;
};

}  // namespace

std::optional<Pick> pick(const Plot& plot, Vec2 pointer, double reach) {
  if (!plot.bounds().grown(4).contains(pointer)) return std::nullopt;
  Picker picker(plot, pointer, reach);
  for (const auto* shown : plot.layers()) picker.look(shown->layer());
  auto found = picker.result();
  // Where the paper itself takes clicks, a point must leave some paper around it.
  const bool paperActs = !plot.frame().tapAction.empty() || !plot.frame().strokeAction.empty();
  if (paperActs && found && found->at &&
      (*found->at - pointer).length() > found->radius + reach / 2) {
    found->grab.reset();
    found->row.reset();
  }
  return found;
}

Pick pickPaper(const Plot& plot, Vec2 pointer) {
  if (plot.viewport().isSpace()) return {};
  Picker picker(plot, pointer, 0);
  picker.lookAtPaper();
  return *picker.result();
}

}  // namespace converge
