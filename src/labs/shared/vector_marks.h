#pragma once

#include <string>

#include "lab/marks.h"
#include "numerics/linear_algebra/matrix.h"

// Marks from vectors of one, two or three entries. A single entry lies on the x axis.

namespace converge {

inline constexpr const char* kTurningHint = "Drag to turn the view.";

// The places are the columns. A column of NaN breaks the line.
Line pathThrough(const Matrix& places);
// From each column of the first to the same column of the second.
Line segmentsBetween(const Matrix& from, const Matrix& to);
Points dotsAt(const Matrix& places, float radius, Shape shape = Shape::Disc);
Arrows arrowBetween(const Vector& from, const Vector& to, std::string label);

// Where x ↦ centre + map · x takes the unit circle, or a net on the unit sphere.
Line imageOfSphere(const Vector& centre, const Matrix& map);
// Where it takes a square grid on the unit disc. The map has two columns.
Line imageOfDisc(const Vector& centre, const Matrix& map);

// The unit vector of the plane at this angle. It is exact along the axes.
Vector directionAt(double degrees);
// Of the line through a vector of the plane, from 0° up to 180°.
double degreesOfLine(const Vector& vector);

// The next round number from this size up, so that a frame changes seldom. It is 1 for 0.
double roundReach(double size);
// To between a 15th and a 150th of the reach, so that a drag can hit round values.
double snapped(double value, double reach);

}  // namespace converge
