#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "numerics/clustering/point_set.h"

namespace converge::clustering {

// Lloyd's algorithm for k-means. It lowers the inertia J = Σ‖xᵢ − m(cᵢ)‖² by turns: an assignment
// gives each point to its nearest centre, and an update moves each centre to its points' mean.
//
// Most points cannot change sides late in a run. A lower bound on the distance to every other
// centre (Hamerly) spares them the search, and changes no result.
class Lloyd {
 public:
  static constexpr std::uint32_t kUnassigned = UINT32_MAX;

  // A column for each centre.
  Lloyd(std::shared_ptr<const PointSet> points, Matrix centres);

  // Goes on with the assignment until it is complete or about so much work is spent, and returns
  // what it spent. A tie goes to the first centre.
  Index assign(Index budget);
  bool isAssigned() const { return next_ == points_->size(); }
  double assignedShare() const { return static_cast<double>(next_) / points_->size(); }
  // For when the assignment is complete. A centre without points stays where it is, or else is
  // put on the point that is farthest from its own centre.
  void update(bool relocateEmpty);
  // Whether an update would change nothing.
  bool isSettled(bool relocateEmpty) const;

  const Matrix& centres() const { return centres_; }
  const std::vector<std::uint32_t>& labels() const { return labels_; }
  // From each point to its centre, as of its last assignment.
  const std::vector<double>& squaredDistances() const { return distances_; }
  // These three are as of the last complete assignment or update. J is NaN before the first.
  double inertia() const { return inertia_; }
  const std::vector<Index>& sizes() const { return sizes_; }
  Index changed() const { return changed_; }

  Index updates() const { return updates_; }
  Index relocations() const { return relocations_; }
  // Σ‖Δm‖² of the last update.
  double movement() const { return movement_; }

 private:
  // Sums are taken from a point of the cluster, so that neither offsets nor outliers cost digits.
  struct Tally {
    Vector anchor;
    Vector sum;
    Index count = 0;
  };

  void searchCentres(const double* point);
  void tally(const double* point, std::uint32_t label);
  void finishAssignment();
  Index farthestSparePoint() const;
  void relocate(Index empty);

  std::shared_ptr<const PointSet> points_;
  Matrix centres_;
  std::vector<std::uint32_t> labels_;
  std::vector<double> distances_;
  std::vector<double> lowerBounds_;
  std::vector<Tally> tallies_;
  std::vector<Index> sizes_;
  Index next_ = 0;
  Index changing_ = 0;
  Index changed_ = 0;
  Index updates_ = 0;
  Index relocations_ = 0;
  double inertia_;
  double movement_;
  double longestMove_ = 0;
  bool meansMatchLabels_ = false;
};

}  // namespace converge::clustering
