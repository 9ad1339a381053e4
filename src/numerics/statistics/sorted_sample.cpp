#include "numerics/statistics/sorted_sample.h"

#include <algorithm>
#include <cmath>

namespace converge {

std::span<const double> SortedSample::sorted() const {
  const auto fresh = values_.begin() + sortedCount_;
  std::sort(fresh, values_.end());
  std::inplace_merge(values_.begin(), fresh, values_.end());
  sortedCount_ = std::ssize(values_);
  return values_;
}

double SortedSample::quantile(double probability) const {
  const auto values = sorted();
  if (values.empty()) return NAN;
  const double place = probability * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                   place - static_cast<double>(below));
}

std::size_t SortedSample::countBetween(double low, double high) const {
  const auto values = sorted();
  return std::ranges::upper_bound(values, high) - std::ranges::lower_bound(values, low);
}

}  // namespace converge
