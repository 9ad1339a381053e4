#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace converge {

// Equal bins from low up to, but not including, high.
class Histogram {
 public:
  Histogram(double low, double high, std::size_t bins)
      : low_(low), width_((high - low) / static_cast<double>(bins)), counts_(bins) {}

  void add(double value) {
    ++total_;
    const double place = (value - low_) / width_;
    if (place >= 0 && place < static_cast<double>(bins())) ++counts_[static_cast<int>(place)];
  }
  // The same for each, and quicker.
  void addAll(std::span<const double> values);

  std::size_t bins() const { return counts_.size(); }
  double width() const { return width_; }
  double centre(std::size_t bin) const { return low_ + (static_cast<double>(bin) + 0.5) * width_; }
  // Values that fell outside still count in the total, so this estimates the true density.
  double density(std::size_t bin) const {
    if (total_ == 0) return 0;
    return static_cast<double>(counts_[bin]) / (static_cast<double>(total_) * width_);
  }

 private:
  double low_;
  double width_;
  std::vector<std::int64_t> counts_;
  std::int64_t total_ = 0;
};

}  // namespace converge
