#include "numerics/least_squares/power_basis.h"

#include <algorithm>
#include <limits>

namespace converge::least_squares {
namespace {

// Spreadsheets save 15 digits, so a column that was computed from others matches them this well.
constexpr double kSavedRounding = 5e-15;
// What is left of an exact 0 after millions of operations on wide numbers.
constexpr double kWideRounding = 1e-27;

}  // namespace

PowerBasis::PowerBasis(std::span<const Extent> columns, int degree, bool intercept)
    : degree_(degree),
      intercept_(intercept),
      rounding_(columns.size() * degree + (intercept ? 1 : 0), kWideRounding),
      toTerms_(zeros(size(), size())) {
  if (intercept) toTerms_[0][0] = 1;
  for (const auto [low, high] : columns) {
    const double largest = low == 0 && high == 0 ? 1 : std::max(-low, high);
    const bool varies = high - low > 4 * std::numeric_limits<double>::epsilon() * largest;
    const double width = varies ? (high - low) / 2 : largest;
    scales_.push_back({(low + high) / 2, 1 / width, 1 / largest});
    expandPowers(scales_.size() - 1);
    // The powers of a single x depend on each other exactly or not at all, however x was rounded.
    if (columns.size() == 1 && varies) continue;
    for (int power = 1; power <= degree; ++power) {
      const int powerOfU = intercept ? power : power - 1;
      rounding_[place(scales_.size() - 1, power)] =
          kSavedRounding * std::max(1.0, powerOfU * largest / width);
    }
  }
}

std::size_t PowerBasis::place(std::size_t column, int power) const {
  if (power == 0) return 0;
  const std::size_t first = intercept_ ? 1 : 0;
  return first + (power - 1) * ((size() - first) / degree_) + column;
}

void PowerBasis::expandPowers(std::size_t column) {
  const auto [centre, perWidth, perSize] = scales_[column];
  WideVector polynomial(degree_ + 2);
  polynomial[intercept_ ? 0 : 1] = intercept_ ? 1 : perSize;
  for (int power = 1; power <= degree_; ++power) {
    if (intercept_ || power > 1) {
      for (int k = power; k >= 0; --k) {
        polynomial[k] = ((k > 0 ? polynomial[k - 1] : 0) - polynomial[k] * centre) * perWidth;
      }
    }
    for (int k = intercept_ ? 0 : 1; k <= power; ++k) {
      toTerms_[place(column, power)][place(column, k)] = polynomial[k];
    }
  }
}

void PowerBasis::evaluate(std::span<const double> x, std::span<Wide> values) const {
  if (intercept_) values[0] = 1;
  if (degree_ == 0) return;
  const auto powers = values.subspan(intercept_ ? 1 : 0);
  for (std::size_t j = 0; j < scales_.size(); ++j) {
    const Wide u = exactSum(x[j], -scales_[j].centre) * scales_[j].perWidth;
    powers[j] = intercept_ ? u : exactProduct(x[j], scales_[j].perSize);
    for (auto k = j + scales_.size(); k < size() - (intercept_ ? 1 : 0); k += scales_.size()) {
      powers[k] = powers[k - scales_.size()] * u;
    }
  }
}

WideVector PowerBasis::at(std::span<const double> x) const {
  WideVector values(size());
  evaluate(x, values);
  return values;
}

}  // namespace converge::least_squares
