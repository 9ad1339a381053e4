#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace converge {

// A growing sample of finite values. A question sorts only what was added since the last one.
class SortedSample {
 public:
  void add(double value) { values_.push_back(value); }

  std::size_t size() const { return values_.size(); }
  std::span<const double> sorted() const;
  // Interpolates between neighbours, as NumPy does. NaN without values.
  double quantile(double probability) const;
  // From low to high, both included.
  std::size_t countBetween(double low, double high) const;

 private:
  mutable std::vector<double> values_;
  mutable std::ptrdiff_t sortedCount_ = 0;
};

}  // namespace converge
