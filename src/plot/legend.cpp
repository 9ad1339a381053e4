#include "plot/legend.h"

#include <algorithm>

#include "plot/colormap.h"
#include "plot/paint_shapes.h"

namespace converge {
namespace {

constexpr double kRow = lineHeight(Font::Small);
constexpr double kGap = 12;
constexpr int kMostRows = 4;

template <class... Kinds>
bool isOneOf(const Mark& mark) {
  return (std::holds_alternative<Kinds>(mark) || ...);
}

}  // namespace

Legend::Legend(TextMeasure& measure, const std::vector<const ShownLayer*>& layers, double width) {
  for (const auto* shown : layers) add(shown->layer());
  flow(measure, width);
}

void Legend::add(Entry entry) {
  if (!entry.name.empty() && std::ranges::count(entries_, entry.name, &Entry::name) == 0) {
    entries_.push_back(std::move(entry));
  }
}

void Legend::add(const Layer& layer) {
  if (const auto* points = std::get_if<Points>(&layer.mark)) {
    if (points->groupNames.empty()) add({layer.name, Swatch::Dot, layer.style, points->shape});
    for (std::size_t group = 0; group < points->groupNames.size(); ++group) {
      add({points->groupNames[group], Swatch::Dot, Style{.ink = seriesInk(group)},
           groupShape(points->shape, group)});
    }
  } else if (isOneOf<ErrorBars, Network>(layer.mark) ||
             (isOneOf<Circles>(layer.mark) && !layer.style.theory)) {
    add({layer.name, Swatch::Dot, layer.style});
  } else if (isOneOf<Handle>(layer.mark)) {
    add({layer.name, Swatch::Dot, layer.style, Shape::Ring});
  } else if (const auto* image = std::get_if<Image>(&layer.mark)) {
    add({layer.name, Swatch::Shades, layer.style, Shape::Disc, image->colormap});
  } else if (isOneOf<Links>(layer.mark)) {
    add({layer.name, Swatch::Signs, layer.style});
  } else if (isOneOf<Bars, Band, Span, Polygons>(layer.mark) && !layer.style.theory) {
    add({layer.name, Swatch::Block, layer.style});
  } else if (isOneOf<Field>(layer.mark)) {
    add({layer.name, Swatch::Line, Style{.ink = Ink::Slate, .width = 1}});
  } else {
    add({layer.name, Swatch::Line, layer.style});
  }
}

void Legend::flow(TextMeasure& measure, double width) {
  Vec2 next;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    auto& entry = entries_[i];
    entry.name = fitText(measure, entry.name, Font::Small, width - entry.swatchWidth());
    const double needed = entry.swatchWidth() + measure.textWidth(entry.name, Font::Small);
    if (next.x > 0 && next.x + needed > width) next = {0, next.y + kRow};
    if (next.y >= kMostRows * kRow) {
      entries_[i - 1].name = "…";
      entries_[i - 1].swatch = Swatch::None;
      entries_.resize(i);
      return;
    }
    entry.at = next;
    next.x += std::ceil(needed) + kGap;
  }
}

double Legend::height() const { return entries_.empty() ? 0 : entries_.back().at.y + kRow; }

void Legend::paintSwatch(Painter& painter, const Entry& entry, Vec2 left, const Theme& theme) {
  // One thin, faint line shows less than the many of a mesh.
  const float least = entry.swatch == Swatch::Line ? 0.75F : 0.4F;
  const Color color = theme.of(entry.style.ink).faded(std::max(entry.style.opacity, least));
  if (entry.swatch == Swatch::Line) {
    painter.line(left, left + Vec2{18, 0},
                 {color, std::clamp(entry.style.width, 1.5F, 3.0F), entry.style.theory});
  } else if (entry.swatch == Swatch::Signs) {
    painter.line(left, left + Vec2{9, 0}, {theme.of(inkOfSign(1)), 3});
    painter.line(left + Vec2{9, 0}, left + Vec2{18, 0}, {theme.of(inkOfSign(-1)), 3});
  } else if (entry.swatch == Swatch::Shades) {
    const auto palette = paletteOf(entry.colormap, theme, 1);
    const auto shades = telltaleShades(entry.colormap);
    for (int i = 0; i < 3; ++i)
      painter.fill({left.x + 6 * i, left.y - 5, 6, 10}, palette[shades[i]]);
  } else if (entry.swatch == Swatch::Dot) {
    painter.dot({left + Vec2{5, 0}, 4, color, entry.shape});
  } else if (entry.swatch == Swatch::Block) {
    painter.fill(Rect::around(left + Vec2{5, 0}, 5), color);
  }
}

void Legend::paint(Painter& painter, Vec2 origin, const Theme& theme) const {
  for (const auto& entry : entries_) {
    paintSwatch(painter, entry, origin + entry.at + Vec2{0, 9}, theme);
    painter.text(entry.name, origin + entry.at + Vec2{entry.swatchWidth(), 0}, {theme.muted});
  }
}

}  // namespace converge
