#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "lab/marks.h"

namespace converge {

// A place in the theme's palette, which is safe for colour-blind readers in light and dark.
enum class Ink : std::uint8_t {
  Blue,
  Orange,
  Green,
  Pink,
  Sky,
  Red,
  Gold,
  Violet,
  Brown,
  Slate,
  Text,
  Muted,
};

inline constexpr std::size_t kSeriesCount = 10;

// The colour of the n-th of several chains, optimisers or groups.
constexpr Ink seriesInk(std::size_t index) { return static_cast<Ink>(index % kSeriesCount); }

struct Style {
  Ink ink = Ink::Blue;
  float width = 2;  // of lines, in pixels
  float opacity = 1;
  // Theory is dashed, in every lab, and nothing else is.
  bool theory = false;
  // Points, lines, bars, arrows and nodes slide from one iterate to the next in a slow run.
  bool glide = false;
  // Shown only when the run is paused or slow enough to follow single steps.
  bool onlyWhenSlow = false;
  // Left out when an axis is fitted to the marks.
  bool ignoredByAxes = false;
  static auto fields(auto& m) {
    return std::tie(m.ink, m.width, m.opacity, m.theory, m.glide, m.onlyWhenSlow, m.ignoredByAxes);
  }
};

struct Layer {
  std::string name;  // in the legend, unless empty
  Mark mark;
  Style style;
  static auto fields(auto& m) { return std::tie(m.name, m.mark, m.style); }
};

struct Axis {
  std::string label;  // with its unit
  // Fitted to the marks where absent.
  std::optional<Interval> range;
  bool log = false;
  bool integer = false;
  // Names for the places 0, 1, 2 …; on a y axis they run downwards.
  Names categories;
  static auto fields(auto& m) { return std::tie(m.label, m.range, m.log, m.integer, m.categories); }
};

enum class Projection : std::uint8_t {
  Plane,
  Bare,   // a plane without axes, for pictures and graphs
  Space,  // rotatable
};

// A lab lists its main figure first. The next two stand beside it, and the rest follow in rows.
struct Figure {
  std::string id;
  std::string title;
  // What it shows, for screen readers and on hovering over the title.
  std::string description;
  // How to work it, shown small at its foot.
  std::string hint;
  Projection projection = Projection::Plane;
  // A unit has the same length on every axis.
  bool equalScales = false;
  Axis x, y, z;
  // Drawn in order.
  std::vector<Layer> layers;
  // Where named, a click on paper sends this action with {x, y}.
  std::string tapAction;
  // Where named, a drag draws instead of panning, and sends {fromX, fromY, x, y} for each piece.
  std::string strokeAction;
  // Layers travel on their own, so that unchanged ones need not be sent again.
  static auto fields(auto& m) {
    return std::tie(m.id, m.title, m.description, m.hint, m.projection, m.equalScales, m.x, m.y,
                    m.z, m.tapAction, m.strokeAction);
  }
};

}  // namespace converge
