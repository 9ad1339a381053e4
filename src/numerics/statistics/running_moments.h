#pragma once

#include <cmath>
#include <cstdint>

namespace converge {

// The mean and deviation of a stream of values, by Welford's update.
class RunningMoments {
 public:
  void add(double value) {
    const double offset = value - mean_;
    mean_ += offset / static_cast<double>(++count_);
    squares_ += offset * (value - mean_);
  }

  std::int64_t count() const { return count_; }
  // NaN without values.
  double mean() const { return count_ > 0 ? mean_ : NAN; }
  // Divides by n − 1; NaN with fewer than two values.
  double deviation() const {
    return count_ > 1 ? std::sqrt(squares_ / static_cast<double>(count_ - 1)) : NAN;
  }

 private:
  std::int64_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

}  // namespace converge
