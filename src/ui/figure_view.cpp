#include "ui/figure_view.h"

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "plot/paint_network.h"
#include "ui/tooltip.h"
#include "ui/widgets.h"

namespace converge {
namespace {

constexpr double kTool = 24;

Vec2 pointer() { return fromImGui(ImGui::GetIO().MousePos); }

// Every place that the pointer has passed since the last frame, so that a quick stroke stays round.
std::vector<Vec2> pointerTrail() {
  std::vector<Vec2> trail;
  for (const auto& event : ImGui::GetCurrentContext()->InputEventsTrail) {
    if (event.Type != ImGuiInputEventType_MousePos) continue;
    const ImVec2 at = {event.MousePos.PosX, event.MousePos.PosY};
    if (ImGui::IsMousePosValid(&at)) trail.push_back(fromImGui(at));
  }
  return trail;
}

void addHandleTwins(Surface& surface, const Plot& plot) {
  for (const auto* shown : plot.layers()) {
    const auto* handle = std::get_if<Handle>(&shown->layer().mark);
    if (handle == nullptr || plot.viewport().isSpace()) continue;
    const Vec2 at = plot.viewport().at(handle->x, handle->y);
    if (!plot.bounds().contains(at)) continue;
    surface.twins.push_back({"handle", plot.frame().id + "/" + handle->action,
                             Rect::around({std::round(at.x), std::round(at.y)}, 16),
                             handle->label});
  }
}

double toolPitch(const Surface& surface) { return surface.sized(kTool + 4); }

void drawTools(Surface& surface, const ShownFigure& figure, const Rect& rect) {
  const auto tool = [&](const char* kind, int fromRight, Icon icon) {
    const double size = surface.sized(kTool);
    const Vec2 centre = {rect.right() - size / 2 - fromRight * toolPitch(surface), rect.y + 10};
    drawIconButton(surface,
                   {kind, figure.frame.id, Rect::around(centre, size / 2), figure.frame.title},
                   icon, false, surface.touch ? 7 : 0);
  };
  if (figure.view != View{}) tool("reset-view", 2, Icon::Fit);
  tool("table", 1, Icon::Table);
  tool("export", 0, Icon::Download);
}

void showLifted(Surface& surface, Painter& painter, const Plot& plot, Vec2 values) {
  const Vec2 at = plot.viewport().at(values.x, values.y);
  if (!plot.bounds().contains(at)) return;
  painter.dot({at, 14, surface.theme.of(Ink::Red), Shape::Ring});
  showTooltip(surface, "", {surface.touch ? "Tap its new place" : "Click its new place"}, at);
}

}  // namespace

void FigureViews::show(Surface& surface, Painter& painter, ShownFigure& figure, const Rect& rect,
                       bool slow) {
  const auto& frame = figure.frame;
  const double tools = (figure.view == View{} ? 2 : 3) * toolPitch(surface);
  const Plot plot(painter, figure, rect,
                  {.slow = slow, .titleInset = tools, .viewport = hand_.heldViewport(frame.id)});
  plot.paint(painter, surface.theme);
  places_[frame.id] = rect;

  followKeys(surface, plot, figure.view);
  const bool hovered = surface.item({"figure", frame.id, rect.inset(0, kTool, 0, 0), frame.title,
                                     frame.description, frame.hint, cursor_.help(plot)});
  followPointer(plot, figure.view, hovered);
  applyCommands(plot, figure.view);
  sawHand_ = sawHand_ || hand_.isIn(frame.id);

  const auto cursor = cursor_.placeIn(plot, hand_);
  showSelection(surface, painter, plot, hovered && !cursor ? pointer() : cursor);
  const auto lifted = hand_.liftedFrom(frame.id);
  if (lifted) showLifted(surface, painter, plot, *lifted);
  if (cursor) {
    showKeyCursor(surface, painter, plot, *cursor);
  } else if (lifted && hovered) {
    surface.cursor = "crosshair";
  } else if (hovered || hand_.isIn(frame.id)) {
    showPointer(surface, painter, plot);
  } else if (Rect{rect.x, rect.y, rect.width - tools, kTool}.contains(pointer()) &&
             !ImGui::IsAnyItemActive()) {
    showTooltip(surface, "", wrapText(painter, frame.description, Font::Small, 300), pointer());
  }
  addHandleTwins(surface, plot);
  drawTools(surface, figure, rect);
}

std::vector<Gesture> FigureViews::finishFrame() {
  commands_.clear();
  keys_.clear();
  // Its figure may have gone.
  if (!std::exchange(sawHand_, false)) hand_.letGo();
  return hand_.takeGestures();
}

bool FigureViews::fingerEdits(TextMeasure& measure, const ShownFigure& figure, Vec2 at) const {
  const auto place = places_.find(figure.frame.id);
  return place != places_.end() && editsAt(Plot(measure, figure, place->second, {}), at, kFinger);
}

void FigureViews::followPointer(const Plot& plot, View& view, bool hovered) {
  if (ImGui::IsItemActivated()) return hand_.press(plot, pointer(), precision_);
  const bool released = ImGui::IsItemDeactivated();
  if (!ImGui::IsItemActive() && !released) return;
  // A press that became a scroll or a pinch has lost its pointer.
  if (!ImGui::IsMousePosValid()) return hand_.letGo();
  hand_.move(plot, pointerTrail(), view);
  if (released && hovered) {
    hand_.release(plot, ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] == 2, view);
  }
  if (released) hand_.letGo();
}

void FigureViews::followKeys(Surface& surface, const Plot& plot, View& view) {
  for (const auto& command : keys_) {
    if (command.figure == plot.frame().id)
      surface.spoken = cursor_.obey(command, plot, hand_, view);
  }
}

void FigureViews::applyCommands(const Plot& plot, View& view) const {
  const auto& viewport = plot.viewport();
  Vec2 shift;
  std::optional<Vec2> about;
  double zoom = 1;
  for (const auto& command : commands_) {
    if (command.figure != plot.frame().id) continue;
    if (command.reset) view = {};
    shift = shift + command.shift;
    zoom *= command.zoom;
    if (!about) about = command.about;
  }
  if (zoom != 1) {
    view = viewport.zoomed(view, about.value_or(viewport.area().centre()), zoom, shift);
  } else if (shift != Vec2{}) {
    view = viewport.dragged(view, shift);
  }
}

void FigureViews::showPointer(Surface& surface, Painter& painter, const Plot& plot) const {
  const auto& frame = plot.frame();
  const bool draws = !frame.strokeAction.empty();
  if (hand_.hasMoved()) {
    surface.cursor = draws ? "crosshair" : "grabbing";
    return;
  }
  const auto under = pick(plot, pointer(), precision_.reach).value_or(Pick{});
  // On a drawing pad, the values would only be in the way.
  if (under.at || !draws) showPick(surface, painter, under, pointer());
  if (under.node || (under.row && !under.grab)) {
    surface.cursor = "pointer";
  } else if (under.grab) {
    surface.cursor = "grab";
  } else if ((draws || !frame.tapAction.empty()) && plot.bounds().contains(pointer())) {
    surface.cursor = "crosshair";
  }
}

void FigureViews::showKeyCursor(Surface& surface, Painter& painter, const Plot& plot,
                                Vec2 at) const {
  const bool holding = hand_.isIn(plot.frame().id);
  const auto& theme = surface.theme;
  for (const Stroke stroke :
       {Stroke{theme.paper, 4.5}, Stroke{holding ? theme.of(Ink::Red) : theme.text, 2}}) {
    for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
      painter.line(at + side * 6, at + side * 18, stroke);
    }
  }
  if (const auto under = holding ? std::nullopt : pick(plot, at, kKeys.reach)) {
    showPick(surface, painter, *under, at);
  }
}

void FigureViews::showSelection(Surface& surface, Painter& painter, const Plot& plot,
                                std::optional<Vec2> pointer) const {
  const auto node = hand_.selectedNode(plot.frame().id);
  const auto* network = node ? editableNetwork(plot) : nullptr;
  if (network == nullptr || *node >= network->x.size()) return;
  const Vec2 at = plot.viewport().at(network->x[*node], network->y[*node]);
  if (!plot.bounds().contains(at)) return;
  painter.dot(
      {at, nodeRadius(plot.viewport(), *network, *node) + 5, surface.theme.text, Shape::Ring});
  if (pointer) painter.line(at, *pointer, {surface.theme.text.faded(0.5), 1.5});
}

}  // namespace converge
