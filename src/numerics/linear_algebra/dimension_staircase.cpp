#include "numerics/linear_algebra/dimension_staircase.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/random/generator.h"

namespace converge {
namespace {

constexpr Index kEntriesPerSlice = 3'000'000;
constexpr double kLeastOutside = 1e-10;
constexpr double kRounding = 1e-12;
// A row that is just far enough outside escapes each probe with a chance of 4 %, and so all of
// them with one of 10⁻¹¹.
constexpr Index kProbes = 8;
constexpr double kLeastSeen = 0.05 * kLeastOutside;

}  // namespace

DimensionStaircase::DimensionStaircase(std::shared_ptr<const Matrix> stored, bool transposed,
                                       Index rank)
    : stored_(std::move(stored)), transposed_(transposed), rank_(rank) {
  const Index d = transposed ? stored_->rows() : stored_->cols();
  scales_.resize(d);
  for (Index j = 0; j < d; ++j) {
    const double length = transposed ? stored_->row(j).norm() : stored_->col(j).norm();
    scales_[j] = length > 0 ? 1 / length : 0;
  }
  basis_.resize(d, rank);
  probes_.resize(d, kProbes);
  Random random(0, 0);
  for (double& entry : probes_.reshaped()) entry = random.normal();
}

double DimensionStaircase::advance() {
  const Index rows = transposed_ ? stored_->cols() : stored_->rows();
  for (Index spent = 0; spent < kEntriesPerSlice; ++next_) {
    if (next_ == rows || std::ssize(rises_) == rank_) {
      basis_.resize(0, 0);
      return 1;
    }
    Vector present = row(next_);
    spent += probes_.size() + 100;
    if (!mayRise(present)) continue;
    spent += 4 * present.size() * std::ssize(rises_);
    tryToRise(std::move(present));
  }
  return static_cast<double>(next_) / (rows + 1.0);
}

// Of length 1, unless it is zero.
Vector DimensionStaircase::row(Index i) const {
  Vector row = transposed_ ? Vector(stored_->col(i)) : Vector(stored_->row(i).transpose());
  row.array() *= scales_.array();
  row.normalize();
  return row;
}

bool DimensionStaircase::mayRise(const Vector& row) const {
  for (Index j = 0; j < kProbes; ++j) {
    if (std::abs(probes_.col(j).dot(row)) > kLeastSeen) return true;
  }
  return false;
}

// Gram–Schmidt, twice, since the first pass leaves rounding along the basis.
void DimensionStaircase::tryToRise(Vector row) {
  const Index dimension = std::ssize(rises_);
  for (int pass = 0; pass < 2; ++pass) {
    for (Index j = 0; j < dimension; ++j) row -= basis_.col(j).dot(row) * basis_.col(j);
    if (row.norm() > kLeastOutside) continue;
    closeCall_ = closeCall_ || row.norm() > kRounding;
    return;
  }
  row.normalize();
  basis_.col(dimension) = row;
  for (Index j = 0; j < kProbes; ++j) probes_.col(j) -= probes_.col(j).dot(row) * row;
  rises_.push_back(next_);
}

}  // namespace converge
