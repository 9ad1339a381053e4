#pragma once

#include <functional>

#include "numerics/probability/samplers.h"

namespace converge::probability {

// The distribution of two variables X and Y. A density that is not known is empty.
struct JointLaw {
  std::function<Pair(Random&)> draw;
  std::function<double(double, double)> density;
  std::function<double(double)> densityOfX;
  std::function<double(double)> densityOfY;
  // NaN where it does not exist.
  double correlation = 0;
  // Of X² with Y², unless said otherwise. It too is 0 for independent variables.
  double spreadCorrelation = 0;
};

// Centred, with |rho| < 1.
JointLaw normalVector(double sigmaX, double sigmaY, double rho);
// A normal vector whose correlation is rho or −rho, by the toss of a coin.
JointLaw normalCross(double sigmaX, double sigmaY, double rho);
JointLaw uniformDisc();
// The mean and the variance s² of n ≥ 2 draws. The spread correlation is that of (mean − μ)² with
// s², and the densities are those that a normal law of the same μ and σ would give.
JointLaw meanAndVariance(const SharedLaw& law, int n);

}  // namespace converge::probability
