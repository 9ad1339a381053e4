#pragma once

#include <utility>
#include <vector>

namespace converge::classification {

using Corner = std::pair<double, double>;

// The corners anticlockwise from the leftmost, which comes again at the end.
std::vector<Corner> convexHull(std::vector<Corner> points);

}  // namespace converge::classification
