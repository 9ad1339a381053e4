#pragma once

#include <array>
#include <cstdint>

namespace converge::probability {

// The linear congruential generator i ← (a i + c) mod m, for a and c below m, and m up to 2³².
struct Congruence {
  std::uint64_t a = 1;
  std::uint64_t c = 0;
  std::uint64_t m = 2;

  std::uint64_t next(std::uint64_t state) const { return (a * state + c) % m; }
  // The state after so many steps, by repeated squaring.
  std::uint64_t jump(std::uint64_t state, std::uint64_t steps) const;
};

struct Orbit {
  // Steps before the cycle is entered.
  std::uint64_t leadIn = 0;
  std::uint64_t period = 0;
};

// Exact, without going round the cycle.
Orbit orbitOf(const Congruence& generator, std::uint64_t start);

// Successive outputs u = i/m lie on the parallel lines or planes normal · u = constant (mod 1).
struct LatticePlanes {
  std::array<double, 3> normal{};
  double spacing = 0;
  // How many cross the unit square or cube.
  double count = 0;
};

// The spectral test: the family that is farthest apart, in 2 or 3 dimensions.
LatticePlanes widestPlanes(const Congruence& generator, int dimension);

}  // namespace converge::probability
