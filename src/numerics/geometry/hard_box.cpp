#include "numerics/geometry/hard_box.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace converge::geometry {
namespace {

Point anywhere(const HardBox& box, Random& random) {
  const auto draw = [&] { return random.uniform(box.radius, box.length - box.radius); };
  return {draw(), box.dimensions == 2 ? draw() : 0};
}

bool withinWalls(const HardBox& box, const Point& centre) {
  const auto fits = [&](double x) { return x >= box.radius && x <= box.length - box.radius; };
  return fits(centre.x) && (box.dimensions == 1 || fits(centre.y));
}

// Whether a particle at `centre` overlaps one of those from `first` up to `end`.
bool overlaps(const HardBox& box, const Point& centre, const Point* first, const Point* end) {
  const double contact = 4 * box.radius * box.radius;
  return std::any_of(first, end,
                     [&](const Point& other) { return squaredDistance(centre, other) < contact; });
}

bool placeInTurn(const HardBox& box, int triesEach, Centres& centres, Random& random) {
  for (auto& centre : centres) {
    int tries = 0;
    do {
      if (tries++ == triesEach) return false;
      centre = anywhere(box, random);
    } while (overlaps(box, centre, centres.data(), &centre));
  }
  return true;
}

}  // namespace

int HardBox::perRow() const {
  return dimensions == 1 ? count : static_cast<int>(std::ceil(std::sqrt(count)));
}

double HardBox::packing() const {
  const double size = radius / length;
  return count * (dimensions == 1 ? 2 * size : std::numbers::pi * size * size);
}

Centres HardBox::grid() const {
  const double spacing = length / perRow();
  Centres centres(count);
  for (int i = 0; i < count; ++i) {
    const int row = i / perRow();
    centres[i] = {(i % perRow() + 0.5) * spacing, dimensions == 2 ? (row + 0.5) * spacing : 0};
  }
  return centres;
}

void drawSorted(const HardBox& box, Centres& centres, Random& random) {
  const double free = box.length - 2 * box.count * box.radius;
  for (auto& centre : centres) centre = {random.uniform(0, free), 0};
  std::ranges::sort(centres, {}, &Point::x);
  for (int i = 0; i < box.count; ++i) centres[i].x += (2 * i + 1) * box.radius;
}

bool drawAllAtOnce(const HardBox& box, Centres& centres, Random& random) {
  return placeInTurn(box, 1, centres, random);
}

bool drawOneByOne(const HardBox& box, Centres& centres, Random& random) {
  constexpr int kTriesEach = 300;
  return placeInTurn(box, kTriesEach, centres, random);
}

double sweep(const HardBox& box, double reach, Centres& centres, Random& random) {
  const Point* first = centres.data();
  int accepted = 0;
  for (auto& centre : centres) {
    Point proposal = centre;
    proposal.x += random.uniform(-reach, reach);
    if (box.dimensions == 2) proposal.y += random.uniform(-reach, reach);
    if (!withinWalls(box, proposal) || overlaps(box, proposal, first, &centre) ||
        overlaps(box, proposal, &centre + 1, first + centres.size())) {
      continue;
    }
    centre = proposal;
    ++accepted;
  }
  return static_cast<double>(accepted) / box.count;
}

}  // namespace converge::geometry
