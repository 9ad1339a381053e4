#include "numerics/least_squares/standardised_powers.h"

#include <cmath>

#include "numerics/statistics/moments.h"

namespace converge::least_squares {
namespace {

constexpr double kRounding = 1e-14;

}  // namespace

void StandardisedPowers::Scaling::learn(Index column, const Vector& values, double flat) {
  const auto found = moments({values.data(), static_cast<std::size_t>(values.size())});
  means[column] = found.mean;
  factors[column] = found.deviation > flat * std::abs(found.mean) ? 1 / found.deviation : 0;
}

Matrix StandardisedPowers::Scaling::apply(Matrix columns) const {
  for (Index j = 0; j < columns.cols(); ++j) {
    columns.col(j) = (columns.col(j).array() - means[j]) * factors[j];
  }
  return columns;
}

StandardisedPowers::StandardisedPowers(const Matrix& training, int degree)
    : inner_{Vector(training.cols()), Vector(training.cols())},
      outer_{Vector(training.cols() * degree), Vector(training.cols() * degree)},
      rounding_(size()) {
  const Index width = training.cols();
  for (Index j = 0; j < width; ++j) inner_.learn(j, training.col(j), 1e-15);
  const Matrix standard = inner_.apply(training);
  for (Index j = 0; j < width; ++j) {
    // The powers of a single x depend on each other exactly or not at all, however x was rounded.
    const double offset = width == 1 ? 0 : std::abs(inner_.means[j]) * inner_.factors[j];
    Vector power = standard.col(j);
    for (Index k = j; k < size(); k += width) {
      outer_.learn(k, power, 1e-12);
      rounding_[k] = kRounding * (1 + offset);
      power.array() *= standard.col(j).array();
    }
  }
}

Matrix StandardisedPowers::of(const Matrix& x) const {
  const Matrix standard = inner_.apply(x);
  Matrix powers(x.rows(), size());
  for (Index k = 0; k < size(); ++k) {
    powers.col(k) = standard.col(k % x.cols());
    if (k >= x.cols()) powers.col(k).array() *= powers.col(k - x.cols()).array();
  }
  return outer_.apply(std::move(powers));
}

}  // namespace converge::least_squares
