#include "numerics/clustering/voronoi.h"

namespace converge::clustering {
namespace {

// Cuts off what lies beyond the perpendicular bisector.
std::vector<Place> nearerPart(const std::vector<Place>& polygon, Place own, Place other) {
  const Place middle = (own + other) / 2.0;
  const Place normal = other - own;
  const auto beyond = [&](Place place) {
    return (place - middle).real() * normal.real() + (place - middle).imag() * normal.imag();
  };
  std::vector<Place> part;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Place from = polygon[i];
    const Place to = polygon[(i + 1) % polygon.size()];
    if (beyond(from) <= 0) part.push_back(from);
    if ((beyond(from) <= 0) == (beyond(to) <= 0)) continue;
    part.push_back(from + (to - from) * (beyond(from) / (beyond(from) - beyond(to))));
  }
  return part;
}

}  // namespace

std::vector<Place> voronoiCell(const std::vector<Place>& sites, std::size_t site,
                               std::vector<Place> polygon) {
  for (std::size_t other = 0; other < sites.size(); ++other) {
    if (sites[other] != sites[site]) {
      polygon = nearerPart(polygon, sites[site], sites[other]);
    } else if (other < site) {
      return {};
    }
  }
  return polygon;
}

}  // namespace converge::clustering
