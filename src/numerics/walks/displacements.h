#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "numerics/walks/estimate.h"

// A diffusion coefficient from displacements that do not overlap.

namespace converge::walks {

// With fewer steps, nothing can be said of their spread or their correlation.
inline constexpr std::size_t kFewestSteps = 20;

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
  // A step weighs 1/Δt, so that a long gap counts as one step. Steps up to this duration weigh
  // alike: rounded time stamps then cause no bias, and noise on a very short step is not magnified.
  double usualDuration() const { return 2 * medianDuration(); }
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

struct CorrectedDiffusion {
  Estimate diffusion;
  // s², the variance of a position's error. Motion blur makes it negative.
  double noise = NAN;
};

// From ⟨Δx²⟩ = 2DΔt + 2s² and ⟨ΔxᵢΔxᵢ₊₁⟩ = −s². What position noise or motion blur adds to the
// square of a step, it takes from the products with its neighbours (Vestergaard, Blainey and
// Flyvbjerg). For even steps the error is D√((6 + 4ε + 2ε²)/dn), with ε = s²/DΔt.
CorrectedDiffusion correctedDiffusion(const Displacements& displacements);

// From the growth of the mean square between three steps and eight. Position noise disturbs it
// less than the corrected estimate, and independently of that.
double laterDiffusion(const Displacements& displacements);

// The correlation of each step with the next: zero for Brownian motion seen without noise.
Estimate neighbourCorrelation(const Displacements& displacements);

}  // namespace converge::walks
