#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace converge {

// The means and deviations of several streams of equal length, by Welford's update on all at once.
// They are NaN while there are too few values.
class ChainMoments {
 public:
  struct Summary {
    double count;
    double mean;
    double deviation;
  };

  explicit ChainMoments(std::size_t chains) : means_(chains), squares_(chains) {}

  // The next value of every chain.
  void add(std::span<const double> values);

  double count() const { return static_cast<double>(length_) * static_cast<double>(means_.size()); }
  Summary of(std::size_t chain) const { return pooled(chain, 1); }
  Summary ofAll() const { return pooled(0, means_.size()); }

 private:
  Summary pooled(std::size_t first, std::size_t chains) const;

  std::int64_t length_ = 0;
  std::vector<double> means_;
  std::vector<double> squares_;
};

}  // namespace converge
