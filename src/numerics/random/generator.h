#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace converge {

// xoshiro256++ (Blackman and Vigna). It needs only additions, shifts and xors, so several streams
// can share a SIMD register. LinkList depend on its exact output: it must never change.
class Random {
 public:
  using State = std::array<std::uint64_t, 4>;

  // Each pair of seed and stream index gives an independent sequence.
  Random(std::uint32_t seed, std::uint32_t stream);
  explicit Random(const State& state) : state_(state) {}

  std::uint64_t bits() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  // In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }

  // One of 0 … count − 1, without bias.
  std::uint32_t below(std::uint32_t count);

  // Mean 0, variance 1.
  double normal();

 private:
  State state_;
};

}  // namespace converge
