#pragma once

#include <vector>

#include "labs/fitting/curve-fit/scene.h"

namespace converge::curve_fit {

// Values for the parameters that are free and not linear, of the sizes that their places in the
// formula and the data suggest. The others are as the student gave them.
std::vector<Vector> guessesFor(const Scene& scene, const fitting::Freedom& freedom);

// The same curve, with positive widths and amplitudes and with phases within ±π where that can be.
Vector tidied(const Scene& scene, const Indexes& free, Vector at);

}  // namespace converge::curve_fit
