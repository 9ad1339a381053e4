#include "ui/screen_painter.h"

#include <algorithm>

namespace converge {

using Kind = DisplayList::Kind;

void DisplayList::clear() {
  vertices.clear();
  indices.clear();
  dots.clear();
  pictures.clear();
  batches.clear();
}

DisplayList::Batch& ScreenPainter::batchOf(Kind kind, std::size_t first) {
  auto& batches = list_.batches;
  if (batches.empty() || batches.back().kind != kind || batches.back().clip != clip_) {
    batches.push_back({.kind = kind, .clip = clip_, .first = first});
  }
  return batches.back();
}

void ScreenPainter::addFillVertex(Vec2 at, Color color) {
  list_.vertices.push_back({static_cast<float>(at.x), static_cast<float>(at.y), 0, 1, 0, color});
}

void ScreenPainter::addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  batchOf(Kind::Shapes, list_.indices.size()).count += 3;
  list_.indices.insert(list_.indices.end(), {a, b, c});
}

void ScreenPainter::addStrip(std::uint32_t first) {
  auto& indices = list_.indices;
  auto& batch = batchOf(Kind::Shapes, indices.size());
  for (std::uint32_t last = first + 2; last < list_.vertices.size(); ++last) {
    indices.push_back(last - 2);
    indices.push_back(last - 1);
    indices.push_back(last);
  }
  batch.count = indices.size() - batch.first;
}

void ScreenPainter::polyline(std::span<const Vec2> points, const Stroke& stroke) {
  const auto halfWidth = static_cast<float>(weight_ * stroke.width / 2);
  const auto reach = static_cast<float>(halfWidth + 0.75 / pixelRatio_);
  const double periodsPerPixel = stroke.dashed ? 1 / (weight_ * dashPeriod(stroke)) : 0;
  const auto first = static_cast<std::uint32_t>(list_.vertices.size());
  double travelled = 0;
  const auto addRung = [&](Vec2 at, Vec2 normal) {
    for (const float offset : {-reach, reach}) {
      const Vec2 place = at + normal * offset;
      list_.vertices.push_back({static_cast<float>(place.x), static_cast<float>(place.y), offset,
                                halfWidth, static_cast<float>(travelled * periodsPerPixel),
                                stroke.color});
    }
  };

  Vec2 before;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Vec2 step = points[i + 1] - points[i];
    const double length = step.length();
    if (length == 0) continue;
    const Vec2 normal = step.turned() * (1 / length);
    const double agreement = normal.dot(before);
    // A gentle bend is mitred. A mitre on a sharp one would be a spike, so that is bevelled.
    if (agreement > 0.3) {
      addRung(points[i], (normal + before) * (1 / (1 + agreement)));
    } else {
      if (travelled > 0) addRung(points[i], before);
      addRung(points[i], normal);
    }
    travelled += length;
    before = normal;
  }
  if (travelled == 0) return;
  addRung(points.back(), before);
  addStrip(first);
}

void ScreenPainter::polygon(std::span<const Vec2> corners, Color color) {
  const auto first = static_cast<std::uint32_t>(list_.vertices.size());
  for (const Vec2 corner : corners) addFillVertex(corner, color);
  for (std::uint32_t i = 2; i < corners.size(); ++i) addTriangle(first, first + i - 1, first + i);
}

void ScreenPainter::ribbon(std::span<const Vec2> one, std::span<const Vec2> other, Color color) {
  const auto first = static_cast<std::uint32_t>(list_.vertices.size());
  for (std::size_t i = 0; i < one.size(); ++i) {
    addFillVertex(one[i], color);
    addFillVertex(other[i], color);
  }
  addStrip(first);
}

void ScreenPainter::dots(std::span<const Dot> dots) {
  batchOf(Kind::Dots, list_.dots.size()).count += dots.size();
  list_.dots.insert(list_.dots.end(), dots.begin(), dots.end());
}

void ScreenPainter::raster(const Raster& raster, const Rect& area, const Palette& palette) {
  list_.batches.push_back({.kind = Kind::Raster, .clip = clip_, .first = list_.pictures.size()});
  list_.pictures.push_back({&raster, area, palette});
}

void ScreenPainter::text(const std::string& text, Vec2 at, const TextStyle& style) {
  auto& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(toImGui(clip_.topLeft()), toImGui(clip_.bottomRight()));
  typeface_.draw(list, text, at, style);
  list.PopClipRect();
}

}  // namespace converge
