#include "numerics/statistics/chain_moments.h"

#include <cmath>

namespace converge {

void ChainMoments::add(std::span<const double> values) {
  const double share = 1 / static_cast<double>(++length_);
  double* const means = means_.data();
  double* const squares = squares_.data();
#pragma clang loop vectorize(assume_safety) interleave(disable)
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double offset = values[i] - means[i];
    means[i] += offset * share;
    squares[i] += offset * (values[i] - means[i]);
  }
}

ChainMoments::Summary ChainMoments::pooled(std::size_t first, std::size_t chains) const {
  const auto length = static_cast<double>(length_);
  const double count = length * static_cast<double>(chains);
  double shift = 0;
  for (std::size_t i = first; i < first + chains; ++i) shift += means_[i] - means_[first];
  const double mean = means_[first] + shift / static_cast<double>(chains);
  double squares = 0;
  for (std::size_t i = first; i < first + chains; ++i) {
    squares += squares_[i] + length * (means_[i] - mean) * (means_[i] - mean);
  }
  return {count, count > 0 ? mean : NAN, count > 1 ? std::sqrt(squares / (count - 1)) : NAN};
}

}  // namespace converge
