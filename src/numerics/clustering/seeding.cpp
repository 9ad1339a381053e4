#include "numerics/clustering/seeding.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace converge::clustering {

Seeding::Seeding(std::shared_ptr<const PointSet> points, Index k, Start start, Random random)
    : points_(std::move(points)),
      k_(k),
      start_(start),
      random_(random),
      centres_(points_->dimensions(), 0) {}

Index Seeding::advance(Index budget) {
  const Index cost = distanceCost(*points_);
  if (start_ == Start::Random) {
    pickAtRandom();
    return k_ * cost;
  }
  Index spent = 0;
  Vector scratch;
  for (const Index placed = centres_.cols(); centres_.cols() == placed && spent < budget;) {
    if (candidates_.cols() == 0) drawCandidates();
    const double* point = points_->point(next_, scratch);
    for (Index j = 0; j < candidates_.cols(); ++j) {
      const double nearest = std::min(
          distances_[next_], squaredDistance(point, &candidates_(0, j), points_->dimensions()));
      totals_[j] += nearest;
      if (candidates_.cols() == 1) distances_[next_] = nearest;
    }
    spent += (candidates_.cols() + 1) * cost;
    if (++next_ == points_->size()) finishPass();
  }
  return spent;
}

void Seeding::pickAtRandom() {
  std::vector<Index> rows;
  centres_.resize(points_->dimensions(), k_);
  while (std::ssize(rows) < k_) {
    const auto row = static_cast<Index>(random_.below(points_->size()));
    if (std::ranges::find(rows, row) != rows.end()) continue;
    centres_.col(std::ssize(rows)) = points_->point(row);
    rows.push_back(row);
  }
}

void Seeding::drawCandidates() {
  if (centres_.cols() == 0) {
    distances_.assign(points_->size(), INFINITY);
    candidates_ = points_->point(static_cast<Index>(random_.below(points_->size())));
  } else {
    std::vector<double> running(distances_.size());
    std::partial_sum(distances_.begin(), distances_.end(), running.begin());
    candidates_.resize(points_->dimensions(), 2 + static_cast<Index>(std::log(k_)));
    for (Index j = 0; j < candidates_.cols(); ++j) {
      const auto drawn = std::ranges::upper_bound(running, random_.uniform() * running.back());
      candidates_.col(j) = points_->point(std::min(drawn - running.begin(), points_->size() - 1));
    }
  }
  totals_.setZero(candidates_.cols());
}

void Seeding::finishPass() {
  next_ = 0;
  Index best = 0;
  totals_.minCoeff(&best);
  const Vector winner = candidates_.col(best);
  if (candidates_.cols() > 1) {
    candidates_ = winner;
    totals_.setZero(1);
    return;
  }
  centres_.conservativeResize(Eigen::NoChange, centres_.cols() + 1);
  centres_.rightCols<1>() = winner;
  candidates_.resize(0, 0);
}

}  // namespace converge::clustering
