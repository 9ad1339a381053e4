#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plot/plot.h"

namespace converge {

// What lies under the pointer.
struct Pick {
  // Absent over a field or a picture, which has a value everywhere.
  std::optional<Vec2> at;
  double radius = 4;
  std::string heading;
  std::vector<std::string> lines;
  const Handle* handle = nullptr;
  // A node that the student may edit.
  std::optional<std::uint32_t> node;
  // A row of the data, from 0.
  std::optional<std::uint32_t> row;
};

std::optional<Pick> pick(const Plot& plot, Vec2 pointer);

}  // namespace converge
