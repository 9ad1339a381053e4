#pragma once

#include <string>
#include <vector>

#include "plot/geometry.h"
#include "plot/theme.h"
#include "ui/typeface.h"

namespace converge {

// Where the page must lay an HTML element over the canvas.
struct Twin {
  // "control" and "entry" (a slider's typed value) name a widget; "slot" a block of HTML; and
  // "figure", "handle", "reset-view" and "export" a figure.
  std::string kind;
  std::string id;
  Rect rect;
  std::string label;
  std::string description;
  bool operator==(const Twin&) const = default;
};

// What the student did in a figure: a lab's action, or a click on a row in the named figure.
struct Gesture {
  enum class Kind { Action, Row };
  Kind kind;
  std::string name;
  Numbers arguments;
};

// What the parts of the interface draw on, and report to, during one frame.
struct Surface {
  const Theme& theme;
  Typeface& typeface;
  std::vector<Twin> twins;
  std::vector<Gesture> gestures;
  const char* cursor = "";

  // Makes the twin's place an ImGui item, and returns whether the pointer is over it.
  bool item(Twin twin);
  void text(const std::string& text, Vec2 at, const TextStyle& style) const;
  void box(const Rect& rect, Color fill, Color border, float rounding = 6) const;
};

}  // namespace converge
