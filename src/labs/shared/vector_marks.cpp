#include "labs/shared/vector_marks.h"

#include <cmath>
#include <numbers>
#include <utility>

namespace converge {
namespace {

constexpr int kCircleSides = 72;

void addPlace(Numbers& x, Numbers& y, Numbers& z, const Vector& place) {
  x.push_back(place[0]);
  y.push_back(place.size() > 1 ? place[1] : 0);
  if (place.size() > 2) z.push_back(place[2]);
}

void addPlace(auto& mark, const Vector& place) { addPlace(mark.x, mark.y, mark.z, place); }

void addSegment(Line& line, const Vector& from, const Vector& to) {
  addPlace(line, from);
  addPlace(line, to);
  addPlace(line, Vector::Constant(from.size(), NAN));
}

void addEllipse(Line& line, const Vector& centre, const Vector& first, const Vector& second) {
  for (int i = 0; i <= kCircleSides; ++i) {
    const double turn = 2 * std::numbers::pi * i / kCircleSides;
    addPlace(line, centre + std::cos(turn) * first + std::sin(turn) * second);
  }
  addPlace(line, Vector::Constant(centre.size(), NAN));
}

}  // namespace

Line pathThrough(const Matrix& places) {
  Line line;
  for (const auto place : places.colwise()) addPlace(line, place);
  return line;
}

Line segmentsBetween(const Matrix& from, const Matrix& to) {
  Line line;
  for (Index j = 0; j < from.cols(); ++j) addSegment(line, from.col(j), to.col(j));
  return line;
}

Points dotsAt(const Matrix& places, float radius, Shape shape) {
  auto [x, y, z] = pathThrough(places);
  return {std::move(x), std::move(y), std::move(z), radius, shape};
}

Arrows arrowBetween(const Vector& from, const Vector& to, std::string label) {
  Arrows arrow{.labels = {std::move(label)}};
  addPlace(arrow.fromX, arrow.fromY, arrow.fromZ, from);
  addPlace(arrow, to);
  return arrow;
}

Line imageOfSphere(const Vector& centre, const Matrix& map) {
  Line line;
  if (map.cols() == 2) {
    addEllipse(line, centre, map.col(0), map.col(1));
    return line;
  }
  for (int i = 0; i < 4; ++i) {
    const double turn = std::numbers::pi * i / 4;
    addEllipse(line, centre, std::cos(turn) * map.col(0) + std::sin(turn) * map.col(1), map.col(2));
  }
  for (const double height : {-0.6, 0.0, 0.6}) {
    const double radius = std::sqrt(1 - height * height);
    addEllipse(line, centre + height * map.col(2), radius * map.col(0), radius * map.col(1));
  }
  return line;
}

Line imageOfDisc(const Vector& centre, const Matrix& map) {
  Line line = imageOfSphere(centre, map);
  for (Index along = 0; along < 2; ++along) {
    for (int i = -3; i <= 3; ++i) {
      const Vector middle = centre + i / 4.0 * map.col(1 - along);
      const Vector half = std::sqrt(1 - i * i / 16.0) * map.col(along);
      addSegment(line, middle - half, middle + half);
    }
  }
  return line;
}

Vector directionAt(double degrees) {
  const double angle = degrees / 180 * std::numbers::pi;
  Vector direction(2);
  direction << std::cos(angle), std::sin(angle);
  if (std::fmod(degrees, 90) == 0) direction = direction.array().round();
  return direction;
}

double degreesOfLine(const Vector& vector) {
  const double sense = vector[1] < 0 || (vector[1] == 0 && vector[0] < 0) ? -1 : 1;
  return std::atan2(std::abs(vector[1]), sense * vector[0]) / std::numbers::pi * 180;
}

double roundReach(double size) {
  if (!std::isnormal(size)) return 1;
  const double decade = std::pow(10.0, std::floor(std::log10(size)));
  for (const double multiple : {1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0}) {
    if (multiple * decade >= size) return multiple * decade;
  }
  return 10 * decade;
}

double snapped(double value, double reach) {
  const double power = std::floor(std::log10(reach / 15) + 1e-9);
  // Whole powers of ten are exact, so 3/10 is the same number as a typed 0.3.
  const double factor = std::pow(10.0, std::abs(power));
  const double result =
      power < 0 ? std::round(value * factor) / factor : std::round(value / factor) * factor;
  return result == 0 ? 0 : result;
}

}  // namespace converge
