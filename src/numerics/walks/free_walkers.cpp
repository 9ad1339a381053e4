#include "numerics/walks/free_walkers.h"

#include <algorithm>

namespace converge::walks {

FreeWalkers::FreeWalkers(const WalkRules& rules, std::size_t count, const Random& random)
    : rules_(rules), random_(random), x_(count), y_(count), timesSquares_(count) {}

void FreeWalkers::step() {
  ++steps_;
  const double now = time();
  for (std::size_t walker = 0; walker < x_.size(); ++walker) {
    x_[walker] += rules_.stepSize * drawStep(rules_.law, random_);
    if (rules_.dimensions == 2) y_[walker] += rules_.stepSize * drawStep(rules_.law, random_);
    timesSquares_[walker] += now * square(walker);
  }
  squaredTimes_ += now * now;
}

// r² follows the χ² law with d degrees.
double FreeWalkers::squareSkewness() const { return std::sqrt(8.0 / rules_.dimensions); }

Estimate FreeWalkers::meanSquare() const {
  RunningMoments squares;
  for (std::size_t walker = 0; walker < x_.size(); ++walker) squares.add(square(walker));
  return meanOf(squares, squareSkewness());
}

Estimate FreeWalkers::fittedDiffusion() const {
  RunningMoments sums;
  for (const double sum : timesSquares_) sums.add(sum);
  return meanOf(sums, squareSkewness()).times(1 / (2 * rules_.dimensions * squaredTimes_));
}

Estimate FreeWalkers::medianDistance() const {
  if (steps_ == 0) return {0, NAN};
  std::vector<double> distances(x_.size());
  std::ranges::transform(x_, distances.begin(), [](double x) { return std::abs(x); });
  // The number of walkers below the true median is binomial, with deviation √N/2.
  const double deviation = std::sqrt(static_cast<double>(distances.size())) / 2;
  const auto reach = std::lround(2 * deviation);
  const auto middle = distances.begin() + std::ssize(distances) / 2;
  std::nth_element(distances.begin(), middle, distances.end());
  std::nth_element(distances.begin(), middle - reach, middle);
  std::nth_element(middle + 1, middle + reach, distances.end());
  // The density there is known only from the gaps between these walkers.
  const auto gaps = static_cast<double>(2 * reach);
  const double error = (middle[reach] - middle[-reach]) / gaps * deviation * studentFactor(gaps);
  // Coin walkers stand two steps apart, so their median cannot be finer than one.
  return {*middle, rules_.law == StepLaw::Coin ? std::max(error, rules_.stepSize) : error};
}

}  // namespace converge::walks
