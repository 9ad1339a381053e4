#pragma once

#include <cstdint>
#include <vector>

#include "numerics/linear_algebra/matrix.h"

namespace converge::clustering {

// Points in d dimensions, stored one after another. Bytes stay bytes, so that a stack of pictures
// takes an eighth of the memory.
class PointSet {
 public:
  PointSet(Index count, Index dimensions, bool bytes);

  // Sets one coordinate of every point.
  void setCoordinate(Index coordinate, const std::vector<double>& values);

  Index size() const { return size_; }
  Index dimensions() const { return dimensions_; }
  // The coordinates of point i, which may have been written to `scratch`.
  const double* point(Index i, Vector& scratch) const;
  Vector point(Index i) const;
  PointSet subset(const std::vector<std::uint32_t>& chosen) const;

 private:
  Index size_;
  Index dimensions_;
  std::vector<double> numbers_;
  std::vector<std::uint8_t> bytes_;
};

// From the differences themselves, so that a large offset costs no digits.
double squaredDistance(const double* a, const double* b, Index dimensions);

// The cost of one distance, counted in coordinates. Work is sliced by this measure.
inline Index distanceCost(const PointSet& points) { return points.dimensions() + 12; }

}  // namespace converge::clustering
