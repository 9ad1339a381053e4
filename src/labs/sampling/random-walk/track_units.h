#pragma once

#include <string>

#include "data/table.h"
#include "lab/report.h"
#include "lab/settings.h"

namespace converge::random_walk {

enum class Quantity { Time, Length };

// "X_um" and "x (µm)" both have the stem "x". The unit is empty where the heading has none.
struct Heading {
  std::string stem;
  std::string unit;
};

Heading headingOf(const Column& column, Quantity quantity);

struct Scale {
  // To seconds or µm; 1 where that is not known.
  double factor = 1;
  // Of the scaled numbers.
  std::string unit;
  bool known = false;
};

// By the unit that the student states, or else by the column's heading.
Scale scaleOf(const Column& column, Quantity quantity, const Settings& settings, Notices& notices);

}  // namespace converge::random_walk
