#include "numerics/walks/step_law.h"

#include <cmath>
#include <numbers>

namespace converge::walks {

using std::numbers::pi;

double drawStep(StepLaw law, Random& random) {
  const auto sign = [&] { return 2 * static_cast<double>(random.bits() >> 63) - 1; };
  switch (law) {
    case StepLaw::Gaussian:
      return random.normal();
    case StepLaw::Coin:
      return sign();
    case StepLaw::Uniform:
      return std::numbers::sqrt3 * random.uniform(-1, 1);
    case StepLaw::Laplace: {
      const double length = -std::log(1 - random.uniform()) / std::numbers::sqrt2;
      return sign() * length;
    }
    case StepLaw::Cauchy:
      return std::tan(pi * (random.uniform() - 0.5));
  }
  return NAN;
}

double diffusionDensity(double x, double diffusion, double time) {
  return std::exp(-x * x / (4 * diffusion * time)) / std::sqrt(4 * pi * diffusion * time);
}

double cauchyDensity(double x, double halfWidth) {
  return halfWidth / (pi * (x * x + halfWidth * halfWidth));
}

}  // namespace converge::walks
