#include "numerics/clustering/lloyd.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace converge::clustering {
namespace {

// Keeps rounding in the bounds from deciding a close call.
constexpr double kBoundMargin = 1e-12;

}  // namespace

Lloyd::Lloyd(std::shared_ptr<const PointSet> points, Matrix centres)
    : points_(std::move(points)),
      centres_(std::move(centres)),
      labels_(points_->size(), kUnassigned),
      distances_(points_->size()),
      lowerBounds_(points_->size()),
      tallies_(centres_.cols()),
      inertia_(NAN),
      movement_(INFINITY) {}

Index Lloyd::assign(Index budget) {
  const Index cost = distanceCost(*points_);
  Index spent = 0;
  Vector scratch;
  for (; !isAssigned() && spent < budget; ++next_) {
    const double* point = points_->point(next_, scratch);
    double& bound = lowerBounds_[next_];
    bound = bound * (1 - kBoundMargin) - longestMove_;
    if (bound > 0) {
      distances_[next_] = squaredDistance(point, &centres_(0, labels_[next_]), centres_.rows());
    }
    if (bound <= 0 || distances_[next_] >= bound * bound) {
      searchCentres(point);
      spent += centres_.cols() * cost;
    }
    tally(point, labels_[next_]);
    spent += 3 * cost;
  }
  if (isAssigned()) finishAssignment();
  return spent;
}

// c = argminⱼ ‖x − mⱼ‖²
void Lloyd::searchCentres(const double* point) {
  double nearest = INFINITY;
  double second = INFINITY;
  std::uint32_t label = 0;
  for (Index j = 0; j < centres_.cols(); ++j) {
    const double distance = squaredDistance(point, &centres_(0, j), centres_.rows());
    second = std::min(second, std::max(nearest, distance));
    if (distance >= nearest) continue;
    nearest = distance;
    label = j;
  }
  if (std::exchange(labels_[next_], label) != label) ++changing_;
  distances_[next_] = nearest;
  lowerBounds_[next_] = std::sqrt(second);
}

void Lloyd::tally(const double* point, std::uint32_t label) {
  const Eigen::Map<const Vector> x(point, centres_.rows());
  auto& [anchor, sum, count] = tallies_[label];
  if (count++ == 0) {
    anchor = x;
    sum.setZero(x.size());
  }
  sum += x - anchor;
}

void Lloyd::finishAssignment() {
  inertia_ = std::accumulate(distances_.begin(), distances_.end(), 0.0);
  changed_ = std::exchange(changing_, 0);
  sizes_.clear();
  for (const auto& tally : tallies_) sizes_.push_back(tally.count);
}

// mⱼ = the mean of the points with c = j, which lowers J by their number times ‖Δmⱼ‖².
void Lloyd::update(bool relocateEmpty) {
  const Matrix before = centres_;
  meansMatchLabels_ = true;
  for (Index j = 0; j < centres_.cols(); ++j) {
    if (relocateEmpty && tallies_[j].count == 0) relocate(j);
  }
  movement_ = longestMove_ = 0;
  for (Index j = 0; j < centres_.cols(); ++j) {
    auto& [anchor, sum, count] = tallies_[j];
    if (count > 0) centres_.col(j) = anchor + sum / static_cast<double>(count);
    const double moved = squaredDistance(&centres_(0, j), &before(0, j), centres_.rows());
    inertia_ = std::max(inertia_ - static_cast<double>(std::exchange(count, 0)) * moved, 0.0);
    movement_ += moved;
    longestMove_ = std::max(longestMove_, std::sqrt(moved) * (1 + kBoundMargin));
  }
  next_ = 0;
  ++updates_;
}

bool Lloyd::isSettled(bool relocateEmpty) const {
  if (!isAssigned() || changed_ > 0 || !meansMatchLabels_) return false;
  const bool anyEmpty = std::ranges::find(sizes_, 0) != sizes_.end();
  return !relocateEmpty || !anyEmpty || farthestSparePoint() < 0;
}

// Of the points that are not on their centre or alone in their cluster; −1 if there is none.
Index Lloyd::farthestSparePoint() const {
  Index farthest = -1;
  double distance = 0;
  for (Index i = 0; i < points_->size(); ++i) {
    if (distances_[i] <= distance || tallies_[labels_[i]].count < 2) continue;
    farthest = i;
    distance = distances_[i];
  }
  return farthest;
}

// The point leaves its cluster's mean now, and changes its label at the next assignment.
void Lloyd::relocate(Index empty) {
  const Index farthest = farthestSparePoint();
  if (farthest < 0) return;
  centres_.col(empty) = points_->point(farthest);
  auto& [anchor, sum, count] = tallies_[labels_[farthest]];
  sum -= centres_.col(empty) - anchor;
  --count;
  inertia_ -= std::exchange(distances_[farthest], 0);
  ++relocations_;
  meansMatchLabels_ = false;
}

}  // namespace converge::clustering
