#pragma once

#include "lab/lab.h"
#include "numerics/imaging/rays.h"

namespace converge::tomography {

// The object and the simulated rays through it: all that only a restart changes.
struct Scan {
  // Throws an InputError.
  explicit Scan(const Inputs& inputs);

  // With the noise, the prior and the λ of the settings.
  imaging::PenalisedSystem system(const Settings& settings) const;
  // The root mean square over the rays that cross the picture.
  double rayRms(const Vector& values) const { return values.norm() / std::sqrt(rays); }

  Notices notices;
  imaging::PixelGrid grid;
  // The picture's largest size. Everything else is in this unit, so that no square overflows.
  double unit = 1;
  Vector truth;
  Interval greys;
  Numbers angles;  // in radians
  imaging::SparseMatrix x, identity, roughness;
  // How many cross the picture. The others have empty rows, and read 0.
  Index rays = 0;
  Vector exactReadings;
  // As large as the readings themselves.
  Vector noise;
};

}  // namespace converge::tomography
