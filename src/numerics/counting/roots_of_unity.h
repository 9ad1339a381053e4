#pragma once

#include <complex>
#include <numbers>

namespace converge::counting {

// ωᵏ = cos(2πk/d) + i sin(2πk/d) for k ≥ 0. Whole quarter turns are made exactly, so that i has no
// real part.
inline std::complex<double> rootOfUnity(int k, int d) {
  const int quarters = 4 * (k % d);
  auto root = std::polar(1.0, std::numbers::pi / 2 * (quarters % d) / d);
  for (int turn = 0; turn < quarters / d; ++turn) root = {0 - root.imag(), root.real()};
  return root;
}

}  // namespace converge::counting
