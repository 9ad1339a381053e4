#include "numerics/neural/training.h"

#include <algorithm>
#include <utility>

namespace converge::neural {
namespace {

// Costs are counted in multiplications within a matrix product, of which a step has this many.
constexpr double kStepCost = 5e7;
// What a row costs besides its products, and what an update costs for each parameter.
constexpr double kRowOverhead = 1500;
constexpr double kUpdateCost = 12;
// An assessment on the way reads no more training rows than this.
constexpr std::size_t kSampledRows = 2000;
// No standardised data gives such a loss to a network that is still learning.
constexpr double kHopelessLoss = 1e12;

double rowCost(const Network& network) { return network.parameters.size() + kRowOverhead; }

}  // namespace

Training::Training(const Examples& examples, Network network, Random random, const Plan& plan)
    : examples_(&examples),
      network_(std::move(network)),
      optimizer_(network_),
      pass_(network_),
      random_(random),
      order_(examples.parts[kTraining]),
      gradient_(network_.parameters.size()),
      assessment_(examples, network_),
      unfinished_(assessment_),
      best_(examples.parts[kValidation].empty() ? 0 : gradient_.size()) {
  follow(plan);
  unfinished_.begin(kSampledRows);
}

void Training::follow(const Plan& plan) {
  if (plan.tuning != plan_.tuning || plan.batchSize != plan_.batchSize) stationary_ = false;
  plan_ = plan;
  optimizer_.tune(plan.tuning);
  if (phase_ != Phase::Assessing && position_ == 0 && ending_ != Ending::BlownUp) decide();
}

void Training::step() {
  for (double cost = 0; cost < kStepCost && phase_ != Phase::Ended;) {
    if (phase_ == Phase::Learning) {
      cost += learn();
      continue;
    }
    cost += assess();
    if (phase_ == Phase::Learning) return;
  }
}

double Training::stepsPerEpoch() const {
  const double rows = order_.size();
  const double assessed = examples_->targets.size() - rows + std::min<double>(rows, kSampledRows);
  const double updating = std::ceil(rows / plan_.batchSize) * kUpdateCost * gradient_.size();
  return std::ceil(((2 * rows + assessed) * rowCost(network_) + updating) / kStepCost);
}

double Training::learn() {
  const int count = std::min<std::size_t>(
      std::clamp(plan_.batchSize - batchRows_, 1, Pass::kMostRows), order_.size() - position_);
  // Fisher and Yates's shuffle, only as far as it is needed.
  for (std::size_t i = position_; i < position_ + count; ++i) {
    std::swap(order_[i], order_[i + random_.below(order_.size() - i)]);
  }
  const auto rows = std::span(order_).subspan(position_, count);
  examples_->feed(rows, network_, pass_);
  double loss = 0;
  for (int i = 0; i < count; ++i) {
    loss += rowLoss(examples_->task, pass_.values(network_.depth(), i), examples_->targets[rows[i]],
                    pass_.outputDeltas(i));
  }
  if (!(loss < kHopelessLoss * count)) {
    ending_ = Ending::BlownUp;
    phase_ = Phase::Ended;
    return 0;
  }
  pass_.backward(network_, count, gradient_);
  position_ += count;
  batchRows_ += count;

  const bool epochIsOver = position_ == order_.size();
  const bool batchIsOver = epochIsOver || batchRows_ >= plan_.batchSize;
  if (batchIsOver) update();
  if (epochIsOver) {
    unfinished_.begin(epoch_ + 1 >= plan_.epochs ? order_.size() : kSampledRows);
    phase_ = Phase::Assessing;
  }
  return 2 * count * rowCost(network_) + (batchIsOver ? kUpdateCost * gradient_.size() : 0);
}

void Training::update() {
  const int rows = std::exchange(batchRows_, 0);
  // Where every class is told apart and no weight is penalised, larger weights always do better.
  const auto& score = epochScores_[kTraining];
  const bool endless = examples_->task == Task::Classification && score.right == score.rows &&
                       plan_.tuning.l1 == 0 && plan_.tuning.l2 == 0;
  stationary_ = rows == std::ssize(order_) && best_.empty() && !endless &&
                optimizer_.steepness(network_, gradient_, rows) < kStationary;
  if (stationary_) {
    std::ranges::fill(gradient_, 0.0F);
    return;
  }
  optimizer_.update(network_, gradient_, rows);
  ++updates_;
}

double Training::assess() {
  const int rows = unfinished_.advance(network_, pass_);
  if (unfinished_.done()) {
    std::swap(assessment_, unfinished_);
    if (phase_ == Phase::Closing) {
      phase_ = Phase::Ended;
    } else {
      closeEpoch();
    }
  }
  return rows * rowCost(network_);
}

void Training::closeEpoch() {
  if (!(assessment_.scores()[kTraining].loss() < kHopelessLoss)) {
    ending_ = Ending::BlownUp;
    phase_ = Phase::Ended;
    return;
  }
  ++epoch_;
  position_ = 0;
  epochScores_ = assessment_.scores();
  if (epoch_ > 0 && epochScores_[kValidation].loss() < bestLoss_) {
    bestLoss_ = epochScores_[kValidation].loss();
    bestEpoch_ = epoch_;
    bestUpdates_ = updates_;
    std::ranges::copy(network_.parameters, best_.begin());
  }
  decide();
}

Ending Training::reasonToEnd() const {
  if (stationary_) return Ending::Stationary;
  if (bestEpoch_ > 0 && epoch_ - bestEpoch_ >= kLeastPatience &&
      updates_ - bestUpdates_ >= plan_.patience) {
    return Ending::StoppedEarly;
  }
  return epoch_ >= plan_.epochs ? Ending::EpochLimit : Ending::None;
}

void Training::decide() {
  const Ending before = std::exchange(ending_, reasonToEnd());
  if (ending_ == Ending::None) {
    if (wentBack_) exchangeWithBest();
    phase_ = Phase::Learning;
  } else if (before == Ending::None) {
    if (bestEpoch_ > 0 && bestEpoch_ < epoch_) exchangeWithBest();
    const bool isAssessed = best_.empty() && assessment_.scores()[kTraining].rows == order_.size();
    unfinished_.begin(order_.size());
    phase_ = isAssessed ? Phase::Ended : Phase::Closing;
  }
}

void Training::exchangeWithBest() {
  std::swap(network_.parameters, best_);
  wentBack_ = !wentBack_;
}

}  // namespace converge::neural
