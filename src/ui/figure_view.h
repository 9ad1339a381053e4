#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "plot/key_cursor.h"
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

// Shows figures, and hands what the pointer and the keys do in them to the Hand.
class FigureViews {
 public:
  void show(Surface& surface, Painter& painter, ShownFigure& figure, const Rect& rect, bool slow);
  void queue(ViewCommand command) { commands_.push_back(std::move(command)); }
  void queue(KeyCommand command) { keys_.push_back(std::move(command)); }
  void setPrecision(Precision precision) { precision_ = precision; }
  void liftOffered() { hand_.liftOffered(); }
  void putBack() { hand_.putBack(); }
  // Call once all figures of a frame are shown. Returns what was done in them.
  std::vector<Gesture> finishFrame();

  bool isEditing() const { return hand_.isEditing(); }
  // Whether a finger there would drag a mark or draw, as the figure was last shown.
  bool fingerEdits(TextMeasure& measure, const ShownFigure& figure, Vec2 at) const;

 private:
  void followPointer(const Plot& plot, View& view, bool hovered);
  void followKeys(Surface& surface, const Plot& plot, View& view);
  void applyCommands(const Plot& plot, View& view) const;
  void showPointer(Surface& surface, Painter& painter, const Plot& plot) const;
  void showKeyCursor(Surface& surface, Painter& painter, const Plot& plot, Vec2 at) const;
  void showSelection(Surface& surface, Painter& painter, const Plot& plot,
                     std::optional<Vec2> pointer) const;

  std::vector<ViewCommand> commands_;
  std::vector<KeyCommand> keys_;
  Precision precision_ = kMouse;
  Hand hand_;
  KeyCursor cursor_;
  std::map<std::string, Rect> places_;
  bool sawHand_ = false;
};

}  // namespace converge
