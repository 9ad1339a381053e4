#include "numerics/clustering/point_set.h"

#include <algorithm>

namespace converge::clustering {

PointSet::PointSet(Index count, Index dimensions, bool bytes)
    : size_(count),
      dimensions_(dimensions),
      numbers_(bytes ? 0 : count * dimensions),
      bytes_(bytes ? count * dimensions : 0) {}

void PointSet::setCoordinate(Index coordinate, const std::vector<double>& values) {
  for (Index i = 0; i < size_; ++i) {
    if (bytes_.empty()) {
      numbers_[i * dimensions_ + coordinate] = values[i];
    } else {
      bytes_[i * dimensions_ + coordinate] = static_cast<std::uint8_t>(values[i]);
    }
  }
}

const double* PointSet::point(Index i, Vector& scratch) const {
  if (bytes_.empty()) return &numbers_[i * dimensions_];
  scratch.resize(dimensions_);
  // Without __restrict a byte might alias the output, and the loop would not be vectorised.
  const std::uint8_t* __restrict const from = &bytes_[i * dimensions_];
  double* __restrict const to = scratch.data();
  for (Index j = 0, count = dimensions_; j < count; ++j) to[j] = from[j];
  return scratch.data();
}

Vector PointSet::point(Index i) const {
  Vector scratch;
  return Eigen::Map<const Vector>(point(i, scratch), dimensions_);
}

PointSet PointSet::subset(const std::vector<std::uint32_t>& chosen) const {
  PointSet part(std::ssize(chosen), dimensions_, false);
  Vector scratch;
  for (Index i = 0; i < part.size_; ++i) {
    std::copy_n(point(static_cast<Index>(chosen[i]), scratch), dimensions_,
                &part.numbers_[i * dimensions_]);
  }
  return part;
}

double squaredDistance(const double* a, const double* b, Index dimensions) {
  // Eight sums at once keep the processor from waiting for each addition.
  using Eight = Eigen::Array<double, 8, 1>;
  double sum = 0;
  Index j = 0;
  if (dimensions >= 8) {
    Eight sums = Eight::Zero();
    for (; j + 8 <= dimensions; j += 8) sums += (Eight::Map(a + j) - Eight::Map(b + j)).square();
    sum = sums.sum();
  }
  for (; j < dimensions; ++j) sum += (a[j] - b[j]) * (a[j] - b[j]);
  return sum;
}

}  // namespace converge::clustering
