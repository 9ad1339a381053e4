#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plot/picking.h"
#include "ui/surface.h"

namespace converge {

// A pan, zoom or reset that came by wheel, pinch, key or button.
struct ViewCommand {
  std::string figure;
  Vec2 shift;
  double zoom = 1;
  // The figure's middle where absent.
  std::optional<Vec2> about;
  bool reset = false;
};

// Shows figures, and turns what the pointer does in them into changes of view and gestures.
class FigureViews {
 public:
  void show(Surface& surface, Painter& painter, ShownFigure& figure, const Rect& rect, bool slow);
  void queue(ViewCommand command) { commands_.push_back(std::move(command)); }
  // Call once all figures of a frame are shown.
  void finishFrame() { commands_.clear(); }

 private:
  // What was under the pointer when its button went down.
  struct Grip {
    std::string handleAction;
    std::optional<std::uint32_t> node;
    Vec2 offset;
    bool moved = false;
  };

  struct SelectedNode {
    std::string figure;
    std::uint32_t node;
  };

  void applyCommands(const Plot& plot, View& view) const;
  void press(const std::optional<Pick>& under, Vec2 pointer);
  void drag(Surface& surface, const Plot& plot, View& view);
  void click(Surface& surface, const Plot& plot, const std::optional<Pick>& under, View& view);
  void showSelection(Surface& surface, Painter& painter, const Plot& plot, bool hovered);

  std::vector<ViewCommand> commands_;
  Grip grip_;
  std::optional<SelectedNode> selected_;
};

}  // namespace converge
