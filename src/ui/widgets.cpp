#include "ui/widgets.h"

#include <algorithm>

namespace converge {
namespace {

constexpr double kBoxHeight = 30;
constexpr double kLabelHeight = 21;
// The thumb of the twin has these sizes, so the two travel alike (web/page/style/stage.css).
constexpr double kThumbRadius = 8;
constexpr double kFingerThumbRadius = 20;

void drawLabel(Surface& surface, const Widget& widget, Vec2 leftMiddle, double room) {
  const auto font =
      surface.typeface.textWidth(widget.label, Font::Body) > room ? Font::Small : Font::Body;
  surface.text(fitText(surface.typeface, widget.label, font, room), leftMiddle,
               {surface.theme.text, font, {0, 0.5}});
}

// Marks can lie close together, so their labels spread out, each on a leader.
void drawMarks(Surface& surface, std::vector<TrackMark> marks, const Rect& track) {
  constexpr double kGap = 8;
  std::ranges::sort(marks, {}, &TrackMark::fraction);
  Numbers halves;
  Numbers centres;
  double edge = track.x;
  double pushed = 0;
  for (const auto& mark : marks) {
    halves.push_back(surface.typeface.textWidth(mark.label, Font::Small) / 2);
    centres.push_back(std::max(alongTrack(track, mark.fraction), edge + halves.back()));
    pushed += centres.back() - alongTrack(track, mark.fraction);
    edge = centres.back() + halves.back() + kGap;
  }
  const double shift =
      std::min(pushed / static_cast<double>(marks.size()), centres[0] - halves[0] - track.x);
  edge = track.right();
  auto& list = *ImGui::GetWindowDrawList();
  const double y = track.centre().y;
  for (auto i = marks.size(); i-- > 0;) {
    const double centre = std::min(centres[i] - shift, edge - halves[i]);
    edge = centre - halves[i] - kGap;
    const double x = alongTrack(track, marks[i].fraction);
    for (const Vec2 point : {Vec2{x, y - 6}, Vec2{x, y + 9}, Vec2{centre, y + 16}}) {
      list.PathLineTo(toImGui(point));
    }
    list.PathStroke(packed(surface.theme.muted));
    surface.text(marks[i].label, {centre, y + 15}, {surface.theme.muted, Font::Small, {0.5, 0}});
  }
}

double drawSlider(Surface& surface, const Widget& widget, const Rect& row) {
  const double height = surface.sized(24);
  const double entryWidth =
      std::max(60.0, std::ceil(surface.typeface.textWidth(widget.text, Font::Body) / 8) * 8 + 16);
  drawLabel(surface, widget, {row.x, row.y + height / 2}, row.width - entryWidth - 6);
  const Rect track = {row.x, row.y + height, row.width, height};
  if (!widget.marks.empty()) drawMarks(surface, widget.marks, track);
  drawTrack(surface, widget, track);
  drawEntry(surface, {"entry", widget.id, {row.right() - entryWidth, row.y, entryWidth, height}},
            widget.text, widget.faint);
  return widget.marks.empty() ? 2 * height - (surface.touch ? 12 : 4) : 1.5 * height + 30;
}

double drawLabelledBox(Surface& surface, const Widget& widget, const Rect& row) {
  const auto& theme = surface.theme;
  const Rect box = {row.x, row.y + kLabelHeight, row.width, surface.sized(kBoxHeight)};
  drawLabel(surface, widget, {row.x, row.y + 9}, row.width);
  const bool opens = widget.kind == Widget::Kind::Select;
  surface.box(box, theme.paper,
              surface.item({"control", widget.id, box}) ? theme.muted : theme.rule);
  surface.text(fitText(surface.typeface, widget.text, Font::Body, box.width - (opens ? 34 : 16)),
               {box.x + 8, box.centre().y},
               {widget.faint ? theme.muted : theme.text, Font::Body, {0, 0.5}});
  if (opens) drawIcon(Icon::Down, {box.right() - 14, box.centre().y}, theme.muted);
  return kLabelHeight + box.height;
}

double drawParagraph(Surface& surface, const Widget& widget, const Rect& row) {
  constexpr std::size_t kMostLines = 8;
  constexpr double kLine = lineHeight(Font::Body);
  const auto& theme = surface.theme;
  auto lines = wrapText(surface.typeface, widget.text, Font::Body, row.width - 16);
  if (lines.size() > kMostLines) {
    lines.resize(kMostLines);
    lines.back() = "…";
  }
  const double height = kLine * static_cast<double>(lines.size());
  const Rect box = {row.x, row.y + kLabelHeight, row.width,
                    std::max(surface.sized(kBoxHeight), height + 10)};
  drawLabel(surface, widget, {row.x, row.y + 9}, row.width);
  surface.box(box, theme.paper,
              surface.item({"control", widget.id, box}) ? theme.muted : theme.rule);
  Vec2 at = {box.x + 8, box.centre().y - height / 2};
  for (const auto& line : lines) {
    surface.text(line, at, {widget.faint ? theme.muted : theme.text, Font::Body});
    at.y += kLine;
  }
  return kLabelHeight + box.height;
}

double drawHtmlLabel(Surface& surface, const Widget& widget, const Rect& row) {
  drawLabel(surface, widget, {row.x, row.y + 9}, row.width);
  surface.item({"control", widget.id, {row.x, row.y + kLabelHeight, row.width, widget.height}});
  return kLabelHeight + widget.height;
}

double drawToggle(Surface& surface, const Widget& widget, const Rect& row) {
  const auto& theme = surface.theme;
  const Rect whole = {row.x, row.y, row.width, surface.sized(26)};
  const bool hovered = surface.item({"control", widget.id, whole});
  const Rect pill = {whole.right() - 34, whole.centre().y - 10, 34, 20};
  const Color fill = widget.on ? theme.accent : theme.muted.faded(hovered ? 0.9 : 0.7);
  surface.box(pill, fill.faded(widget.faint ? 0.5 : 1), fill.faded(0), 10);
  ImGui::GetWindowDrawList()->AddCircleFilled(
      toImGui({widget.on ? pill.right() - 10 : pill.x + 10, pill.centre().y}), 7.5,
      packed(theme.paper), 24);
  drawLabel(surface, widget, {row.x, whole.centre().y}, row.width - 40);
  return whole.height;
}

double drawButton(Surface& surface, const Widget& widget, const Rect& row) {
  const auto& theme = surface.theme;
  const Rect box = {row.x, row.y, row.width, surface.sized(kBoxHeight)};
  const bool hovered = surface.item({"control", widget.id, box});
  surface.box(box, theme.accent.faded(hovered ? 0.18 : 0.08), theme.accent.faded(0.5));
  surface.text(fitText(surface.typeface, widget.label, Font::Strong, box.width - 12), box.centre(),
               {theme.accent, Font::Strong, {0.5, 0.5}});
  return box.height;
}

double drawDisclosure(Surface& surface, const Widget& widget, const Rect& row) {
  const auto& theme = surface.theme;
  const Rect box = {row.x, row.y + 3, row.width, surface.sized(28)};
  ImGui::GetWindowDrawList()->AddLine(toImGui(row.topLeft()), toImGui({row.right(), row.y}),
                                      packed(theme.rule));
  const Color color = surface.item({"control", widget.id, box}) ? theme.text : theme.muted;
  surface.text(widget.label, {box.x, box.centre().y}, {color, Font::Strong, {0, 0.5}});
  drawIcon(widget.on ? Icon::Up : Icon::Down, {box.right() - 14, box.centre().y}, color);
  return box.height - 2;
}

double drawWidget(Surface& surface, const Widget& widget, const Rect& row) {
  switch (widget.kind) {
    case Widget::Kind::Slider:
      return drawSlider(surface, widget, row);
    case Widget::Kind::Select:
    case Widget::Kind::Field:
      return drawLabelledBox(surface, widget, row);
    case Widget::Kind::Paragraph:
      return drawParagraph(surface, widget, row);
    case Widget::Kind::Html:
      return drawHtmlLabel(surface, widget, row);
    case Widget::Kind::Toggle:
      return drawToggle(surface, widget, row);
    case Widget::Kind::Button:
      return drawButton(surface, widget, row);
    case Widget::Kind::Disclosure:
      return drawDisclosure(surface, widget, row);
  }
  return 0;
}

}  // namespace

double drawControlPanel(Surface& surface, const std::vector<Widget>& widgets, Vec2 corner,
                        double width) {
  constexpr double kPadding = 14;
  constexpr double kGap = 12;
  double y = corner.y + kPadding;
  for (const auto& widget : widgets) {
    y += drawWidget(surface, widget, {corner.x + kPadding, y, width - 2 * kPadding, 0}) + kGap;
  }
  ImGui::GetBackgroundDrawList()->AddRectFilled(toImGui(corner), toImGui({corner.x + width, y}),
                                                packed(surface.theme.panel), 10);
  return y - corner.y;
}

double alongTrack(const Rect& track, double fraction) {
  return track.x + kThumbRadius + std::clamp(fraction, 0.0, 1.0) * (track.width - 2 * kThumbRadius);
}

void drawTrack(Surface& surface, const Widget& widget, const Rect& rect) {
  const auto& theme = surface.theme;
  const double overhang = surface.touch ? kFingerThumbRadius - kThumbRadius : 0;
  const bool hovered = surface.item({"control", widget.id, rect.inset(-overhang, 0, -overhang, 0)});
  const Color color = widget.faint ? theme.muted : theme.accent;
  const Vec2 thumb = {alongTrack(rect, widget.fraction), rect.centre().y};
  const auto rail = [&](double right, Color fill) {
    surface.box({rect.x + 1, thumb.y - 2, right - rect.x - 1, 4}, fill, fill.faded(0), 2);
  };
  rail(rect.right() - 1, theme.rule);
  rail(thumb.x, color);
  auto& list = *ImGui::GetWindowDrawList();
  if (hovered) list.AddCircleFilled(toImGui(thumb), 12, packed(color.faded(0.18)), 32);
  list.AddCircleFilled(toImGui(thumb), kThumbRadius, packed(color), 32);
  list.AddCircleFilled(toImGui(thumb), kThumbRadius - 2.5, packed(theme.paper), 32);
}

void drawEntry(Surface& surface, Twin twin, const std::string& text, bool faint) {
  const auto& theme = surface.theme;
  const Rect box = surface.touch ? twin.rect.inset(0, 4, 0, 4) : twin.rect;
  const bool hovered = surface.item(std::move(twin));
  surface.box(box, theme.paper, hovered ? theme.muted : theme.rule, 5);
  surface.text(fitText(surface.typeface, text, Font::Body, box.width - 12),
               {box.right() - 7, box.centre().y},
               {faint ? theme.muted : theme.text, Font::Body, {1, 0.5}});
}

void drawIconButton(Surface& surface, Twin twin, Icon icon, bool primary, double margin) {
  const auto& theme = surface.theme;
  const Rect box = twin.rect.grown(-margin);
  const bool hovered = surface.item(std::move(twin));
  const Color fill = (primary ? theme.accent : theme.panel).mixed(theme.text, hovered ? 0.12 : 0);
  surface.box(box, fill, fill.faded(0), primary ? box.height / 2 : 7);
  drawIcon(icon, box.centre(), primary ? theme.paper : theme.text);
}

}  // namespace converge
