#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "numerics/statistics/running_moments.h"

namespace converge::walks {

// A value and its standard error. Values without any spread give no error, rather than zero.
struct Estimate {
  double value = NAN;
  double error = NAN;

  Estimate times(double factor) const { return {value * factor, error * factor}; }
};

// Student's t over 1.96, to 1 % from five degrees of freedom on. An error that is itself estimated
// needs this factor for 1.96 of it to cover 95 %. NaN for a single degree.
double studentFactor(double degrees);

// These two hold for independent values only. Their errors are widened so that 1.96 of them cover
// 95 % with few values too. The skewness is that of the values' law, where it is known.
Estimate meanOf(const RunningMoments& values, double skewness = 0);
Estimate shareOf(double hits, double trials);

// Averages whose errors come from the scatter between independent groups, such as Markov chains.
// Values within a group may be correlated, and groups may differ in weight.
class GroupAverages {
 public:
  explicit GroupAverages(std::size_t groups, std::size_t quantities = 1)
      : weights_(groups), sums_(groups * quantities) {}

  void add(std::size_t group, double value, double weight = 1, std::size_t quantity = 0) {
    weights_[group] += weight;
    sums_[quantity * weights_.size() + group] += value;
  }

  double weight() const;
  double weight(std::size_t group) const { return weights_[group]; }
  double meanIn(std::size_t group) const { return sums_[group] / weights_[group]; }
  Estimate estimate(std::size_t quantity = 0) const;
  // The same, with the error widened by Student's factor.
  Estimate quoted() const;

 private:
  std::vector<double> weights_;
  std::vector<double> sums_;
};

// A histogram whose error bars come from the scatter between independent groups.
class GroupHistogram {
 public:
  GroupHistogram(std::size_t groups, double low, double high, std::size_t bins)
      : low_(low),
        width_((high - low) / static_cast<double>(bins)),
        bins_(bins),
        counts_(groups, bins) {}

  void add(std::size_t group, double value) {
    const double place = (value - low_) / width_;
    const bool inside = place >= 0 && place < static_cast<double>(bins_);
    counts_.add(group, inside, 1, inside ? static_cast<std::size_t>(place) : 0);
  }

  std::size_t bins() const { return bins_; }
  double centre(std::size_t bin) const { return low_ + (static_cast<double>(bin) + 0.5) * width_; }
  Estimate density(std::size_t bin) const { return counts_.estimate(bin).times(1 / width_); }

 private:
  double low_;
  double width_;
  std::size_t bins_;
  GroupAverages counts_;
};

}  // namespace converge::walks
