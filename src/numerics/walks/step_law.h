#pragma once

#include "numerics/random/generator.h"

namespace converge::walks {

enum class StepLaw { Gaussian, Coin, Uniform, Laplace, Cauchy };

// Mean 0 and variance 1. Cauchy's law has neither: its half width is 1.
double drawStep(StepLaw law, Random& random);

// The solution of ∂ρ/∂t = D ∂²ρ/∂x² that starts at x = 0.
double diffusionDensity(double x, double diffusion, double time);

// A sum of n Cauchy steps has this law again, n times as wide.
double cauchyDensity(double x, double halfWidth);

}  // namespace converge::walks
