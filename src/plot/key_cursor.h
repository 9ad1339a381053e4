#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "plot/hand.h"

namespace converge {

struct KeyCommand {
  // In the order of `commands` in web/stage/figure-keys.ts.
  enum class Kind { Show, Move, Next, Previous, Hold, Click, Remove, Leave };

  std::string figure;
  Kind kind = Kind::Show;
  Vec2 by;
};

// A pointer that the keyboard moves, so that every gesture of every lab can be made with keys.
class KeyCursor {
 public:
  // Returns what a screen reader should say.
  std::string obey(const KeyCommand& command, const Plot& plot, Hand& hand, View& view);
  // Absent unless it is shown in this figure.
  std::optional<Vec2> placeIn(const Plot& plot, const Hand& hand) const;
  // The keys that work in the figure at present.
  std::string help(const Plot& plot) const;

 private:
  bool isIn(const Plot& plot) const { return shown_ && figure_ == plot.frame().id; }
  void show(const Plot& plot);
  void jump(const Plot& plot, bool forwards);
  void putAt(const Plot& plot, Vec2 place);

  std::string figure_;
  bool shown_ = false;
  // From the middle of the figure.
  Vec2 offset_;
  // The mark that it last jumped to. While it rests there, it goes where the mark goes.
  std::optional<std::size_t> stop_;
  bool onStop_ = false;
};

}  // namespace converge
