#include "numerics/graphs/spectrum.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "numerics/optimization/factorizations.h"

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

Spectrum::Spectrum(const Matrix& symmetric, Order order) {
  const double sign = order == Order::Rising ? 1 : -1;
  auto system = optimization::symmetricSystem(sign * symmetric);
  for (const double value : system.values) values_.push_back(sign * value);
  tidyEigenvalues(values_);
  vectors_ = std::move(system.vectors);
}

int Spectrum::multiplicity(double value) const { return std::ranges::count(values_, value); }

Vector Spectrum::mode(Index place) const {
  const Index first = std::ranges::find(values_, values_[place]) - values_.begin();
  const auto space = vectors_.middleCols(first, multiplicity(values_[place]));
  // Row i holds the coordinates, within the eigenspace, of the projection of unit vector i.
  std::vector<Vector> found;
  for (Index node = 0; std::ssize(found) <= place - first; ++node) {
    Vector rest = space.row(node);
    for (const auto& earlier : found) rest -= earlier.dot(rest) * earlier;
    if (rest.norm() > 1e-3) found.push_back(rest.normalized());
  }
  Vector mode = Vector::Zero(vectors_.rows());
  for (Index j = 0; j < space.cols(); ++j) mode += found.back()[j] * space.col(j);
  return mode.unaryExpr([](double entry) { return std::abs(entry) < 1e-13 ? 0 : entry; });
}

}  // namespace converge::spectra
