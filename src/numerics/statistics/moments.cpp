#include "numerics/statistics/moments.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "numerics/kernels/pairs.h"

namespace converge {
namespace {

// Kahan's sum: the error does not grow with the number of terms.
class CompensatedSum {
 public:
  void add(double term) {
    const double corrected = term - lost_;
    const double next = sum_ + corrected;
    lost_ = (next - sum_) - corrected;
    sum_ = next;
  }
  double value() const { return sum_; }

 private:
  double sum_ = 0;
  double lost_ = 0;
};

using kernels::Pair;

// So few values are summed plainly, in four lanes, before their sum joins a compensated one.
constexpr std::size_t kBlock = 32;

Pair unlessMissing(Pair value, Pair term) {
  return Pair(wasm_f64x2_eq(v128_t(value), v128_t(value)) & v128_t(term));
}

// Σ term(x) over the values that are not NaN. The term works on a number or on a pair.
template <class Term>
double sumOver(std::span<const double> values, Term term) {
  CompensatedSum sum;
  for (; values.size() >= kBlock; values = values.subspan(kBlock)) {
    std::array<Pair, 2> lanes{};
#pragma unroll
    for (std::size_t i = 0; i < kBlock; i += 2) {
      const Pair pair = kernels::load(&values[i]);
      lanes[i / 2 % 2] += unlessMissing(pair, term(pair));
    }
    sum.add(kernels::sumOf(lanes[0] + lanes[1]));
  }
  for (const double value : values) {
    if (!std::isnan(value)) sum.add(term(value));
  }
  return sum.value();
}

// These comparisons are false for a NaN, which is so passed over.
Moments rangeOf(std::span<const double> values) {
  v128_t low = wasm_f64x2_splat(INFINITY);
  v128_t high = wasm_f64x2_splat(-INFINITY);
  v128_t present = wasm_i64x2_splat(0);
  const auto take = [&](v128_t pair) {
    low = wasm_f64x2_pmin(low, pair);
    high = wasm_f64x2_pmax(high, pair);
    present = wasm_i64x2_sub(present, wasm_f64x2_eq(pair, pair));
  };
  for (std::size_t i = 0; i + 1 < values.size(); i += 2) take(wasm_v128_load(&values[i]));
  if (values.size() % 2 == 1) take(wasm_f64x2_make(values.back(), NAN));
  return {.count = static_cast<std::size_t>(present[0] + present[2]),
          .min = std::min(Pair(low)[0], Pair(low)[1]),
          .max = std::max(Pair(high)[0], Pair(high)[1])};
}

}  // namespace

Moments moments(std::span<const double> values) {
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  Moments result = rangeOf(values);
  if (result.count == 0) return {0, kNan, kNan, kNan, kNan};
  if (result.constant()) {
    result.mean = result.min;
    result.deviation = result.count > 1 ? 0 : kNan;
    return result;
  }

  // Scaling by a power of two is exact.
  const int exponent = std::max(std::ilogb(std::max(-result.min, result.max)), -1000);
  const double shrink = std::ldexp(1.0, -exponent);
  const auto count = static_cast<double>(result.count);
  const double centre = sumOver(values, [=](auto x) { return x * shrink; }) / count;
  const auto offset = [=](auto x) { return x * shrink - centre; };
  const double drift = sumOver(values, offset) / count;
  const double squares = sumOver(values, [=](auto x) { return offset(x) * offset(x); });
  result.mean = std::ldexp(centre + drift, exponent);
  result.deviation =
      std::ldexp(std::sqrt((squares - count * drift * drift) / (count - 1)), exponent);
  return result;
}

}  // namespace converge
