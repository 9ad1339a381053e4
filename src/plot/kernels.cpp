#include "plot/kernels.h"

#include <wasm_simd128.h>

#include <algorithm>
#include <cmath>

#include "plot/colormap.h"

namespace converge {

void includeAll(Extent& extent, std::span<const double> values) {
  const v128_t infinity = wasm_f64x2_splat(INFINITY);
  v128_t low = infinity;
  v128_t high = wasm_f64x2_neg(infinity);
  v128_t lowestPositive = infinity;
  std::size_t i = 0;
  for (; i + 2 <= values.size(); i += 2) {
    const v128_t pair = wasm_v128_load(&values[i]);
    // Infinities turn into NaN, which pmin and pmax pass over.
    const v128_t finite = wasm_f64x2_add(pair, wasm_f64x2_sub(pair, pair));
    const v128_t notPositive = wasm_f64x2_le(pair, wasm_f64x2_splat(0));
    low = wasm_f64x2_pmin(low, finite);
    high = wasm_f64x2_pmax(high, finite);
    lowestPositive = wasm_f64x2_pmin(lowestPositive, wasm_v128_or(finite, notPositive));
  }
  for (const v128_t found : {low, high, lowestPositive}) {
    extent.include(wasm_f64x2_extract_lane(found, 0));
    extent.include(wasm_f64x2_extract_lane(found, 1));
  }
  if (i < values.size()) extent.include(values[i]);
}

void shadeEvenly(std::span<const float> values, Interval range, double blank,
                 std::span<std::uint8_t> shades) {
  const double perUnit = 1 / (range.high - range.low);
  // In doubles, since a range can be too wide or too narrow for floats.
  const auto twoShares = [&](const float* pair) {
    const v128_t value = wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(pair));
    return wasm_f32x4_demote_f64x2_zero(wasm_f64x2_mul(
        wasm_f64x2_sub(value, wasm_f64x2_splat(range.low)), wasm_f64x2_splat(perUnit)));
  };
  std::size_t i = 0;
  for (; i + 4 <= values.size(); i += 4) {
    v128_t share = wasm_i64x2_shuffle(twoShares(&values[i]), twoShares(&values[i + 2]), 0, 2);
    share = wasm_v128_bitselect(share, wasm_f32x4_splat(blank), wasm_f32x4_eq(share, share));
    share = wasm_f32x4_pmin(wasm_f32x4_pmax(share, wasm_f32x4_splat(0)), wasm_f32x4_splat(1));
    const v128_t whole = wasm_i32x4_trunc_sat_f32x4(
        wasm_f32x4_add(wasm_f32x4_mul(share, wasm_f32x4_splat(255)), wasm_f32x4_splat(0.499F)));
    wasm_v128_store32_lane(&shades[i], wasm_i8x16_swizzle(whole, wasm_i32x4_splat(0x0c080400)), 0);
  }
  for (; i < values.size(); ++i) {
    const double share = (values[i] - range.low) * perUnit;
    shades[i] = toShade(std::isnan(share) ? blank : share);
  }
}

}  // namespace converge
