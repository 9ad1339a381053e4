#pragma once

#include <vector>

#include "numerics/random/generator.h"

namespace converge::probability {

// One draw of χ², t or F, with the standard normals that it is made of.
struct BuiltDraw {
  std::vector<double> numerator;
  std::vector<double> denominator;
  double value = 0;
};

double sumOfSquares(const std::vector<double>& normals);

BuiltDraw buildChiSquared(Random& random, int degrees);
BuiltDraw buildStudent(Random& random, int degrees);
BuiltDraw buildFisher(Random& random, int numeratorDegrees, int denominatorDegrees);

}  // namespace converge::probability
