#pragma once

#include <string>

#include "ui/widgets.h"

namespace converge {

struct Transport {
  bool playing = false;
  // "Step 1,204"
  std::string position;
  // Its marks are the changes made during the run. It is faint if the result takes no steps.
  Widget timeline;
  Widget speed;
  std::string seed;
};

// On a phone, speed and seed stand below the main figure, so that more of it is in view.
bool transportIsSplit(const Surface& surface, double width);

// Play, step, reset and timeline, and speed and seed unless it is split. These return their
// heights.
double drawTransportBar(Surface& surface, const Transport& transport, Vec2 corner, double width);
double drawSpeedAndSeed(Surface& surface, const Transport& transport, Vec2 corner, double width);

}  // namespace converge
