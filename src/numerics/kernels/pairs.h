#pragma once

#include <wasm_simd128.h>

// Two doubles in one SIMD register. The arithmetic operators work on both at once.

namespace converge::kernels {

using Pair = double __attribute__((vector_size(16)));

inline Pair load(const double* from) { return Pair(wasm_v128_load(from)); }
inline void store(double* to, Pair x) { wasm_v128_store(to, v128_t(x)); }
inline double sumOf(Pair x) { return x[0] + x[1]; }

}  // namespace converge::kernels
