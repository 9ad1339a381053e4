#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plot/plot.h"

namespace converge {

// What a drag sends: the action, with the index where there is one, and then the place.
struct Grab {
  std::string action;
  std::optional<std::uint32_t> index;

  bool operator==(const Grab&) const = default;
};

// What lies under the pointer.
struct Pick {
  // Absent over a field or a picture, which has a value everywhere.
  std::optional<Vec2> at;
  double radius = 4;
  std::string heading;
  std::vector<std::string> lines;
  std::optional<Grab> grab;
  // A node that the student may edit.
  std::optional<std::uint32_t> node;
  // A row of the data, from 0.
  std::optional<std::uint32_t> row;
};

// Marks further than `reach` pixels away are not meant.
std::optional<Pick> pick(const Plot& plot, Vec2 pointer, double reach = 12);

// The coordinates of the place itself.
Pick pickPaper(const Plot& plot, Vec2 pointer);

}  // namespace converge
