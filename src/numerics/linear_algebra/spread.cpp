#include "numerics/linear_algebra/spread.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "numerics/linear_algebra/graded_svd.h"
#include "numerics/linear_algebra/linear_map.h"
#include "numerics/linear_algebra/power_iteration.h"

namespace converge {
namespace {

constexpr Index kProductsPerSlice = 4'000'000;
constexpr Index kRowsPerBlock = 512;
constexpr double kCorrelationNoise = 1e-14;

// Under a large offset, a weight of 1.0000001 for 1 would move the constant of its equation far.
double roundIfNear(double weight, double share) {
  if (!std::isnormal(weight)) return weight;
  const double power = 3 - std::floor(std::log10(std::abs(weight)));
  const double factor = std::pow(10.0, std::abs(power));
  const double round =
      power > 0 ? std::round(weight * factor) / factor : std::round(weight / factor) * factor;
  return std::abs(round - weight) <= share * std::abs(weight) ? round : weight;
}

}  // namespace

Spread::Spread(CentredData data)
    : data_(std::move(data)),
      factor_(Matrix::Zero(data_.cols(), data_.cols())),
      deviations_(Vector::Zero(data_.measuredColumns())),
      noise_(Vector::Zero(data_.measuredColumns())) {
  for (const auto& [source, column, drift] : data_.variables()) {
    deviations_[source] = column.deviation;
    // A spreadsheet saves only 15 digits, and sums over a column round again.
    const double stored = std::max(-column.min, column.max) / column.deviation;
    const double summed = 30 * std::sqrt(static_cast<double>(data_.rows()));
    noise_[source] =
        std::min(std::numeric_limits<double>::epsilon() * (20 * stored + summed), 1e-3);
  }
}

double Spread::advance() {
  const Index rows = data_.rows();
  const Index last = std::min(rows, read_ + kProductsPerSlice / (factor_.size() + 20) + 1);
  while (read_ < last) {
    const Index count = std::min(kRowsPerBlock, rows - read_);
    absorbRows(factor_, data_.block(data_.tableRows().subspan(read_, count)));
    read_ += count;
  }
  if (read_ < rows) return static_cast<double>(read_) / static_cast<double>(rows);

  Matrix whole = Matrix::Zero(factor_.rows(), deviations_.size());
  for (Index j = 0; j < factor_.cols(); ++j) {
    whole.col(data_.variables()[j].source) = factor_.col(j).normalized();
  }
  factor_ = std::move(whole);
  return 1;
}

Matrix Spread::correlation() const {
  Matrix cosines(factor_.cols(), factor_.cols());
  for (Index j = 0; j < cosines.cols(); ++j) {
    for (Index i = 0; i <= j; ++i) {
      double cosine = factor_.col(i).dot(factor_.col(j));
      if (std::abs(cosine) < kCorrelationNoise) cosine = 0;
      if (std::abs(cosine) > 1 - 1e-15 || i == j) cosine = std::copysign(1.0, cosine);
      cosines(i, j) = cosines(j, i) = deviations_[i] > 0 && deviations_[j] > 0 ? cosine : NAN;
    }
  }
  return cosines;
}

Matrix Spread::covariance(const Vector& deviations) const {
  Matrix q = correlation();
  for (Index j = 0; j < q.cols(); ++j) {
    for (Index i = 0; i < q.rows(); ++i) {
      q(i, j) = std::isnan(q(i, j)) ? 0 : q(i, j) * (deviations[i] * deviations[j]);
    }
  }
  return q;
}

double Spread::varianceAlong(const Vector& scaledDirection) const {
  const Vector image = factor_ * scaledDirection;
  const double noise = noise_.dot(scaledDirection.cwiseAbs());
  return image.norm() > noise ? image.squaredNorm() : 0;
}

Spread::Axes Spread::axes(const Vector& deviations) const {
  const double unit = deviations.maxCoeff();
  if (unit == 0) return {Vector(), Matrix(deviations.size(), 0)};
  Matrix scaled = factor_;
  Vector noise = Vector::Ones(deviations.size());
  for (Index j = 0; j < deviations.size(); ++j) {
    scaled.col(j) *= deviations[j] / unit;
    if (deviations[j] > 0) noise[j] = noise_[j] * deviations[j] / unit;
  }
  GradedSvd svd(std::move(scaled), std::move(noise), data_.rows() - 1);
  while (!svd.done()) svd.step();
  Matrix directions = svd.vectors();
  for (auto direction : directions.colwise()) direction *= leadingSign(direction);
  return {(unit * svd.values()).cwiseAbs2(), withoutNoise(std::move(directions), 1e-15)};
}

// They are found for the standardised data, where all columns count alike, and then scaled back.
Matrix Spread::flatDirections(const Vector& deviations) const {
  const Index size = deviations.size();
  const Matrix spanned = axes(deviations_.cwiseSign()).directions;
  if (spanned.cols() == size) return Matrix::Zero(size, 0);
  const double noise = noise_.maxCoeff();
  const Elimination elimination(withoutNoise(spanned.transpose(), noise / 10));
  Matrix flat = withoutNoise(rounded(elimination.nullVectors(), size), noise);
  for (Index j = 0; j < size; ++j) {
    if (deviations[j] > 0) flat.row(j) /= deviations[j];
  }
  for (auto direction : flat.colwise()) {
    const double first =
        *std::find_if(direction.begin(), direction.end(), [](double entry) { return entry != 0; });
    for (double& weight : direction) weight = roundIfNear(weight / first, noise) + 0.0;
  }
  return flat;
}

}  // namespace converge
