#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "lab/parameter.h"

// Marks are in the coordinates of their figure's axes. `z` is filled only in a figure of space.
// Whatever is not finite, or not positive on a logarithmic axis, is left out.
// `fields` lists the members that travel from the engine to the page.

namespace converge {

using Indices = std::vector<std::uint32_t>;

struct Interval {
  double low = 0;
  double high = 1;
  bool operator==(const Interval&) const = default;
};

enum class Shape : std::uint8_t { Disc, Ring, Square, Diamond, Cross };

struct Points {
  Numbers x, y, z;
  float radius = 3;  // pixels
  Shape shape = Shape::Disc;
  // Colour by group, with a legend; an index past the names is drawn grey.
  Indices groups;
  Names groupNames;
  // Shown on hovering.
  Names names;
  // The rows of the data, from 0. A click on such a point offers to leave the row out.
  Indices rows;
  // Where named, dragging point i sends this action with {i, x, y}.
  std::string dragAction;
  static auto fields(auto& m) {
    return std::tie(m.x, m.y, m.z, m.radius, m.shape, m.groups, m.groupNames, m.names, m.rows,
                    m.dragAction);
  }
};

// A NaN breaks the line, so one mark can hold many.
struct Line {
  Numbers x, y, z;
  static auto fields(auto& m) { return std::tie(m.x, m.y, m.z); }
};

struct Band {
  Numbers x, low, high;
  static auto fields(auto& m) { return std::tie(m.x, m.low, m.high); }
};

// Filled and convex. A NaN stands between two.
struct Polygons {
  Numbers x, y;
  static auto fields(auto& m) { return std::tie(m.x, m.y); }
};

// Filled, with radii in the units of the axes.
struct Circles {
  Numbers x, y, radii;
  static auto fields(auto& m) { return std::tie(m.x, m.y, m.radii); }
};

// Segments as wide as their weights, from −1 to 1: blue where positive, orange where negative.
struct Links {
  Numbers fromX, fromY, x, y, weights;
  static auto fields(auto& m) { return std::tie(m.fromX, m.fromY, m.x, m.y, m.weights); }
};

// A dot with a vertical bar of ± error, and a horizontal one where `errorX` is filled.
struct ErrorBars {
  Numbers x, y, error, errorX;
  // These two are as in Points.
  Indices rows;
  std::string dragAction;
  static auto fields(auto& m) {
    return std::tie(m.x, m.y, m.error, m.errorX, m.rows, m.dragAction);
  }
};

// From zero, or from the edge of a logarithmic axis. Horizontal bars stand on the y axis.
struct Bars {
  Numbers position, length;
  double width = 0.8;
  bool horizontal = false;
  static auto fields(auto& m) { return std::tie(m.position, m.length, m.width, m.horizontal); }
};

struct Arrows {
  Numbers fromX, fromY, fromZ;
  Numbers x, y, z;
  Names labels;  // at the tips
  static auto fields(auto& m) {
    return std::tie(m.fromX, m.fromY, m.fromZ, m.x, m.y, m.z, m.labels);
  }
};

struct Ellipse {
  double x = 0, y = 0;
  double radiusA = 1, radiusB = 1;
  double angle = 0;  // of radius A from the x axis, in radians
  static auto fields(auto& m) { return std::tie(m.x, m.y, m.radiusA, m.radiusB, m.angle); }
};

// A line across the whole figure: at y = value, or at x = value where vertical.
struct Rule {
  double value = 0;
  bool vertical = false;
  std::string label;
  static auto fields(auto& m) { return std::tie(m.value, m.vertical, m.label); }
};

// A shaded stretch of the x axis, such as a burn-in.
struct Span {
  Interval x;
  std::string label;
  static auto fields(auto& m) { return std::tie(m.x, m.label); }
};

// Centred on its places.
struct Text {
  Numbers x, y, z;
  Names texts;
  static auto fields(auto& m) { return std::tie(m.x, m.y, m.z, m.texts); }
};

enum class Colormap : std::uint8_t {
  Ink,        // from paper to ink
  Diverging,  // blue, paper at the middle of the range, red
  Grey,       // from black to white, in either theme: for photographs
  Series,     // `series` stands in for `values`: n is seriesInk(n), and kNoSeries is paper
  Tints,      // the whole part picks a series, and the fraction how strong its pale tint is
};

inline constexpr std::uint8_t kNoSeries = 255;

// Square pixels, row by row from the top.
struct Image {
  int width = 0, height = 0;
  std::vector<float> values;
  Interval x, y;
  Interval range;
  Colormap colormap = Colormap::Ink;
  // Bytes, since a lattice of a million sites is sent for every frame.
  std::vector<std::uint8_t> series;

  std::size_t pixels() const {
    return colormap == Colormap::Series ? series.size() : values.size();
  }
  static auto fields(auto& m) {
    return std::tie(m.width, m.height, m.values, m.x, m.y, m.range, m.colormap, m.series);
  }
};

// A function sampled on a grid that includes the ends of x and y, row by row from y.low.
// In a plane it is shaded between contours at the levels; in space it is a surface.
struct Field {
  int width = 0, height = 0;
  Numbers values;
  Interval x, y;
  Numbers levels;  // rising
  // The deepest shade is at the lowest level (a loss), or else at the highest (a density).
  bool deepAtLow = true;
  static auto fields(auto& m) {
    return std::tie(m.width, m.height, m.values, m.x, m.y, m.levels, m.deepAtLow);
  }
};

// The gestures on an editable network. Nodes are given by index.
namespace network_action {
inline constexpr const char* kToggleLink = "toggle-link";  // from, to: one click on each
inline constexpr const char* kAddNode = "add-node";        // x, y: a double click on paper
inline constexpr const char* kRemoveNode = "remove-node";  // node: a double click on it
inline constexpr const char* kMoveNode = "move-node";      // node, x, y: a drag
}  // namespace network_action

struct Network {
  Numbers x, y;
  std::vector<float> radii;  // pixels
  Names names;               // drawn where there is room, larger nodes first
  Names details;             // shown on hovering, below the name
  Indices from, to;
  std::vector<float> strengths;  // of each link, from 0 to 1; empty for all alike
  Indices highlighted;
  bool directed = true;
  bool editable = false;
  static auto fields(auto& m) {
    return std::tie(m.x, m.y, m.radii, m.names, m.details, m.from, m.to, m.strengths, m.highlighted,
                    m.directed, m.editable);
  }
};

// Dragging it sends the action {x, y}. Unless the lab says otherwise in `act`, that sets the
// Point parameter of the same name.
struct Handle {
  double x = 0, y = 0;
  std::string action;
  std::string label;
  static auto fields(auto& m) { return std::tie(m.x, m.y, m.action, m.label); }
};

using Mark = std::variant<Points, Line, Band, ErrorBars, Bars, Arrows, Ellipse, Rule, Span, Text,
                          Image, Field, Network, Handle, Polygons, Circles, Links>;

}  // namespace converge
