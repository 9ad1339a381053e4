#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "plot/picking.h"

namespace converge {

// What the student did in a figure: a lab's action, or a click on a row in the named figure. That
// has the row, its pixel, and 1 if `liftOffered` can move it.
struct Gesture {
  enum class Kind { Action, Row };
  // How it stands to the one before: a piece of a stroke adds to it, and a drag replaces it.
  enum class Sequel { None, Adds, Replaces };

  Kind kind;
  std::string name;
  Numbers arguments;
  Sequel sequel = Sequel::None;
};

// How exact an instrument is, in pixels.
struct Precision {
  // A mark this far away is meant.
  double reach;
  // A press that moves less is a click.
  double slack;
  // A move that starts upwards or downwards scrolls the page, and does not pan.
  bool scrolls = false;
};

inline constexpr Precision kMouse = {12, 3};
inline constexpr Precision kFinger = {22, 8, true};
inline constexpr Precision kKeys = {8, 0};

// Turns presses and moves, by mouse, finger or keys, into gestures and changes of view.
class Hand {
 public:
  void press(const Plot& plot, Vec2 at, Precision precision);
  // Through the places of the trail, in order. A pan changes the view.
  void move(const Plot& plot, std::span<const Vec2> trail, View& view);
  // A press that has not moved is a click, perhaps the second of two.
  void release(const Plot& plot, bool twice, View& view);
  void letGo() { grip_.reset(); }
  void removeNode(std::uint32_t node);
  // For those who cannot drag, a click lifts a mark and the next click puts it down. A click on a
  // row only offers it, since there is more to do with a row.
  void liftOffered() { lifted_ = offered_; }
  void putBack() { lifted_.reset(); }

  bool isIn(const std::string& figure) const { return grip_ && grip_->figure == figure; }
  bool hasMoved() const { return grip_ && grip_->moved; }
  // Whether it drags a mark or draws, as opposed to panning.
  bool isEditing() const { return grip_ && (grip_->grab || grip_->draws); }
  // Axes that followed the marks would run away from the hand, so they stay as it found them.
  const Viewport* heldViewport(const std::string& figure) const;
  // The first of two nodes to be linked.
  std::optional<std::uint32_t> selectedNode(const std::string& figure) const;
  // The values at which a mark was lifted.
  std::optional<Vec2> liftedFrom(const std::string& figure) const;

  std::vector<Gesture> takeGestures() { return std::exchange(gestures_, {}); }

 private:
  struct Grip {
    std::string figure;
    Viewport viewport;
    Precision precision;
    // The last place that was acted on.
    Vec2 at;
    std::optional<Grab> grab;
    // From the pointer to the grabbed mark.
    Vec2 offset;
    bool draws = false;
    bool moved = false;
  };

  struct SelectedNode {
    std::string figure;
    std::uint32_t node;
  };

  struct Lifted {
    std::string figure;
    Grab grab;
    Vec2 from;
  };

  void moveTo(const Plot& plot, Vec2 to, View& view);
  void click(const Plot& plot, const Grip& grip, bool twice, View& view);
  void clickNode(const Plot& plot, std::uint32_t node, bool twice);
  void put(const Grab& grab, Vec2 place, Gesture::Sequel sequel);
  void act(std::string name, Numbers arguments, Gesture::Sequel sequel = Gesture::Sequel::None);

  std::optional<Grip> grip_;
  std::optional<SelectedNode> selected_;
  std::optional<Lifted> offered_;
  std::optional<Lifted> lifted_;
  std::vector<Gesture> gestures_;
};

const Network* editableNetwork(const Plot& plot);

// Whether a drag from there would move a mark or draw.
bool editsAt(const Plot& plot, Vec2 at, Precision precision);

}  // namespace converge
