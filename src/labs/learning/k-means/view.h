#pragma once

#include <vector>

#include "labs/learning/k-means/cloud.h"
#include "numerics/clustering/voronoi.h"

namespace converge::kmeans {

using clustering::Place;

// The plane in which the points are drawn: their own, or with more columns their principal plane.
struct View {
  explicit View(const Cloud& cloud);

  Place placeOf(const Vector& point) const;
  // Slides the point along the plane until it is drawn at that place.
  Vector movedTo(const Vector& point, Place place) const;

  Vector origin;
  Matrix axes;
  Axis x, y;
  bool equalScales = true;
  // The points that are drawn, and where.
  Indices drawn;
  std::vector<Place> places;
};

// All the points or, if there are too many, some from every part of the data.
Indices spreadPoints(Index count, Index most);

}  // namespace converge::kmeans
