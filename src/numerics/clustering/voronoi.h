#pragma once

#include <complex>
#include <vector>

namespace converge::clustering {

// A place in the plane, as x + iy.
using Place = std::complex<double>;

// The part of a convex polygon that is nearer to one site than to any other. Of sites that
// coincide, the first has the cell.
std::vector<Place> voronoiCell(const std::vector<Place>& sites, std::size_t site,
                               std::vector<Place> polygon);

}  // namespace converge::clustering
