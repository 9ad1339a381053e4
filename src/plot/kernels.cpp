#include "plot/kernels.h"

#include <wasm_simd128.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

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

void paintCloud(Painter& painter, const Viewport& viewport, const Points& points,
                std::span<const Dot> looks, const Rect& visible) {
  // Small batches stay in the cache.
  constexpr std::size_t kBatch = 512;
  const auto lanes = [](Vec2 place) { return wasm_f64x2_make(place.x, place.y); };
  const v128_t low = lanes(visible.topLeft());
  const v128_t high = lanes(visible.bottomRight());
  const std::array coordinates = {&points.x, &points.y, &points.z};
  const int axes = viewport.isSpace() && !points.z.empty() ? 3 : 2;
  const auto& height = viewport.scale(2);
  const v128_t centre =
      lanes(viewport.atUnits({viewport.scale(0).middle(), viewport.scale(1).middle(),
                              axes == 3 ? height.middle() : height.range.low}));
  std::array<v128_t, kBatch> places;
  std::array<double, kBatch> decades;
  std::vector<Dot> dots(std::min(kBatch, points.x.size()), looks.back());
  for (std::size_t first = 0; first < points.x.size(); first += kBatch) {
    const std::size_t size = std::min(kBatch, points.x.size() - first);
    std::fill_n(places.begin(), size, centre);
    for (int axis = 0; axis < axes; ++axis) {
      const double* units = &(*coordinates[axis])[first];
      if (viewport.scale(axis).log) {
        std::transform(units, units + size, decades.begin(), Scale::decades);
        units = decades.data();
      }
      const v128_t middle = wasm_f64x2_splat(viewport.scale(axis).middle());
      const v128_t basis = lanes(viewport.basis(axis));
      for (std::size_t i = 0; i < size; ++i) {
        const v128_t along = wasm_f64x2_sub(wasm_v128_load64_splat(units + i), middle);
        places[i] = wasm_f64x2_add(places[i], wasm_f64x2_mul(basis, along));
      }
    }
    const bool grouped = points.groups.size() >= points.x.size();
    Dot* next = dots.data();
    for (std::size_t i = 0; i < size; ++i) {
      if (grouped) *next = looks[std::min<std::size_t>(points.groups[first + i], looks.size() - 1)];
      wasm_v128_store64_lane(&next->x, wasm_f32x4_demote_f64x2_zero(places[i]), 0);
      next += wasm_i64x2_all_true(
          wasm_v128_and(wasm_f64x2_ge(places[i], low), wasm_f64x2_le(places[i], high)));
    }
    painter.dots({dots.data(), next});
  }
}

}  // namespace converge
