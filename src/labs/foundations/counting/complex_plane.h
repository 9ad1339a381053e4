#pragma once

#include <complex>
#include <numbers>

#include "labs/foundations/counting/topics.h"

namespace converge::counting {

using Complex = std::complex<double>;

// "3 − 2i", "i" or "−1"
std::string formatComplex(Complex z);

// Above −180 and up to 180; undefined for 0.
double degreesOf(Complex z);

// From the angle `from`, through `turn` radians.
Line arcOf(double radius, double from, double turn);

Arrows arrowTo(Complex z, std::string label = "");

// A square about 0, with the unit circle as its first layer.
Figure planeFigure(std::string id, std::string title, std::string description, double reach);

}  // namespace converge::counting
