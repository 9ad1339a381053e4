#include "numerics/fitting/periodogram.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "numerics/statistics/moments.h"

namespace converge::fitting {
namespace {

// Half a cycle for each of the shorter gaps: Nyquist's limit, where they are even.
double resolvedCycles(std::span<const double> x, double span) {
  std::vector<double> sorted(x.begin(), x.end());
  std::ranges::sort(sorted);
  std::vector<double> gaps;
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i] > sorted[i - 1]) gaps.push_back(sorted[i] - sorted[i - 1]);
  }
  std::ranges::sort(gaps);
  return std::min(span / (2 * gaps[gaps.size() / 5]), 2000.0);
}

}  // namespace

std::vector<double> strongestFrequencies(std::span<const double> x, std::span<const double> y,
                                         std::size_t count) {
  constexpr double kStepsPerCycle = 5;
  const auto [low, high] = std::ranges::minmax(x);
  if (low == high) return {1};
  const double spacing = 2 * std::numbers::pi / (kStepsPerCycle * (high - low));
  std::vector<std::complex<double>> sums(
      static_cast<std::size_t>(kStepsPerCycle * resolvedCycles(x, high - low)) + 2);
  const double mean = moments(y).mean;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto turn = std::polar(1.0, spacing * (x[i] - low));
    std::complex<double> term = y[i] - mean;
    for (std::size_t k = 1; k + 1 < sums.size(); ++k) sums[k] += term *= turn;
  }
  std::vector<double> heights(sums.size());
  for (std::size_t k = 1; k + 1 < sums.size(); ++k) {
    const double power = std::norm(sums[k]);
    if (power >= std::norm(sums[k - 1]) && power > std::norm(sums[k + 1])) heights[k] = power;
  }
  std::vector<double> frequencies;
  do {
    const auto highest = std::max_element(heights.begin() + 1, heights.end());
    frequencies.push_back(spacing * static_cast<double>(highest - heights.begin()));
    *highest = 0;
  } while (frequencies.size() < count && std::ranges::max(heights) > 0);
  return frequencies;
}

}  // namespace converge::fitting
