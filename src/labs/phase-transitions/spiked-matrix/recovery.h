#pragma once

#include <memory>

#include "lab/figure.h"
#include "lab/history.h"
#include "lab/report.h"
#include "labs/phase-transitions/spiked-matrix/realisation.h"

namespace converge::spiked {

// The search for the top eigenvector of Y at one λ. It starts at random, and sees only Y.
struct Recovery {
  struct Progress {
    double overlap = 0;
    double eigenvalue = 0;
    double residual = 0;
  };

  Recovery(std::shared_ptr<const Realisation> drawn, double signalToNoise, const Vector& start);

  void step();
  bool converged() const;

  std::shared_ptr<const Realisation> realisation;
  double snr;
  Realisation::Scatter scatter;
  // The spectrum of Y/√N, in bins.
  Bars density;
  random_matrices::Lanczos lanczos;
  // Signed so that its overlap is not negative.
  Vector estimate;
  Progress now;
  History<Progress> history;
};

Report reportOf(const Recovery& recovery);
std::vector<ResultTable> tablesOf(const Recovery& recovery);
std::vector<Figure> figuresOf(const Recovery& recovery);

}  // namespace converge::spiked
