#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "numerics/neural/examples.h"

namespace converge::neural {

struct Score {
  std::size_t rows = 0;
  std::size_t right = 0;
  double lossSum = 0;

  // NaN without rows.
  double loss() const { return rows > 0 ? lossSum / rows : NAN; }
  double accuracy() const { return rows > 0 ? static_cast<double>(right) / rows : NAN; }
};

using Scores = std::array<Score, kParts.size()>;

// How a network with fixed weights does on each part of the examples, found a few rows at a time.
class Assessment {
 public:
  Assessment(const Examples& examples, const Network& network);

  // Starts again. Of the training rows, only the first so many will be read.
  void begin(std::size_t mostTrainingRows);
  // Returns the number of rows that it has read.
  int advance(const Network& network, Pass& pass);
  bool done() const { return part_ == kParts.size(); }

  const Scores& scores() const { return scores_; }
  // For the rows of a part that have been read, in its order.
  std::span<const float> predictions(Part part) const {
    return std::span(predictions_[part]).first(scores_[part].rows);
  }
  // Whether a hidden unit was on a flat stretch of ψ for every training row that was read.
  bool isDead(int layer, int unit) const;
  int deadUnits(int layer) const;
  int deadUnits() const;
  // A hidden layer with no living unit; 0 if there is none.
  int deadLayer() const;

 private:
  std::size_t rowsLeft() const;
  void watchUnits(Pass& pass, int row);

  const Examples* examples_;
  Activation activation_;
  std::size_t mostTrainingRows_ = 0;
  std::size_t part_ = 0;
  Scores scores_;
  std::array<std::vector<float>, kParts.size()> predictions_;
  // The range of each unit, for each hidden layer.
  std::vector<std::vector<float>> lowest_, highest_;
};

}  // namespace converge::neural
