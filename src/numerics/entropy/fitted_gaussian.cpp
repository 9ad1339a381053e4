#include "numerics/entropy/fitted_gaussian.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace converge::max_entropy {
namespace {

constexpr Index kAxesPerSlice = 8;
constexpr double kCovarianceShare = 0.8;

}  // namespace

FittedGaussian::FittedGaussian(CentredData data, bool correlated)
    : covariance_(std::move(data)), correlated_(correlated) {}

double FittedGaussian::prepare() {
  if (!correlated_) return 1;
  if (!covariance_.done()) {
    covariance_.step();
    return kCovarianceShare * covariance_.progress();
  }
  if (turned_ == 0) {
    reduced_ = eigenvectors(covariance_.reduced(), covariance_.spectrum(), rank());
    axes_.resize(data().cols(), rank());
  }
  const Index count = std::min(kAxesPerSlice, rank() - turned_);
  axes_.middleCols(turned_, count) = covariance_.toAxes(reduced_.middleCols(turned_, count));
  turned_ += count;
  return std::lerp(kCovarianceShare, 1.0, static_cast<double>(turned_) / rank());
}

double FittedGaussian::entropy() const {
  if (rank() < data().cols()) return NAN;
  double sum = 0;
  for (Index j = 0; j < rank(); ++j) {
    const double variance = correlated_ ? covariance_.spectrum().values[j] : 1;
    sum += std::log(2 * std::numbers::pi * std::numbers::e * variance) / 2;
    sum += std::log(data().divisor(j));
  }
  return sum;
}

Vector FittedGaussian::draw(Random& random) const {
  Vector z(rank());
  for (double& entry : z) entry = random.normal();
  if (!correlated_) return z;
  z.array() *= covariance_.spectrum().values.head(rank()).array().sqrt();
  return axes_ * z;
}

}  // namespace converge::max_entropy
