#pragma once

#include <vector>

#include "numerics/linear_algebra/eigensystem.h"
#include "numerics/linear_algebra/linear_map.h"

namespace converge {

// The eigenvalues and real eigenvectors of a square matrix, in agreement with its rank and its
// determinant. A value that rounding leaves with fewer than about six digits is NaN.
std::vector<Eigensystem::Mode> checkedModes(const LinearMap& square);

}  // namespace converge
