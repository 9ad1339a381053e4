#pragma once

#include <functional>
#include <vector>

#include "numerics/random/generator.h"

namespace converge::probability {

// Repeats its last value with the probability rho, and otherwise draws afresh. Every value has the
// law of a fresh one, and two values k apart have the correlation rho^k.
class StickyDraws {
 public:
  using Draw = std::function<double(Random&)>;

  double next(const Draw& fresh, double rho, Random& random) {
    if (!started_ || rho == 0 || random.uniform() >= rho) last_ = fresh(random);
    started_ = true;
    return last_;
  }

 private:
  double last_ = 0;
  bool started_ = false;
};

// The variance of the mean of n sticky draws, over that for independent ones.
double varianceInflation(double rho, double n);

enum class Statistic { Mean, Median, Deviation };

// The deviation divides by n − 1.
double statisticOf(Statistic statistic, std::vector<double> values);

}  // namespace converge::probability
