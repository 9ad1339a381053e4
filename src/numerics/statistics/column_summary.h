#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "numerics/statistics/moments.h"

// What a first look at a table asks for. NaN stands for a missing value.

namespace converge {

// Counts in equal bins from the least value to the greatest. Whole numbers get bins that each
// hold equally many of them, so that no comb appears. Empty without values.
std::vector<std::size_t> binCounts(std::span<const double> values, const Moments& moments,
                                   std::size_t mostBins);

struct Correlation {
  double r = 0;  // NaN where either column is constant over the pairs
  std::size_t pairs = 0;
};

// Pearson's correlations, each over the rows in which both columns have a value.
class CorrelationMatrix {
 public:
  // Returns the new row of the lower triangle, which ends on the diagonal.
  std::vector<Correlation> addColumn(std::vector<double> values);

 private:
  std::vector<std::vector<double>> columns_;
  std::vector<Moments> moments_;
};

}  // namespace converge
