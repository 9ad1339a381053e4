#pragma once

#include <string>

#include "ui/widgets.h"

namespace converge {

struct Transport {
  bool playing = false;
  // "Step 1,204"
  std::string position;
  Widget speed;
  std::string seed;
};

// Play, step, reset, speed and seed, in one row or two. Returns the height.
double drawTransportBar(Surface& surface, const Transport& transport, Vec2 corner, double width);

}  // namespace converge
