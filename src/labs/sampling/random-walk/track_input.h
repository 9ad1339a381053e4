#pragma once

#include "lab/lab.h"
#include "numerics/walks/track.h"

namespace converge::random_walk {

// One particle's places in the order of time, in seconds and µm where the units are known.
struct Track {
  std::vector<walks::TrackPoint> points;
  // The row of the data for each point; empty for a simulated track.
  Rows rows;
  Names axisNames{"x", "y"};
  std::string timeUnit = "s";
  std::string lengthUnit = "µm";
  bool unitsKnown = true;
  Notices notices;
  std::vector<ControlHint> hints;

  int axes() const { return static_cast<int>(axisNames.size()); }
  std::string diffusionUnit() const { return lengthUnit + "²/" + timeUnit; }
};

Track simulatedTrack(const walks::Bead& bead, const Inputs& inputs);
// Throws an InputError if the table is not the track of one particle.
Track loadedTrack(const Table& table, const Settings& settings);

}  // namespace converge::random_walk
