#include "numerics/graphs/spectrum.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace converge::spectra {

void tidyEigenvalues(std::vector<double>& values) {
  const double size = std::max({1.0, std::abs(values.front()), std::abs(values.back())});
  const double rounding =
      4 * std::numeric_limits<double>::epsilon() * size * (8 + static_cast<double>(values.size()));
  for (auto first = values.begin(); first != values.end();) {
    const auto end = std::find_if(
        first, values.end(), [&](double value) { return std::abs(value - *first) > rounding; });
    const double middle = first[(end - first) / 2];
    const double whole = std::round(middle) + 0;  // never −0
    std::fill(first, end, std::abs(middle - whole) <= rounding ? whole : middle);
    first = end;
  }
}

Spectrum::Spectrum(const Matrix& symmetric, Order order)
    : order_(order), size_(symmetric.rows()), diagonalisation_(symmetric) {}

double Spectrum::advance() {
  constexpr Index kEntriesPerSlice = 1'500'000;
  for (Index i = 0; i <= kEntriesPerSlice / (size_ * size_) && aligned_ < size_; ++i) step();
  if (diagonalisation_) return 0.9 * diagonalisation_->progress();
  return std::lerp(0.9, 1.0, static_cast<double>(aligned_) / size_);
}

void Spectrum::step() {
  if (!diagonalisation_) return alignMode(aligned_++);
  if (!diagonalisation_->done()) return diagonalisation_->step();
  sortModes();
  diagonalisation_.reset();
}

void Spectrum::sortModes() {
  const Vector& found = diagonalisation_->values();
  std::vector<Index> modes(size_);
  std::iota(modes.begin(), modes.end(), 0);
  std::ranges::sort(modes, {}, [&](Index j) { return found[j]; });
  if (order_ == Order::Falling) std::ranges::reverse(modes);
  vectors_.resize(size_, size_);
  for (const Index j : modes) {
    vectors_.col(std::ssize(values_)) = diagonalisation_->vectors().col(j);
    values_.push_back(found[j]);
  }
  tidyEigenvalues(values_);
}

// Reflects what is left of the eigenspace, so that its first vector is the projection of the first
// unit vector that has a sizeable one.
void Spectrum::alignMode(Index place) {
  const Index copies = std::count(values_.begin() + place, values_.end(), values_[place]);
  auto space = vectors_.middleCols(place, copies);
  Index node = 0;
  while (space.row(node).norm() <= 1e-3) ++node;
  Vector mirror = space.row(node).normalized();
  const double sign = std::copysign(1.0, mirror[0]);
  mirror[0] += sign;
  Vector along = Vector::Zero(size_);
  for (Index j = 0; j < copies; ++j) along += mirror[j] * space.col(j);
  for (Index j = 0; j < copies; ++j) space.col(j) -= mirror[j] / std::abs(mirror[0]) * along;
  for (double& entry : space.col(0)) entry = std::abs(entry) < 1e-13 ? 0 : -sign * entry;
}

int Spectrum::multiplicity(double value) const { return std::ranges::count(values_, value); }

}  // namespace converge::spectra
