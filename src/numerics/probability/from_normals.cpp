#include "numerics/probability/from_normals.h"

#include <cmath>
#include <numeric>

namespace converge::probability {
namespace {

std::vector<double> normals(Random& random, int count) {
  std::vector<double> values(count);
  for (double& value : values) value = random.normal();
  return values;
}

}  // namespace

double sumOfSquares(const std::vector<double>& normals) {
  return std::inner_product(normals.begin(), normals.end(), normals.begin(), 0.0);
}

BuiltDraw buildChiSquared(Random& random, int degrees) {
  BuiltDraw draw{normals(random, degrees)};
  draw.value = sumOfSquares(draw.numerator);
  return draw;
}

BuiltDraw buildStudent(Random& random, int degrees) {
  BuiltDraw draw{normals(random, 1), normals(random, degrees)};
  draw.value = draw.numerator[0] / std::sqrt(sumOfSquares(draw.denominator) / degrees);
  return draw;
}

BuiltDraw buildFisher(Random& random, int numeratorDegrees, int denominatorDegrees) {
  BuiltDraw draw{normals(random, numeratorDegrees), normals(random, denominatorDegrees)};
  draw.value = (sumOfSquares(draw.numerator) / numeratorDegrees) /
               (sumOfSquares(draw.denominator) / denominatorDegrees);
  return draw;
}

}  // namespace converge::probability
