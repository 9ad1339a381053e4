#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "numerics/walks/estimate.h"

// A diffusion coefficient from displacements that do not overlap, and so are independent.

namespace converge::walks {

struct Displacement {
  double duration = 0;
  std::array<double, 3> along{};
  // The point of the track at which it ends.
  std::size_t end = 0;
};

struct Displacements {
  int axes = 1;
  std::vector<Displacement> steps;

  double duration() const;
  double medianDuration() const;
  // Takes the mean velocity out of every step, and returns it.
  std::array<double, 3> removeDrift();
  // Every `count` steps in a row as one.
  Displacements merged(std::size_t count) const;
  Displacements alongAxis(int axis) const;
};

// The functions below take steps whose drift has been removed.

struct PlainDiffusion {
  Estimate diffusion;
  // The mean duration of a step, weighted as in the estimate.
  double duration = NAN;
};

// From ⟨Δx²⟩ = 2DΔt.
PlainDiffusion plainDiffusion(const Displacements& displacements);

// From ⟨Δxᵢ(Δxᵢ₋₁ + Δxᵢ + Δxᵢ₊₁)⟩ = 2DΔt. What position noise or motion blur adds to the square
// of a step, it takes from the products with its neighbours. Undefined below 20 steps.
Estimate correctedDiffusion(const Displacements& displacements);

// The correlation of each step with the next: zero for Brownian motion seen without noise.
Estimate neighbourCorrelation(const Displacements& displacements);

}  // namespace converge::walks
