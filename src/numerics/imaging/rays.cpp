#include "numerics/imaging/rays.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace converge::imaging {
namespace {

struct Entry {
  Index pixel;
  double length;
};

// A square's shadow is a trapezium: flat where rays cross two opposite sides, and falling to zero
// where they cut a corner.
double chordLength(double distanceFromCentre, double cosine, double sine) {
  const double a = std::abs(cosine);
  const double b = std::abs(sine);
  return std::clamp(((a + b) / 2 - distanceFromCentre) / (a * b), 0.0, 1 / std::max(a, b));
}

std::vector<std::vector<Entry>> raysAt(PixelGrid grid, double angle) {
  // Shorter chords are rounding, where a ray touches a corner.
  constexpr double kShortest = 1e-9;
  const double cosine = std::cos(angle);
  const double sine = std::sin(angle);
  const Index reach = grid.reach();
  std::vector<std::vector<Entry>> rays(grid.raysPerAngle());
  for (Index pixel = 0; pixel < grid.pixels(); ++pixel) {
    const Index right = pixel / grid.rows - grid.middleColumn();
    const Index up = grid.middleRow() - pixel % grid.rows;
    const double centre = right * cosine + up * sine;
    const auto below = static_cast<Index>(std::floor(centre));
    for (const Index s : {below, below + 1}) {
      const double length = chordLength(std::abs(s - centre), cosine, sine);
      if (length > kShortest) rays[s + reach].push_back({pixel, length});
    }
  }
  return rays;
}

}  // namespace

Index PixelGrid::reach() const {
  return static_cast<Index>(std::hypot(middleRow() + 0.5, middleColumn() + 0.5));
}

SparseMatrix rayMatrix(PixelGrid grid, std::span<const double> angles) {
  SparseMatrix x(std::ssize(angles) * grid.raysPerAngle(), grid.pixels());
  Index row = 0;
  for (const double angle : angles) {
    for (const auto& ray : raysAt(grid, angle)) {
      x.startVec(row);
      for (const auto& [pixel, length] : ray) x.insertBack(row, pixel) = length;
      ++row;
    }
  }
  x.finalize();
  return x;
}

SparseMatrix identityPenalty(PixelGrid grid) {
  SparseMatrix penalty(grid.pixels(), grid.pixels());
  penalty.setIdentity();
  return penalty;
}

SparseMatrix roughnessPenalty(PixelGrid grid) {
  SparseMatrix penalty(2 * grid.pixels() - grid.rows - grid.columns, grid.pixels());
  Index row = 0;
  const auto addPair = [&](Index first, Index second) {
    penalty.startVec(row);
    penalty.insertBack(row, first) = -1;
    penalty.insertBack(row++, second) = 1;
  };
  for (Index pixel = 0; pixel < grid.pixels(); ++pixel) {
    if ((pixel + 1) % grid.rows != 0) addPair(pixel, pixel + 1);
    if (pixel + grid.rows < grid.pixels()) addPair(pixel, pixel + grid.rows);
  }
  penalty.finalize();
  return penalty;
}

}  // namespace converge::imaging
