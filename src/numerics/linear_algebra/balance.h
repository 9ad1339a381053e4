#pragma once

#include "numerics/linear_algebra/matrix.h"

namespace converge {

// Scales rows and columns by powers of two. The eigenvalues stay exactly as they are, and no longer
// suffer from the units of the unknowns.
void balance(Matrix& square);

}  // namespace converge
