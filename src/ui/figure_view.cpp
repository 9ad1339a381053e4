#include "ui/figure_view.h"

#include <algorithm>
#include <utility>

#include "plot/paint_network.h"
#include "ui/tooltip.h"
#include "ui/widgets.h"

namespace converge {
namespace {

constexpr double kTool = 24;

const Network* editableNetwork(const Plot& plot) {
  for (const auto* shown : plot.layers()) {
    const auto* network = std::get_if<Network>(&shown->layer().mark);
    if (network != nullptr && network->editable) return network;
  }
  return nullptr;
}

Vec2 pointer() { return fromImGui(ImGui::GetIO().MousePos); }

void act(Surface& surface, std::string name, Numbers arguments) {
  surface.gestures.push_back({Gesture::Kind::Action, std::move(name), std::move(arguments)});
}

// The values at a pixel, rounded to about what a pixel spans, so that links stay short.
Vec2 placeAt(const Viewport& viewport, Vec2 pixel) {
  const auto& area = viewport.area();
  pixel = {std::clamp(pixel.x, area.x, area.right()), std::clamp(pixel.y, area.y, area.bottom())};
  const Vec2 values = viewport.valuesAt(pixel);
  const Vec2 grain = viewport.valuesAt(pixel + Vec2{1, 1}) - values;
  const auto rounded = [](double value, double step) {
    const double perUnit = std::pow(10.0, -std::floor(std::log10(std::abs(step))));
    return perUnit >= 1 ? std::round(value * perUnit) / perUnit : std::round(value);
  };
  return {rounded(values.x, grain.x), rounded(values.y, grain.y)};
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

}  // namespace

void FigureViews::show(Surface& surface, Painter& painter, ShownFigure& figure, const Rect& rect,
                       bool slow) {
  const auto& frame = figure.frame;
  const Plot plot(painter, figure, rect, {.slow = slow, .titleInset = 2 * kTool + 8});
  plot.paint(painter, surface.theme);

  const bool hovered = surface.item({"figure", frame.id, rect.inset(0, kTool, 0, 0), frame.title,
                                     frame.description + " " + frame.hint});
  const bool held = ImGui::IsItemActive();
  const auto under = hovered && !(held && grip_.moved) ? pick(plot, pointer()) : std::nullopt;
  if (ImGui::IsItemActivated()) press(under, pointer());
  if (held) drag(surface, plot, figure.view);
  if (ImGui::IsItemDeactivated() && hovered && !grip_.moved)
    click(surface, plot, under, figure.view);
  applyCommands(plot, figure.view);

  showSelection(surface, painter, plot, hovered);
  if (held && grip_.moved) {
    surface.cursor = "grabbing";
  } else if (under) {
    showPick(surface, painter, *under, pointer());
    surface.cursor = under->handle != nullptr ? "grab" : under->node || under->row ? "pointer" : "";
  } else if (!held && Rect{rect.x, rect.y, rect.width - 3 * kTool, kTool}.contains(pointer())) {
    showTooltip(surface, "", wrapText(painter, frame.description, Font::Small, 300), pointer());
  }

  addHandleTwins(surface, plot);
  const auto tool = [&](const char* kind, double fromRight, Icon icon) {
    const Rect box = {rect.right() - fromRight, rect.y - 2, kTool, kTool};
    drawIconButton(surface, {kind, frame.id, box, frame.title}, icon, false);
  };
  if (figure.view != View{}) tool("reset-view", 2 * kTool + 4, Icon::Fit);
  tool("export", kTool, Icon::Download);
}

void FigureViews::applyCommands(const Plot& plot, View& view) const {
  const auto& viewport = plot.viewport();
  Vec2 shift;
  Vec2 about = viewport.area().centre();
  double zoom = 1;
  for (const auto& command : commands_) {
    if (command.figure != plot.frame().id) continue;
    if (command.reset) view = {};
    shift = shift + command.shift;
    zoom *= command.zoom;
    about = command.about.value_or(about);
  }
  if (zoom != 1) {
    view = viewport.zoomed(view, about, zoom);
  } else if (shift != Vec2{}) {
    view = viewport.dragged(view, shift);
  }
}

void FigureViews::press(const std::optional<Pick>& under, Vec2 pointer) {
  grip_ = {};
  if (!under || !under->at) return;
  grip_.node = under->node;
  grip_.offset = *under->at - pointer;
  if (under->handle != nullptr) grip_.handleAction = under->handle->action;
}

void FigureViews::drag(Surface& surface, const Plot& plot, View& view) {
  const Vec2 delta = fromImGui(ImGui::GetIO().MouseDelta);
  if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3) || delta == Vec2{}) return;
  grip_.moved = true;
  if (grip_.handleAction.empty() && !grip_.node) {
    view = plot.viewport().dragged(view, delta);
    return;
  }
  const Vec2 place = placeAt(plot.viewport(), pointer() + grip_.offset);
  if (grip_.node) {
    act(surface, network_action::kMoveNode, {static_cast<double>(*grip_.node), place.x, place.y});
  } else {
    act(surface, grip_.handleAction, {place.x, place.y});
  }
}

void FigureViews::click(Surface& surface, const Plot& plot, const std::optional<Pick>& under,
                        View& view) {
  const bool twice = ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] == 2;
  const auto earlier = std::exchange(selected_, std::nullopt);
  if (under && under->node) {
    const double node = *under->node;
    if (!earlier) {
      selected_ = {plot.frame().id, *under->node};
    } else if (earlier->node != node) {
      act(surface, network_action::kToggleLink, {static_cast<double>(earlier->node), node});
    } else if (twice) {
      act(surface, network_action::kRemoveNode, {node});
    }
  } else if (twice && editableNetwork(plot) != nullptr) {
    const Vec2 place = placeAt(plot.viewport(), pointer());
    act(surface, network_action::kAddNode, {place.x, place.y});
  } else if (twice) {
    view = {};
  } else if (under && under->row) {
    surface.gestures.push_back({Gesture::Kind::Row,
                                plot.frame().id,
                                {static_cast<double>(*under->row), under->at->x, under->at->y}});
  }
}

void FigureViews::showSelection(Surface& surface, Painter& painter, const Plot& plot,
                                bool hovered) {
  if (!selected_ || selected_->figure != plot.frame().id) return;
  const auto* network = editableNetwork(plot);
  const auto node = selected_->node;
  if (network == nullptr || node >= network->x.size()) {
    selected_.reset();
    return;
  }
  const Vec2 at = plot.viewport().at(network->x[node], network->y[node]);
  if (!plot.bounds().contains(at)) return;
  painter.dot(
      {at, nodeRadius(plot.viewport(), *network, node) + 5, surface.theme.text, Shape::Ring});
  if (hovered) painter.line(at, pointer(), {surface.theme.text.faded(0.5), 1.5});
}

}  // namespace converge
