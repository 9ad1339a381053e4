#pragma once

#include <string>

#include "numerics/linear_algebra/matrix.h"

namespace converge::tomography {

// Absorptions from 0 to 1, on a square of pixels: "head", "bars" or "smooth".
Matrix phantom(const std::string& id, Index size);

}  // namespace converge::tomography
