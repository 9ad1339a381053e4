#pragma once

#include <string>
#include <vector>

#include "ui/icons.h"
#include "ui/surface.h"

// Widgets are drawn here and worked through their twins, so that pointer, touch, keyboard and
// screen reader all take one path.

namespace converge {

struct TrackMark {
  double fraction = 0;
  std::string label;
};

struct Widget {
  enum class Kind { Slider, Select, Field, Paragraph, Toggle, Button, Disclosure, Html };

  Kind kind = Kind::Button;
  std::string id;
  std::string label;
  // The value as it is shown.
  std::string text;
  double fraction = 0;
  bool on = false;
  // Greyed: a value that the lab chose, or one that has no effect at present.
  bool faint = false;
  std::vector<TrackMark> marks;
  // The room that the twin of an Html widget needs, since it draws itself.
  double height = 0;
};

// Draws the widgets in a column on a panel, and returns the panel's height.
double drawControlPanel(Surface& surface, const std::vector<Widget>& widgets, Vec2 corner,
                        double width);

// Where a share of the track lies.
double alongTrack(const Rect& track, double fraction);
void drawTrack(Surface& surface, const Widget& widget, const Rect& rect);
void drawEntry(Surface& surface, Twin twin, const std::string& text, bool faint);
// Drawn smaller than its twin by the margin.
void drawIconButton(Surface& surface, Twin twin, Icon icon, bool primary, double margin = 0);

}  // namespace converge
