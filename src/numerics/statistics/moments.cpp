#include "numerics/statistics/moments.h"

#include <algorithm>
#include <cmath>
#include <limits>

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

}  // namespace

Moments moments(std::span<const double> values) {
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  Moments result{.min = INFINITY, .max = -INFINITY};
  for (const double value : values) {
    if (std::isnan(value)) continue;
    ++result.count;
    result.min = std::min(result.min, value);
    result.max = std::max(result.max, value);
  }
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
  CompensatedSum total;
  for (const double value : values) {
    if (!std::isnan(value)) total.add(value * shrink);
  }
  const double centre = total.value() / count;
  CompensatedSum offsets;
  CompensatedSum squares;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    const double offset = value * shrink - centre;
    offsets.add(offset);
    squares.add(offset * offset);
  }
  const double drift = offsets.value() / count;
  result.mean = std::ldexp(centre + drift, exponent);
  result.deviation =
      std::ldexp(std::sqrt((squares.value() - count * drift * drift) / (count - 1)), exponent);
  return result;
}

}  // namespace converge
