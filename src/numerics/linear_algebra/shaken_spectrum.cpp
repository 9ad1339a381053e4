#include "numerics/linear_algebra/shaken_spectrum.h"

#include <algorithm>
#include <cmath>

#include "numerics/random/generator.h"

namespace converge {

ShakenSpectrum::ShakenSpectrum(Matrix square) {
  Random random(1, 0);
  for (double& entry : square.reshaped()) entry *= 1 + random.uniform(-2e-15, 2e-15);
  values_ = generalEigenvalues(square);
}

double ShakenSpectrum::distanceFrom(std::complex<double> value) const {
  double least = INFINITY;
  for (const auto& shaken : values_) least = std::min(least, std::abs(shaken - value));
  return least;
}

}  // namespace converge
