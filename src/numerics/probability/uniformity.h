#pragma once

#include <algorithm>
#include <cmath>

#include "numerics/statistics/distributions.h"
#include "numerics/statistics/histogram.h"

namespace converge::probability {

// Pearson's χ² test that numbers fill equal bins of [0, 1] evenly.
class UniformityTest {
 public:
  static constexpr int kLeastPerBin = 5;

  explicit UniformityTest(int bins) : histogram_(0, 1, bins) {}

  void add(double u) {
    histogram_.add(std::min(u, 1 - 1e-15));
    ++count_;
  }

  const Histogram& histogram() const { return histogram_; }
  double expectedPerBin() const { return count_ / static_cast<double>(histogram_.bins()); }
  // Σ (observed − expected)² / expected. NaN while the bins expect too few for the χ² law to hold.
  double statistic() const {
    if (expectedPerBin() < kLeastPerBin) return NAN;
    double sum = 0;
    for (std::size_t bin = 0; bin < histogram_.bins(); ++bin) {
      sum += std::pow(histogram_.density(bin) - 1, 2);
    }
    return expectedPerBin() * sum;
  }
  double pValue() const {
    return chiSquaredUpperTail(statistic(), static_cast<double>(histogram_.bins() - 1));
  }

 private:
  Histogram histogram_;
  double count_ = 0;
};

}  // namespace converge::probability
