#pragma once

namespace converge {

// The instruction sets that Eigen was compiled to use; "None" if it does not vectorise.
const char* eigenSimd();

}  // namespace converge
