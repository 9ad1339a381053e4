#pragma once

#include <cstdint>
#include <optional>

#include "numerics/clustering/lloyd.h"
#include "numerics/clustering/seeding.h"

namespace converge::clustering {

// One run of k-means: the seeding, and then Lloyd's algorithm.
class KMeans {
 public:
  // What the last step did.
  enum class Move : std::uint8_t { None, Seeding, Seeded, Assigning, Assigned, Updated };

  struct Rules {
    bool relocateEmpty = true;
    // An update with Σ‖Δm‖² below this is the last.
    double leastMovement = 0;
  };

  KMeans(std::shared_ptr<const PointSet> points, Index k, Start start, Random random);
  KMeans(std::shared_ptr<const PointSet> points, Matrix centres);

  // Places a centre, assigns or updates. It stops part of the way if that takes more than about
  // so much work, and returns what it spent.
  Index step(Index budget);
  bool converged() const;

  Move lastMove() const { return lastMove_; }
  // Only one of these two is there.
  const std::optional<Seeding>& seeding() const { return seeding_; }
  const std::optional<Lloyd>& lloyd() const { return lloyd_; }
  const Matrix& centres() const { return lloyd_ ? lloyd_->centres() : seeding_->centres(); }
  // Empty until the seeding is done.
  const Matrix& firstCentres() const { return firstCentres_; }

  Rules rules;

 private:
  void begin(Matrix centres);

  std::shared_ptr<const PointSet> points_;
  std::optional<Seeding> seeding_;
  std::optional<Lloyd> lloyd_;
  Matrix firstCentres_;
  Move lastMove_ = Move::None;
};

}  // namespace converge::clustering
