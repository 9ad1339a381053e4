#include "numerics/statistics/column_summary.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace converge {
namespace {

struct Sample {
  std::span<const double> values;
  Moments moments;

  // The standard score, halved so that the difference cannot overflow.
  double score(std::size_t row) const {
    return (values[row] / 2 - moments.mean / 2) / moments.deviation;
  }
};

// r = Σ ab / √(Σ a² Σ b²). The sums of a and of b take out what rounding left in the means.
Correlation pearson(const Sample& x, const Sample& y) {
  double sumA = 0;
  double sumB = 0;
  double sumAA = 0;
  double sumBB = 0;
  double sumAB = 0;
  std::size_t pairs = 0;
  for (std::size_t row = 0; row < x.values.size(); ++row) {
    if (std::isnan(x.values[row]) || std::isnan(y.values[row])) continue;
    const double a = x.score(row);
    const double b = y.score(row);
    sumA += a;
    sumB += b;
    sumAA += a * a;
    sumBB += b * b;
    sumAB += a * b;
    ++pairs;
  }
  const auto n = static_cast<double>(pairs);
  const double r =
      (sumAB - sumA * sumB / n) / std::sqrt((sumAA - sumA * sumA / n) * (sumBB - sumB * sumB / n));
  return {std::isnan(r) ? r : std::clamp(r, -1.0, 1.0), pairs};
}

std::vector<double> wherePresent(std::span<const double> values, std::span<const double> other) {
  std::vector<double> kept;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (!std::isnan(values[row]) && !std::isnan(other[row])) kept.push_back(values[row]);
  }
  return kept;
}

Correlation correlation(const Sample& x, const Sample& y) {
  const auto quick = pearson(x, y);
  if (quick.pairs == x.moments.count && quick.pairs == y.moments.count) return quick;
  // The shared rows may lie far from a column's own mean, or be constant where it is not.
  const auto xs = wherePresent(x.values, y.values);
  const auto ys = wherePresent(y.values, x.values);
  return pearson({xs, moments(xs)}, {ys, moments(ys)});
}

}  // namespace

std::vector<std::size_t> binCounts(std::span<const double> values, const Moments& moments,
                                   std::size_t mostBins) {
  if (moments.count == 0) return {};
  if (moments.constant()) return {moments.count};
  const double range = moments.max - moments.min;
  const bool whole =
      range < 1e9 &&
      std::ranges::all_of(
          values, [](double value) { return std::isnan(value) || value == std::floor(value); });
  const auto most = static_cast<double>(mostBins);
  const double wholeWidth = std::ceil((range + 1) / most);
  const double bins = whole ? std::ceil((range + 1) / wholeWidth) : most;
  const double shrink = std::isfinite(range) ? 1 : 0.5;
  const double span = moments.max * shrink - moments.min * shrink;

  std::vector<std::size_t> counts(static_cast<std::size_t>(bins));
  for (const double value : values) {
    if (std::isnan(value)) continue;
    const double offset = value * shrink - moments.min * shrink;
    const double place = whole ? offset / wholeWidth : offset / span * bins;
    ++counts[std::min(static_cast<std::size_t>(place), counts.size() - 1)];
  }
  return counts;
}

std::vector<Correlation> CorrelationMatrix::addColumn(std::vector<double> values) {
  moments_.push_back(moments(values));
  columns_.push_back(std::move(values));
  std::vector<Correlation> row;
  row.reserve(columns_.size());
  for (std::size_t other = 0; other < columns_.size(); ++other) {
    row.push_back(
        correlation({columns_[other], moments_[other]}, {columns_.back(), moments_.back()}));
  }
  return row;
}

}  // namespace converge
