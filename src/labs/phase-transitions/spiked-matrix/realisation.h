#pragma once

#include <cstdint>
#include <vector>

#include "data/table.h"
#include "lab/parameter.h"
#include "numerics/random_matrices/lanczos.h"
#include "numerics/random_matrices/spiked.h"
#include "numerics/statistics/running_moments.h"

namespace converge::spiked {

// Up to this size every eigenvalue in the histogram is the matrix's own.
inline constexpr Index kMostWithOwnSpectrum = 600;
inline constexpr double kMostSnr = 100;
inline constexpr int kOtherMatrices = 400;

// One draw of the noise, with the signal that is hidden in it: all that does not depend on λ.
class Realisation {
 public:
  // For this noise, as λ grows.
  struct Curves {
    Numbers snr, overlap, top, second;
  };
  // Over other draws of the noise.
  struct Scatter {
    RunningMoments overlap, top;
  };

  Realisation(Index size, std::uint32_t seed);

  // A few milliseconds of the work; returns the share that is done.
  double prepare();

  Index size() const { return noise_.size(); }
  // Of length 1, with entries ±1/√N that make a picture of this shape.
  const Vector& signal() const { return signal_; }
  ImageShape shape() const;
  // Yx/√N
  Vector times(const Vector& x, double snr) const;

  bool hasOwnSpectrum() const { return size() <= kMostWithOwnSpectrum; }
  // The noise in a basis that begins with the signal. Without its own spectrum, the rows that do
  // not bear on the top eigenvalues are drawn afresh from their law.
  const Tridiagonal& reduced() const { return reduced_; }
  const Curves& curves() const { return curves_; }
  Scatter scatter(double snr) const;

 private:
  void finish();

  random_matrices::WignerMatrix noise_;
  Random random_;
  Vector signal_;
  random_matrices::Lanczos reduction_;
  Tridiagonal reduced_;
  std::vector<Tridiagonal> others_;
  Curves curves_;
};

}  // namespace converge::spiked
