#pragma once

#include <cstddef>
#include <vector>

#include "numerics/random/generator.h"

namespace converge::walks {

// U = x²/2 and U = (x² − 1)².
enum class Potential { Harmonic, DoubleWell };

double energyAt(Potential potential, double x);

// The equilibrium exp(−U/T)/Z, by quadrature.
struct Boltzmann {
  Boltzmann(Potential potential, double temperature);

  double density(double x) const;

  Potential potential;
  double temperature;
  double partition = 1;
  double meanEnergy = 0;
  double meanSquare = 0;
  // The integral of the autocorrelation of x.
  double relaxationTime = 0;
};

// Independent walkers with dx = −U′(x) dt + √(2T) dB.
class LangevinWalkers {
 public:
  static constexpr double kTimeStep = 0.01;

  LangevinWalkers(Potential potential, std::size_t count, double start, const Random& random);

  void step(double temperature);
  const std::vector<double>& x() const { return x_; }

 private:
  Potential potential_;
  Random random_;
  std::vector<double> x_;
  std::vector<double> lastKicks_;
};

}  // namespace converge::walks
