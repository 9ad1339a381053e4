#include "plot/paint_marks.h"

#include <algorithm>
#include <numeric>

#include "plot/kernels.h"
#include "plot/paint_field.h"
#include "plot/paint_network.h"
#include "plot/paint_shapes.h"

namespace converge {
namespace {

class MarkPainter {
 public:
  MarkPainter(Canvas& canvas, const ShownLayer& shown)
      : canvas_(canvas),
        painter_(canvas.painter),
        viewport_(canvas.viewport),
        shown_(shown),
        style_(shown.layer().style),
        color_(canvas.theme.of(style_)),
        stroke_(canvas.strokeOf(style_)) {}

  void operator()(const Points& mark) {
    const double radius = mark.radius * viewport_.markScale();
    std::vector<Dot> looks;
    looks.reserve(mark.groupNames.size() + 1);
    for (std::size_t group = 0; group < mark.groupNames.size(); ++group) {
      looks.emplace_back(Vec2{}, radius, canvas_.theme.of(seriesInk(group)).faded(style_.opacity),
                         groupShape(mark.shape, group));
    }
    looks.emplace_back(Vec2{}, radius,
                       mark.groups.empty() ? color_ : canvas_.theme.muted.faded(style_.opacity),
                       mark.shape);
    const Rect visible = canvas_.bounds.grown(radius);
    const auto order = backToFront(mark);
    if (order.empty()) return paintCloud(painter_, viewport_, mark, looks, visible);
    std::vector<Dot> dots;
    for (const auto i : order) {
      const Vec2 at = viewport_.at(mark.x, mark.y, mark.z, i);
      if (!visible.contains(at)) continue;
      const bool grouped = i < mark.groups.size() && mark.groups[i] < looks.size();
      auto& dot = dots.emplace_back(grouped ? looks[mark.groups[i]] : looks.back());
      dot.x = at.x;
      dot.y = at.y;
    }
    painter_.dots(dots);
  }

  void operator()(const Line& mark) { canvas_.path(mark, stroke_); }

  void operator()(const Band& mark) {
    std::vector<Vec2> lows;
    std::vector<Vec2> highs;
    for (std::size_t i = 0; i <= mark.x.size(); ++i) {
      const bool last = i == mark.x.size();
      const Vec2 low = last ? Vec2{NAN, NAN} : viewport_.at(mark.x[i], mark.low[i]);
      const Vec2 high = last ? low : viewport_.at(mark.x[i], mark.high[i]);
      if (low.isFinite() && high.isFinite()) {
        lows.push_back(canvas_.nearby(low));
        highs.push_back(canvas_.nearby(high));
        continue;
      }
      painter_.ribbon(lows, highs, color_);
      lows.clear();
      highs.clear();
    }
  }

  void operator()(const Bars& mark) {
    const auto& along = viewport_.scale(mark.horizontal ? 0 : 1);
    const double foot = along.log ? along.toValue(along.range.low) : 0;
    const auto place = [&](double position, double length) {
      return mark.horizontal ? viewport_.at(length, position) : viewport_.at(position, length);
    };
    for (std::size_t i = 0; i < mark.position.size(); ++i) {
      const double near = mark.position[i] - mark.width / 2;
      const double far = mark.position[i] + mark.width / 2;
      const std::array outline = {place(near, foot), place(near, mark.length[i]),
                                  place(far, mark.length[i]), place(far, foot)};
      if (!outline[0].isFinite() || !outline[2].isFinite()) continue;
      if (style_.theory) {
        canvas_.path(outline, stroke_);
      } else {
        painter_.fill(Rect::between(canvas_.nearby(outline[0]), canvas_.nearby(outline[2])),
                      color_);
      }
    }
  }

  void operator()(const Arrows& mark) {
    for (std::size_t i = 0; i < mark.x.size(); ++i) {
      const Vec2 from = viewport_.at(mark.fromX, mark.fromY, mark.fromZ, i);
      const Vec2 tip = viewport_.at(mark.x, mark.y, mark.z, i);
      const double length = (tip - from).length();
      if (!(length > 0.5) || !std::isfinite(length)) continue;
      const Vec2 direction = (tip - from) * (1 / length);
      const double head = std::min(5.0 + 2.5 * style_.width, 0.6 * length);
      canvas_.path(std::array{from, tip - direction * (0.8 * head)}, stroke_);
      canvas_.arrowHead(tip, direction, head, color_);
      if (i < mark.labels.size()) canvas_.labelBeside(mark.labels[i], tip, 4, direction, solid());
    }
  }

  void operator()(const Rule& mark) {
    const auto& area = viewport_.area();
    const int axis = mark.vertical ? 0 : 1;
    const auto& scale = viewport_.scale(axis);
    Units units = {viewport_.scale(0).middle(), viewport_.scale(1).middle(), 0};
    units[axis] = scale.toUnits(mark.value);
    if (!(units[axis] >= scale.range.low && units[axis] <= scale.range.high)) return;
    const Vec2 at = viewport_.atUnits(units);
    if (mark.vertical) {
      painter_.line(canvas_.belowLabels({at.x, area.y}), {at.x, area.bottom()}, stroke_);
      canvas_.labelBeside(mark.label, {at.x, area.y + 10}, 5, {1, 0}, solid());
    } else {
      painter_.line({area.x, at.y}, {area.right(), at.y}, stroke_);
      if (!canvas_.label(mark.label, {area.right(), at.y - 1}, {1, 1}, solid())) {
        canvas_.label(mark.label, {area.x, at.y - 1}, {0, 1}, solid());
      }
    }
  }

  void operator()(const Span& mark) {
    const auto& area = viewport_.area();
    const auto edge = [&](double x) {
      const double y = viewport_.scale(1).toValue(viewport_.scale(1).middle());
      return std::fmin(std::fmax(viewport_.at(x, y).x, area.x), area.right());
    };
    const Rect box = Rect::between({edge(mark.x.low), area.y}, {edge(mark.x.high), area.bottom()});
    // A shade behind other marks must stay faint, whatever the layer asks for.
    painter_.fill(box, solid().faded(std::min(style_.opacity, 0.14F)));
    if (box.width > 1) canvas_.label(mark.label, {box.x + 4, box.y + 1}, {}, canvas_.theme.muted);
  }

  void operator()(const Text& mark) {
    for (std::size_t i = 0; i < mark.texts.size(); ++i) {
      canvas_.label(mark.texts[i], viewport_.at(mark.x, mark.y, mark.z, i), {0.5, 0.5}, color_);
    }
  }

  void operator()(const Polygons& mark) { paintPolygons(canvas_, mark, style_); }
  void operator()(const Circles& mark) { paintCircles(canvas_, mark, style_); }
  void operator()(const Ellipse& mark) { paintEllipse(canvas_, mark, style_); }
  void operator()(const Links& mark) { paintLinks(canvas_, mark, style_); }
  void operator()(const ErrorBars& mark) { paintErrorBars(canvas_, mark, style_); }
  void operator()(const Image& mark) { paintImage(canvas_, mark, shown_); }
  void operator()(const Field& mark) { paintField(canvas_, mark, shown_); }
  void operator()(const Network& mark) { paintNetwork(canvas_, mark, style_); }

  void operator()(const Handle& mark) {
    const Vec2 at = viewport_.at(mark.x, mark.y);
    if (!canvas_.bounds.grown(12).contains(at)) return;
    painter_.dots(std::array{Dot{at, 13, solid().faded(0.18)}, Dot{at, 8, canvas_.theme.paper},
                             Dot{at, 7, solid(), Shape::Ring}, Dot{at, 2.5, solid()}});
    canvas_.labelBeside(mark.label, at, 13, {0, -1}, solid());
  }

 private:
  Color solid() const { return canvas_.theme.of(style_.ink); }

  // Empty where the given order will do: in a plane, or in a cloud too dense to show depth.
  Indices backToFront(const Points& mark) const {
    constexpr std::size_t kMostSorted = 4000;
    if (!viewport_.isSpace() || mark.z.empty() || mark.x.size() > kMostSorted) return {};
    Numbers nearness(mark.x.size());
    for (std::size_t i = 0; i < nearness.size(); ++i) {
      const double sum = mark.x[i] * viewport_.approach(0) + mark.y[i] * viewport_.approach(1) +
                         mark.z[i] * viewport_.approach(2);
      nearness[i] = std::isnan(sum) ? 0 : sum;
    }
    Indices order(nearness.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t i) { return nearness[i]; });
    return order;
  }

  Canvas& canvas_;
  Painter& painter_;
  const Viewport& viewport_;
  const ShownLayer& shown_;
  const Style& style_;
  Color color_;
  Stroke stroke_;
};

}  // namespace

void paintLayer(Canvas& canvas, const ShownLayer& shown) {
  std::visit(MarkPainter(canvas, shown), shown.layer().mark);
}

}  // namespace converge
