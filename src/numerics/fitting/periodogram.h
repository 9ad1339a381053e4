#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace converge::fitting {

// The angular frequencies of the highest peaks of the periodogram, highest first: at least one. The
// places need be neither even nor in order. It looks as far as their usual spacing allows, and to
// 2,000 cycles at most.
std::vector<double> strongestFrequencies(std::span<const double> x, std::span<const double> y,
                                         std::size_t count);

}  // namespace converge::fitting
