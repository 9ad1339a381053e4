#include "labs/imaging/tomography/phantoms.h"

#include <array>
#include <cmath>

#include "labs/shared/picture_input.h"

// Each phantom is a function on the square from −1 to 1.

namespace converge::tomography {
namespace {

double headAt(double x, double y) {
  struct Organ {
    double x, y, width, height, tilt, absorption;
  };
  // Later ones lie on top.
  constexpr auto kOrgans = std::to_array<Organ>({{0, 0, 0.78, 0.94, 0, 1},
                                                 {0, -0.01, 0.69, 0.84, 0, 0.4},
                                                 {-0.24, 0.06, 0.13, 0.38, 0.3, 0.1},
                                                 {0.23, 0.04, 0.11, 0.3, -0.3, 0.1},
                                                 {0, 0.52, 0.2, 0.16, 0, 0.6},
                                                 {0.27, -0.5, 0.1, 0.1, 0, 0.85},
                                                 {-0.05, -0.6, 0.06, 0.06, 0, 0.7},
                                                 {-0.3, -0.52, 0.045, 0.045, 0, 0.7}});
  double absorption = 0;
  for (const Organ& organ : kOrgans) {
    const double cosine = std::cos(organ.tilt);
    const double sine = std::sin(organ.tilt);
    const double u = ((x - organ.x) * cosine + (y - organ.y) * sine) / organ.width;
    const double v = ((y - organ.y) * cosine - (x - organ.x) * sine) / organ.height;
    if (u * u + v * v <= 1) absorption = organ.absorption;
  }
  return absorption;
}

// Coarse stripes above and fine ones below; upright on the left, and level on the right.
double barsAt(double x, double y) {
  const auto inBlock = [](double t) { return std::abs(t) > 0.1 && std::abs(t) < 0.7; };
  if (!inBlock(x) || !inBlock(y)) return x * x + y * y < 1 ? 0.25 : 0;
  const double stripe = (std::abs(x < 0 ? x : y) - 0.1) / (y > 0 ? 0.2 : 0.1);
  return std::fmod(stripe, 2) < 1 ? 1 : 0.25;
}

double smoothAt(double x, double y) {
  const auto blob = [&](double centreX, double centreY, double width) {
    return std::exp(-std::pow(std::hypot(x - centreX, y - centreY) / width, 2) / 2);
  };
  return 0.95 * blob(-0.3, 0.3, 0.22) + 0.6 * blob(0.35, -0.1, 0.28) + 0.7 * blob(-0.2, -0.5, 0.13);
}

}  // namespace

Matrix phantom(const std::string& id, Index size) {
  constexpr Index kSamplesAcrossPixel = 3;
  const auto absorptionAt = id == "head" ? headAt : id == "bars" ? barsAt : smoothAt;
  const Index samples = kSamplesAcrossPixel * size;
  const auto place = [&](Index i) { return (2.0 * i + 1) / samples - 1; };
  Matrix fine(samples, samples);
  for (Index column = 0; column < samples; ++column) {
    for (Index row = 0; row < samples; ++row) {
      fine(row, column) = absorptionAt(place(column), -place(row));
    }
  }
  return resampled(fine, size, size);
}

}  // namespace converge::tomography
