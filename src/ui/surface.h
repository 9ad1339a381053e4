#pragma once

#include <string>
#include <vector>

#include "plot/geometry.h"
#include "plot/theme.h"
#include "ui/typeface.h"

namespace converge {

inline constexpr double kFingerSize = 44;

// Where the page must lay an HTML element over the canvas.
struct Twin {
  // "control" and "entry" (a slider's typed value) name a widget; "slot" a block of HTML; and
  // "figure", "handle", "reset-view", "table" and "export" a figure.
  std::string kind;
  std::string id;
  Rect rect;
  std::string label;
  std::string description;
  // How to work a figure: with the pointer, and with keys.
  std::string hint;
  std::string keys;
  bool operator==(const Twin&) const = default;
};

// What the parts of the interface draw on, and report to, during one frame.
struct Surface {
  const Theme& theme;
  Typeface& typeface;
  // Fingers are the main pointer.
  bool touch = false;
  std::vector<Twin> twins;
  const char* cursor = "";
  // For screen readers: what the keyboard's cursor has come to.
  std::string spoken;

  // The size of a control that is so large for a mouse.
  double sized(double forMouse) const { return touch ? kFingerSize : forMouse; }
  // Makes the twin's place an ImGui item, and returns whether the pointer is over it.
  bool item(Twin twin);
  void text(const std::string& text, Vec2 at, const TextStyle& style) const;
  void box(const Rect& rect, Color fill, Color border, float rounding = 6) const;
};

}  // namespace converge
