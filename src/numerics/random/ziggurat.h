#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "numerics/random/generator.h"

namespace converge {

// Marsaglia and Tsang's ziggurat: half the bell is covered by strips of equal area. This is
// Random::normal, laid open for loops that cannot afford a call.
class Ziggurat {
 public:
  Ziggurat() noexcept;
  // One whose table is already made.
  static const Ziggurat& ready();

  double draw(Random& random) const {
    const std::uint64_t word = random.bits();
    const auto strip = static_cast<int>(word & 0xff);
    const double x =
        static_cast<double>(static_cast<std::int64_t>(word) >> 11) * 0x1p-52 * width_[strip];
    if (std::abs(x) < width_[strip + 1]) [[likely]] {
      return x;
    }
    // Lending out a copy lets the caller keep its generator in registers.
    Random lent = random;
    const double drawn = drawAtEdge(strip, x, lent);
    random = lent;
    return drawn;
  }

 private:
  static constexpr int kStrips = 256;

  [[gnu::cold]] double drawAtEdge(int strip, double x, Random& random) const;

  std::array<double, kStrips + 1> width_{};
};

}  // namespace converge
