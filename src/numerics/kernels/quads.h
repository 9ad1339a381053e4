#pragma once

#include <wasm_simd128.h>

#include <cstddef>
#include <initializer_list>

// Four floats in one SIMD register. The arithmetic operators work on all four at once.

namespace converge::kernels {

using Quad = float __attribute__((vector_size(16)));

// The least number of floats, from `count` up, that fills whole quads.
constexpr std::size_t wholeQuads(std::size_t count) { return (count + 3) / 4 * 4; }

inline Quad load(const float* from) { return Quad(wasm_v128_load(from)); }
inline void store(float* to, Quad x) { wasm_v128_store(to, v128_t(x)); }
inline Quad splat(float x) { return Quad(wasm_f32x4_splat(x)); }

inline Quad sqrt(Quad x) { return Quad(wasm_f32x4_sqrt(v128_t(x))); }
inline Quad abs(Quad x) { return Quad(wasm_f32x4_abs(v128_t(x))); }
// A NaN in x stays a NaN.
inline Quad atLeast(Quad x, Quad low) { return Quad(wasm_f32x4_pmax(v128_t(x), v128_t(low))); }
inline Quad atMost(Quad x, Quad high) { return Quad(wasm_f32x4_pmin(v128_t(x), v128_t(high))); }

// x where the comparison holds, and 0 elsewhere.
inline Quad onlyWhere(v128_t holds, Quad x) { return Quad(holds & v128_t(x)); }

// What decays for long enough becomes subnormal, which some processors take 100 times as long over.
inline Quad flushed(Quad x) { return onlyWhere(~(abs(x) < splat(1e-30F)), x); }

// eˣ = 2ⁿ eʳ with |r| ≤ ½ ln 2, to a relative 3×10⁻⁷. x is held within ±40.
inline Quad exp(Quad x) {
  x = atMost(atLeast(x, splat(-40)), splat(40));
  // Adding 1.5 × 2²³ rounds to a whole number, and leaves it in the lowest bits.
  constexpr float kRounder = 12582912;
  const Quad rounded = x * 1.44269504F + kRounder;
  const Quad n = rounded - kRounder;
  // ln 2 in two parts, the first so short that its product with n is exact.
  const Quad r = (x - n * 0.693359375F) + n * 2.12194440e-4F;
  Quad series = splat(1.0F / 720);
#pragma unroll
  for (const float term : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) {
    series = series * r + term;
  }
  return series * Quad((v128_t(rounded) + 127) << 23);
}

}  // namespace converge::kernels
