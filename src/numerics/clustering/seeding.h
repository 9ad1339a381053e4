#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "numerics/clustering/point_set.h"
#include "numerics/random/generator.h"

namespace converge::clustering {

enum class Start : std::uint8_t {
  Random,    // k different rows, all equally likely
  PlusPlus,  // k-means++: a row's chance is its squared distance D² to the nearest centre so far
};

// Picks the first centres from among the points. As in scikit-learn, k-means++ draws 2 + ln k
// candidates for each centre, and keeps the one that leaves the least ΣD².
class Seeding {
 public:
  Seeding(std::shared_ptr<const PointSet> points, Index k, Start start, Random random);

  // Works until a centre is placed, or about so much work is spent. Returns what it spent.
  Index advance(Index budget);
  bool done() const { return centres_.cols() == k_; }

  // A column for each centre so far.
  const Matrix& centres() const { return centres_; }
  // D² for each point. Empty for a random start.
  const std::vector<double>& distances() const { return distances_; }

 private:
  void pickAtRandom();
  void drawCandidates();
  void finishPass();

  std::shared_ptr<const PointSet> points_;
  Index k_;
  Start start_;
  Random random_;
  Matrix centres_;
  std::vector<double> distances_;
  // One pass over the points weighs the candidates, and a second takes the winner into D².
  Matrix candidates_;
  Vector totals_;
  Index next_ = 0;
};

}  // namespace converge::clustering
