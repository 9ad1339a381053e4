#include "numerics/clustering/kmeans.h"

#include <utility>

namespace converge::clustering {

KMeans::KMeans(std::shared_ptr<const PointSet> points, Index k, Start start, Random random)
    : points_(std::move(points)), seeding_(std::in_place, points_, k, start, random) {
  if (start == Start::Random) step(0);
}

KMeans::KMeans(std::shared_ptr<const PointSet> points, Matrix centres)
    : points_(std::move(points)) {
  begin(std::move(centres));
}

Index KMeans::step(Index budget) {
  if (seeding_) {
    const Index spent = seeding_->advance(budget);
    lastMove_ = Move::Seeding;
    if (seeding_->done()) begin(seeding_->centres());
    return spent;
  }
  if (lloyd_->isAssigned()) {
    lloyd_->update(rules.relocateEmpty);
    lastMove_ = Move::Updated;
    return centres().size();
  }
  const Index spent = lloyd_->assign(budget);
  lastMove_ = lloyd_->isAssigned() ? Move::Assigned : Move::Assigning;
  return spent;
}

bool KMeans::converged() const {
  return lastMove_ == Move::Assigned &&
         (lloyd_->movement() < rules.leastMovement || lloyd_->isSettled(rules.relocateEmpty));
}

void KMeans::begin(Matrix centres) {
  firstCentres_ = std::move(centres);
  lloyd_.emplace(points_, firstCentres_);
  seeding_.reset();
  lastMove_ = Move::Seeded;
}

}  // namespace converge::clustering
