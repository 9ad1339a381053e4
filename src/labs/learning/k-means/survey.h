#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "labs/learning/k-means/cloud.h"
#include "numerics/clustering/kmeans.h"

namespace converge::kmeans {

using clustering::KMeans;
using clustering::Start;

// The work of one step or one slice of preparation: a few milliseconds.
inline constexpr Index kWorkPerSlice = 6'000'000;

// Whole runs that are made before the one that is watched. Some compete to be that one, and the
// others show the elbow and the local optima, on a sample if the data is large.
class Survey {
 public:
  struct Trial {
    Index k;
    Start start;
    // Tells apart the trials with the same k and start.
    int number;
    bool sampled;
    double inertia = NAN;
    // Kept only for the lab's own k, and unless the data is sampled.
    Matrix firstCentres;
  };

  Survey(const Cloud& cloud, const Settings& settings, std::uint32_t seed);

  // Returns the share that is done. The rest is for afterwards.
  double advance();

  // The beginning of a trial, to be run again.
  KMeans replay(const Trial& trial) const;
  // The best of the starts that were asked for.
  Trial winner() const;
  // The best for this k among the trials that the figures show; null if there are none.
  const Trial* best(Index k) const;
  // The final inertias that the figures show for the lab's own k.
  Numbers outcomes(Start start) const;

  int starts() const { return starts_; }
  // The values of k on the elbow.
  const std::vector<Index>& elbow() const { return elbow_; }
  bool isSampled() const { return sample_ != all_; }
  Index sampleSize() const { return sample_->size(); }

 private:
  void add(Index k, Start start, int count, bool sampled);

  std::shared_ptr<const clustering::PointSet> all_, sample_;
  std::uint32_t seed_;
  Index k_;
  Start start_;
  bool relocateEmpty_;
  int starts_;
  int repeats_;
  std::vector<Index> elbow_;
  std::vector<Trial> trials_;
  std::size_t done_ = 0;
  std::optional<KMeans> running_;
};

}  // namespace converge::kmeans
