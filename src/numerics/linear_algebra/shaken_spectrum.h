#pragma once

#include "numerics/linear_algebra/general_spectrum.h"

namespace converge {

// The eigenvalues after each entry has been disturbed by a few times its rounding. One that
// rounding has spoiled moves about as far as it is wrong.
class ShakenSpectrum {
 public:
  explicit ShakenSpectrum(Matrix square);

  // To the nearest of them.
  double distanceFrom(std::complex<double> value) const;

 private:
  Eigenvalues values_;
};

}  // namespace converge
