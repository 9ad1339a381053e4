#pragma once

#include <string>

#include "ui/widgets.h"

namespace converge {

struct Transport {
  bool playing = false;
  // "Step 1,204"
  std::string position;
  // Its marks are the changes made during the run.
  Widget timeline;
  Widget speed;
  std::string seed;
};

// Play, step, reset, timeline, speed and seed, in one row or more. Returns the height.
double drawTransportBar(Surface& surface, const Transport& transport, Vec2 corner, double width);

}  // namespace converge
