#pragma once

#include <span>

#include "numerics/imaging/penalised_system.h"

namespace converge::imaging {

// Unit squares, numbered down each column in turn, as a Matrix stores them. The origin is the
// centre of the middle pixel, with x to the right and y upwards.
struct PixelGrid {
  Index rows = 0;
  Index columns = 0;

  Index pixels() const { return rows * columns; }
  Index middleRow() const { return rows / 2; }
  Index middleColumn() const { return columns / 2; }
  // No ray farther than this from the origin meets a pixel.
  Index reach() const;
  Index raysPerAngle() const { return 2 * reach() + 1; }
};

// For each angle θ in turn, a row for each ray x cos θ + y sin θ = s, with s = −reach … reach.
// An entry is the length of the ray within a pixel.
SparseMatrix rayMatrix(PixelGrid grid, std::span<const double> angles);

SparseMatrix identityPenalty(PixelGrid grid);
// A row for each pair of pixels that share a side, giving their difference.
SparseMatrix roughnessPenalty(PixelGrid grid);

}  // namespace converge::imaging
