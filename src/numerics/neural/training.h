#pragma once

#include <cstdint>
#include <vector>

#include "numerics/neural/assessment.h"
#include "numerics/neural/optimizer.h"

namespace converge::neural {

struct Plan {
  Tuning tuning;
  int batchSize = 1;
  int epochs = 1;
  // With validation rows: how many updates may pass without a new lowest loss on them.
  int patience = 1;
};

enum class Ending { None, EpochLimit, StoppedEarly, Stationary, BlownUp };

// Stochastic gradient descent, with an assessment before the first epoch and after each one.
// With validation rows, it ends on the weights that did best on them.
class Training {
 public:
  // A batch of all the rows whose gradient is shorter than this has come to rest.
  static constexpr double kStationary = 1e-5;
  // Early stopping waits for at least so many epochs.
  static constexpr int kLeastPatience = 3;

  // The examples must outlive it and its copies.
  Training(const Examples& examples, Network network, Random random, const Plan& plan);

  // A training that has ended goes on, from its last epoch, if the plan calls for it.
  void follow(const Plan& plan);
  // Works to the end of the next assessment, or for a few milliseconds if that is sooner. Where it
  // stops has no effect on the weights. Allocates nothing.
  void step();
  double stepsPerEpoch() const;

  Ending ending() const { return phase_ == Phase::Ended ? ending_ : Ending::None; }
  const Network& network() const { return network_; }
  std::int64_t updates() const { return updates_; }
  // The share of the present epoch's rows that it has learnt from.
  double epochShare() const { return static_cast<double>(position_) / order_.size(); }

  // The last epoch that has been assessed, and its scores. It is −1 before the first assessment.
  int epoch() const { return epoch_; }
  const Scores& epochScores() const { return epochScores_; }
  // Until the end, it may leave out some training rows.
  const Assessment& assessment() const { return assessment_; }
  // The epoch with the lowest validation loss; 0 if there is none.
  int bestEpoch() const { return bestEpoch_; }
  bool wentBack() const { return wentBack_; }

 private:
  enum class Phase { Learning, Assessing, Closing, Ended };

  // These two return their cost, in multiplications.
  double learn();
  double assess();
  void update();
  void closeEpoch();
  Ending reasonToEnd() const;
  void decide();
  void exchangeWithBest();

  const Examples* examples_;
  Network network_;
  Optimizer optimizer_;
  Pass pass_;
  Random random_;
  Plan plan_;
  Phase phase_ = Phase::Assessing;
  Ending ending_ = Ending::None;

  std::vector<std::uint32_t> order_;
  std::size_t position_ = 0;
  AlignedFloats gradient_;  // summed over the rows of the batch so far
  int batchRows_ = 0;
  std::int64_t updates_ = 0;
  bool stationary_ = false;

  int epoch_ = -1;
  Scores epochScores_;
  Assessment assessment_, unfinished_;

  AlignedFloats best_;
  double bestLoss_ = INFINITY;
  int bestEpoch_ = 0;
  std::int64_t bestUpdates_ = 0;
  bool wentBack_ = false;
};

}  // namespace converge::neural
