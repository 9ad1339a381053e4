#pragma once

#include <array>
#include <optional>

#include "lab/lab.h"
#include "numerics/classification/losses.h"

namespace converge::classification {

// Of each set, the figures draw no more rows than this.
inline constexpr Index kMostDrawn = 2000;

struct Sample {
  Matrix x;
  Labels labels;
  // In the table. The points that the student added come last, and have none.
  Rows rows;
};

// The rows and columns in use, and what was said in choosing them.
struct Data {
  Sample training, heldOut;
  Names features, titles;
  std::string label;
  Names classes;
  std::optional<ImageShape> image;
  // Around the first two features, before any point was moved or added.
  std::array<Interval, 2> frame;
  bool editable = false;
  Notices notices;
};

// The student's or the bundled table, or else one that is made here.
SharedTable tableOf(const Inputs& inputs);

// Throws an InputError if the table has nothing to classify.
Data readData(const Table& table, const Settings& settings, std::uint32_t seed);

// With room at both ends.
Interval frameAround(const Vector& values);

}  // namespace converge::classification
