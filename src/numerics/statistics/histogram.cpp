#include "numerics/statistics/histogram.h"

#include "numerics/kernels/pairs.h"

namespace converge {

void Histogram::addAll(std::span<const double> values) {
  using kernels::Pair;
  // Adding 2⁵² leaves a whole number in the lowest bits.
  constexpr double kShift = 0x1p52;
  const double low = low_;
  const double width = width_;
  const double end = static_cast<int>(bins());
  std::int64_t* const counts = counts_.data();
  total_ += std::ssize(values) - std::ssize(values) % 2;
  for (std::size_t i = 0; i + 1 < values.size(); i += 2) {
    const Pair place = (kernels::load(&values[i]) - low) / width;
    const auto inside = v128_t(place >= 0) & v128_t(place < end);
    // A value that lies outside adds 0 to the first bin.
    const auto bin = v128_t(Pair(wasm_f64x2_floor(v128_t(place))) + kShift) & inside;
    counts[bin[0]] -= inside[0];
    counts[bin[2]] -= inside[2];
  }
  if (values.size() % 2 == 1) add(values.back());
}

}  // namespace converge
