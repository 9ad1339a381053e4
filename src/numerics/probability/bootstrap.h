#pragma once

#include <span>
#include <vector>

#include "numerics/probability/batches.h"
#include "numerics/statistics/sorted_sample.h"

namespace converge::probability {

// As many values, drawn with replacement.
std::vector<double> resample(std::span<const double> values, Random& random);

// The bootstrap-t interval of a mean or a deviation. Each resample misses the sample by some number
// of its own standard errors, and the sample is taken to miss the truth likewise. The percentiles
// of the statistic itself would be too close for a small or a skewed sample.
class StudentisedInterval {
 public:
  StudentisedInterval(Statistic statistic, std::span<const double> sample);

  void add(std::span<const double> resampled);
  // The value that the truth is below with this probability. NaN where that is without bound,
  // because too many resamples repeat a single value.
  double limit(double probability) const;

 private:
  // The mean, or the logarithm of the deviation.
  struct Estimate {
    double value = 0;
    double error = 0;
  };

  Estimate estimateOf(std::span<const double> values) const;

  Statistic statistic_;
  Estimate sample_;
  SortedSample misses_;
};

}  // namespace converge::probability
