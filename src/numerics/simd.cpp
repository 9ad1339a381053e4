#include "numerics/simd.h"

#include <Eigen/Core>

namespace converge {

const char* eigenSimd() { return Eigen::SimdInstructionSetsInUse(); }

}  // namespace converge
