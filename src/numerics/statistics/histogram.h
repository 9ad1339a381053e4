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

  void add(double value) { add({&value, 1}); }
  void add(std::span<const double> values) {
    const double low = low_;
    const double width = width_;
    const auto end = static_cast<double>(static_cast<int>(bins()));
    std::int64_t* const counts = counts_.data();
    total_ += std::ssize(values);
    for (const double value : values) {
      const double place = (value - low) / width;
      if (place >= 0 && place < end) ++counts[static_cast<int>(place)];
    }
  }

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
