#pragma once

#include <cstddef>
#include <span>

namespace converge {

struct Moments {
  std::size_t count = 0;
  double mean = 0;       // NaN without values
  double deviation = 0;  // divides by n − 1; NaN with fewer than two values
  double min = 0;
  double max = 0;

  // Exact, whatever the scale: 0.1, 0.1, 0.1 is constant, and 1e-19, 2e-19 is not.
  bool constant() const { return min == max; }
};

// Skips NaN. Keeps full precision under a large offset, and where squares would overflow.
Moments moments(std::span<const double> values);

}  // namespace converge
