#include "numerics/neural/assessment.h"

#include <algorithm>

namespace converge::neural {

Assessment::Assessment(const Examples& examples, const Network& network)
    : examples_(&examples), activation_(network.activation()) {
  for (const Part part : kParts) predictions_[part].resize(examples.parts[part].size());
  for (int layer = 1; layer < network.depth(); ++layer) lowest_.emplace_back(network.width(layer));
  highest_ = lowest_;
}

void Assessment::begin(std::size_t mostTrainingRows) {
  mostTrainingRows_ = mostTrainingRows;
  part_ = kTraining;
  scores_ = {};
  for (auto& layer : lowest_) std::ranges::fill(layer, INFINITY);
  for (auto& layer : highest_) std::ranges::fill(layer, -INFINITY);
}

std::size_t Assessment::rowsLeft() const {
  const std::size_t all = examples_->parts[part_].size();
  return (part_ == kTraining ? std::min(all, mostTrainingRows_) : all) - scores_[part_].rows;
}

int Assessment::advance(const Network& network, Pass& pass) {
  Score& score = scores_[part_];
  const int count = std::min<std::size_t>(rowsLeft(), Pass::kMostRows);
  const auto rows = std::span(examples_->parts[part_]).subspan(score.rows, count);
  examples_->feed(rows, network, pass);
  for (int i = 0; i < count; ++i) {
    const auto z = pass.values(network.depth(), i);
    const float y = examples_->targets[rows[i]];
    const float prediction = predictionOf(examples_->task, z);
    predictions_[part_][score.rows++] = prediction;
    score.right += prediction == y ? 1 : 0;
    score.lossSum += rowLoss(examples_->task, z, y, pass.outputDeltas(i));
    if (part_ == kTraining) watchUnits(pass, i);
  }
  while (!done() && rowsLeft() == 0) ++part_;
  return count;
}

void Assessment::watchUnits(Pass& pass, int row) {
  for (std::size_t hidden = 0; hidden < lowest_.size(); ++hidden) {
    const auto values = pass.values(hidden + 1, row);
    float* const lowest = lowest_[hidden].data();
    float* const highest = highest_[hidden].data();
    for (std::size_t unit = 0; unit < values.size(); ++unit) {
      lowest[unit] = std::min(lowest[unit], values[unit]);
      highest[unit] = std::max(highest[unit], values[unit]);
    }
  }
}

bool Assessment::isDead(int layer, int unit) const {
  return isFlatBetween(activation_, lowest_[layer - 1][unit], highest_[layer - 1][unit]);
}

int Assessment::deadUnits(int layer) const {
  int count = 0;
  for (int unit = 0; unit < std::ssize(lowest_[layer - 1]); ++unit) count += isDead(layer, unit);
  return count;
}

int Assessment::deadUnits() const {
  int count = 0;
  for (int layer = 1; layer <= std::ssize(lowest_); ++layer) count += deadUnits(layer);
  return count;
}

int Assessment::deadLayer() const {
  for (int layer = 1; layer <= std::ssize(lowest_); ++layer) {
    if (deadUnits(layer) == std::ssize(lowest_[layer - 1])) return layer;
  }
  return 0;
}

}  // namespace converge::neural
