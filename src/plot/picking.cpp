#include "plot/picking.h"

#include <algorithm>

#include "lab/wording.h"
#include "plot/paint_network.h"
#include "plot/ticks.h"

namespace converge {
namespace {

constexpr double kReach = 12;

class Picker {
 public:
  Picker(const Plot& plot, Vec2 pointer)
      : frame_(plot.frame()), viewport_(plot.viewport()), pointer_(pointer) {}

  void look(const Layer& layer) {
    name_ = layer.name;
    std::visit(*this, layer.mark);
  }
  std::optional<Pick> result() { return std::move(best_); }

  void operator()(const Points& mark) {
    const auto earlier = best_;
    const auto i = nearest(mark.x, mark.y, mark.z, mark.radius);
    if (!i) return;
    // A ring drawn round a point of the data does not hide its row.
    if (earlier && earlier->at == best_->at) best_->row = earlier->row;
    if (*i < mark.groups.size() && mark.groups[*i] < mark.groupNames.size()) {
      best_->heading = mark.groupNames[mark.groups[*i]];
    }
    if (*i < mark.names.size()) best_->heading = mark.names[*i];
    if (*i < mark.rows.size()) {
      best_->row = mark.rows[*i];
      best_->lines.push_back("Row " + formatCount(mark.rows[*i] + 1));
    }
  }
  void operator()(const Line& mark) { nearest(mark.x, mark.y, mark.z, 0); }
  void operator()(const Arrows& mark) {
    const auto i = nearest(mark.x, mark.y, mark.z, 0);
    if (i && *i < mark.labels.size()) best_->heading = mark.labels[*i];
  }
  void operator()(const ErrorBars& mark) {
    if (const auto i = nearest(mark.x, mark.y, {}, 3)) {
      best_->lines.back() += " ± " + formatNumber(mark.error[*i], 2);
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
      if (offer(kReach + (at - pointer_).length() * 1e-6)) describe(at, {end.x, end.y});
    }
  }
  void operator()(const Network& mark) {
    for (std::uint32_t node = 0; node < mark.x.size(); ++node) {
      const Vec2 at = viewport_.at(mark.x[node], mark.y[node]);
      const double radius = nodeRadius(viewport_, mark, node);
      const double distance = (at - pointer_).length();
      // A node wins over whatever is drawn on top of it.
      if (distance > radius + 4 || !offer(distance / (radius + 4) - 1000)) continue;
      best_ = Pick{.at = at, .radius = radius};
      if (node < mark.names.size()) best_->heading = mark.names[node];
      if (node < mark.details.size()) best_->lines = {mark.details[node]};
      if (mark.editable) best_->node = node;
    }
  }
  void operator()(const Handle& mark) {
    const Vec2 at = viewport_.at(mark.x, mark.y);
    const double distance = (at - pointer_).length();
    if (viewport_.isSpace() || !(distance < 18) || !offer(distance - 2000)) return;
    describe(at, {mark.x, mark.y});
    best_->heading = mark.label;
    best_->radius = 10;
    best_->handle = &mark;
  }
  void operator()(const Field& mark) {
    if (const auto share = sharesOf(mark.x, mark.y)) {
      const Vec2 values = viewport_.valuesAt(pointer_);
      describe(std::nullopt, {values.x, values.y});
      best_->lines.push_back(line(2, interpolate(mark, *share)));
    }
  }
  void operator()(const Image& mark) {
    if (const auto share = sharesOf(mark.x, mark.y)) {
      const int column = static_cast<int>(share->x * mark.width);
      const int row = mark.height - 1 - static_cast<int>(share->y * mark.height);
      best_ =
          Pick{.heading = name_, .lines = {formatNumber(mark.values[row * mark.width + column])}};
    }
  }
  void operator()(const auto& /*mark*/) {}

 private:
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
    return inside && offer(2 * kReach) ? std::optional(share) : std::nullopt;
  }

  bool offer(double distance) {
    if (!(distance <= distance_)) return false;
    distance_ = distance;
    return true;
  }

  std::optional<std::size_t> nearest(const Numbers& x, const Numbers& y, const Numbers& z,
                                     double radius) {
    std::optional<std::size_t> found;
    double least = (kReach + radius) * (kReach + radius);
    for (std::size_t i = 0; i < x.size(); ++i) {
      const Vec2 offset = viewport_.at(x, y, z, i) - pointer_;
      if (!(offset.dot(offset) <= least)) continue;
      least = offset.dot(offset);
      found = i;
    }
    if (!found || !offer(std::sqrt(least) - radius)) return std::nullopt;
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
  std::string name_;
  double distance_ = INFINITY;
  std::optional<Pick> best_;
};

}  // namespace

std::optional<Pick> pick(const Plot& plot, Vec2 pointer) {
  if (!plot.bounds().grown(4).contains(pointer)) return std::nullopt;
  Picker picker(plot, pointer);
  for (const auto* shown : plot.layers()) picker.look(shown->layer());
  return picker.result();
}

}  // namespace converge
